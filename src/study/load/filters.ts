import { InputError } from '../../base/input-error';
import { counted, percent, someOf } from '../../base/words';
import { codingOf, minorFrequency } from '../../formats/coding';
import { backgroundDraw, backgroundSize } from '../../formats/sieve';
import { overlaps } from '../../formats/variant-filters';
import { indicesWhere } from '../../numerics/indices';
import { readRow, type MatrixView } from '../../numerics/matrix-view';
import { survey } from '../../numerics/survey';
import { rowTallier, type Tally } from '../../numerics/tally';
import { EXPRESSED, isExpressed } from '../expression/counts';
import { hasPositions, lociOf, type Features } from '../genome/catalog';
import { withoutVersion } from '../genome/feature-ids';
import type { StudySettings } from '../settings';
import type { Dataset } from './dataset';
import { keepUnless, type Removal } from './removals';

const NOT_LISTED = 'not among those asked for';

/** A test for being on the user's list. An empty list takes all; a name that nothing has is refused. */
function listTest(
  given: string[],
  namesOf: (index: number) => string[],
  count: number,
  noun: string,
): (index: number) => boolean {
  if (given.length === 0) return () => true;
  const known = new Set(Array.from({ length: count }, (_, index) => namesOf(index).map(withoutVersion)).flat());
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

/** The frequency filter learns how genotypes are coded from this many first variants. */
export const CODING_ROWS = 5000;

/** Makes a function that says why a variant with these calls is removed, if it is. */
export function callsFilter(
  view: MatrixView,
  { minFrequency, maxMissing, minCarriers }: StudySettings,
): (tally: Tally) => string | undefined {
  const coding = minFrequency > 0 ? codingOf({ ...view, rows: view.rows.subarray(0, CODING_ROWS) }) : undefined;
  const tooMissing = `more than ${percent(maxMissing)} missing`;
  const tooRare = `fewer than ${counted(minCarriers, 'sample')} outside the commonest genotype`;
  const tooInfrequent = `an allele frequency under ${minFrequency}`;
  const samples = view.columns.length;
  return (tally) => {
    if ((samples - tally.called) / samples > maxMissing) return tooMissing;
    if (tally.carriers === 0) return 'the same genotype in every sample';
    if (coding && minorFrequency(tally, coding) < minFrequency) return tooInfrequent;
    return tally.carriers < minCarriers ? tooRare : undefined;
  };
}

export function filterVariants(
  { catalog: { variants, chromosomes, unit }, verdicts }: Dataset,
  view: MatrixView,
  settings: StudySettings,
  removals: Removal[],
): Int32Array {
  const { ids } = variants;
  const { region } = settings;
  if (region && (!hasPositions(variants) || (unit === 'cM' && region.start > 0))) {
    throw new InputError('A region needs variant positions, in bases.');
  }
  const judge = callsFilter(view, settings);
  const isListed = listTest(settings.variants, (i) => [ids[i]], ids.length, 'variant');
  const tallyAt = rowTallier(view);
  return keepUnless('variant', ids, removals, (variant) => {
    if (!isListed(variant)) return NOT_LISTED;
    if (
      region &&
      !lociOf(variants, variant).some(({ chromosome, start, end }) =>
        overlaps(region, chromosomes[chromosome], start, end),
      )
    ) {
      return 'outside the region';
    }
    return (verdicts?.[variant] ?? judge(tallyAt(variant))) || undefined;
  });
}

/** The variants that stand for the whole genome, whatever the region or the list, before any filter. */
export function backgroundIn({ catalog: { variants }, genotypes }: Dataset): Int32Array {
  const draws = Float64Array.from(variants.ids, backgroundDraw);
  const bar = draws.toSorted().at(backgroundSize(genotypes.values.columns)) ?? Infinity;
  return indicesWhere(draws.length, (variant) => draws[variant] < bar);
}

/** Those of them that pass the filters on their calls. */
export function backgroundOf(dataset: Dataset, view: MatrixView, settings: StudySettings): Int32Array {
  const [judge, tallyAt] = [callsFilter(view, settings), rowTallier(view)];
  return backgroundIn(dataset).filter((variant) => judge(tallyAt(variant)) === undefined);
}

export function filterGenes(
  { ids, symbols }: Features,
  view: MatrixView,
  settings: StudySettings,
  removals: Removal[],
  areCounts: boolean,
): Int32Array {
  const isListed = listTest(settings.genes, (i) => [ids[i], symbols[i]], ids.length, 'gene');
  const values = new Float64Array(view.columns.length);
  const inFileOrder = { ...view, columns: view.columns.toSorted() };
  const tooMissing = `more than ${percent(settings.maxMissing)} missing`;
  const tooLow = `under ${EXPRESSED.reads} reads in more than ${percent(1 - EXPRESSED.share)} of the samples`;
  const tooFlat = `its least value in more than ${percent(settings.maxFloor)} of the samples`;
  return keepUnless('gene', ids, removals, (gene) => {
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
