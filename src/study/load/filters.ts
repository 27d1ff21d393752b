import { InputError } from '../../base/input-error';
import { percent, someOf } from '../../base/words';
import { readRow, type MatrixView } from '../../numerics/matrices/matrix-view';
import { survey } from '../../numerics/arrays/survey';
import { EXPRESSED, isExpressed } from '../expression/counts';
import type { Genes } from '../genome/catalog';
import { withoutVersion } from '../genome/feature-ids';
import type { StudySettings } from '../settings';
import { keepUnless, type Removal } from './removals';

export const FEWEST_SAMPLES = 8;
export const NOT_LISTED = 'not among those asked for';

/** A test for being on the user's list. An empty list takes all; a name that nothing has is refused. */
export function listTest(
  given: string[],
  namesOf: (index: number) => string[],
  count: number,
  noun: string,
): (index: number) => boolean {
  if (given.length === 0) return () => true;
  const asked = new Set(given.flatMap((name) => [name, ...name.split(/[\s;]+/)]).map(withoutVersion));
  const known = new Set<string>();
  for (let index = 0; index < count; index++) {
    for (const name of namesOf(index).map(withoutVersion)) if (asked.has(name)) known.add(name);
  }
  // A pasted column arrives with spaces between its names; but a name may also hold one.
  const names = given
    .flatMap((name) => (known.has(withoutVersion(name)) ? name : name.split(/[\s;]+/)))
    .filter(Boolean);
  const unknown = names.filter((name) => !known.has(withoutVersion(name)));
  if (unknown.length > 0) {
    throw new InputError(
      `The study has no ${noun} named ${someOf(unknown)}. List the names themselves, with commas or spaces between them.`,
    );
  }
  const wanted = new Set(names.map(withoutVersion));
  return (index) => namesOf(index).some((name) => wanted.has(withoutVersion(name)));
}

/** A group's name lists all its members. */
export function isListedGene({ ids, symbols, groups }: Genes, { genes }: StudySettings): (gene: number) => boolean {
  return listTest(genes, (i) => [ids[i], symbols[i], groups?.[i] ?? ''], ids.length, 'gene');
}

export function filterGenes(
  genes: Genes,
  view: MatrixView,
  settings: StudySettings,
  removals: Removal[],
  areCounts: boolean,
): Int32Array {
  const isListed = isListedGene(genes, settings);
  const values = new Float64Array(view.columns.length);
  const inFileOrder = { ...view, columns: view.columns.toSorted() };
  const tooMissing = `more than ${percent(settings.maxMissing)} missing`;
  const tooLow = `under ${EXPRESSED.reads} reads in more than ${percent(1 - EXPRESSED.share)} of the samples`;
  const tooFlat = `its minimum in more than ${percent(settings.maxFloor)} of the samples`;
  return keepUnless('gene', genes.ids, removals, (gene) => {
    if (!isListed(gene)) return NOT_LISTED;
    const { given, least, most } = survey(readRow(inFileOrder, gene, values));
    if ((values.length - given) / values.length > settings.maxMissing) return tooMissing;
    if (areCounts && !isExpressed(values)) return tooLow;
    if (!(least < most)) return 'the same value in every sample';
    let atLeast = 0;
    for (let i = 0; i < values.length; i++) if (values[i] === least) atLeast++;
    return atLeast / given > settings.maxFloor ? tooFlat : undefined;
  });
}

/** A trait is fitted on the individuals measured for it, so it may lack any share of its values. */
export function filterTraits({ ids }: Genes, view: MatrixView, removals: Removal[]): Int32Array {
  return keepUnless('trait', ids, removals, (trait) => {
    const { given, least, most } = survey(readRow(view, trait));
    if (given < FEWEST_SAMPLES) return `measured in fewer than ${FEWEST_SAMPLES} individuals`;
    return least < most ? undefined : 'the same value in every individual';
  });
}

/** 1 for each sample that has any value. It seldom needs more than a few rows. */
export function samplesWithValues(view: MatrixView): Uint8Array {
  const seen = new Uint8Array(view.columns.length);
  const values = new Float64Array(seen.length);
  for (let row = 0; row < view.rows.length && seen.includes(0); row++) {
    readRow(view, row, values);
    for (let i = 0; i < seen.length; i++) if (!Number.isNaN(values[i])) seen[i] = 1;
  }
  return seen;
}
