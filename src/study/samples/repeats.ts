// Several samples of one individual, as from several tissues or times.
import { counted, someOf } from '../../base/words';
import { evenlySpaced } from '../../numerics/arrays/indices';
import { readRow, type MatrixView } from '../../numerics/matrices/matrix-view';

/** Over fewer variants than this, two individuals may well have the same genotypes. */
const FEWEST_VARIANTS = 50;
const MOST_VARIANTS = 200;

/** The names that have several partners, with those partners. */
export function repeatsIn(pairs: string[][]): [name: string, partners: string[]][] {
  const partners = new Map<string, Set<string>>();
  for (const [name, partner] of pairs) partners.set(name, (partners.get(name) ?? new Set<string>()).add(partner));
  return [...partners].filter(([, { size }]) => size > 1).map(([name, several]) => [name, [...several]]);
}

/** What a name such as `d01_liver` or `liver.d01` has before or after each break. A bare number at its end is no name. */
export function partsOf(name: string): string[] {
  return Array.from(name.matchAll(/[-_. ]/g)).flatMap(({ index }) => [
    name.slice(0, index),
    ...[name.slice(index + 1)].filter((rest) => /\D/.test(rest)),
  ]);
}

/**
 * Warns of samples whose names share a part and whose genotypes are the same. Genotypes alone are no proof, since
 * unrelated individuals often agree throughout one small region.
 */
export function repeatWarnings(samples: string[], genotypes: MatrixView): string[] {
  const namesakes = repeatsIn(samples.flatMap((sample) => partsOf(sample).map((part) => [part, sample])));
  if (namesakes.length === 0 || genotypes.rows.length < FEWEST_VARIANTS) return [];
  const rows = Array.from(evenlySpaced(genotypes.rows.length, MOST_VARIANTS), (row) => readRow(genotypes, row));
  const columnOf = new Map(samples.map((sample, column) => [sample, column]));
  const haveSameCalls = (group: string[]): boolean => {
    const columns = group.map((sample) => columnOf.get(sample) ?? 0);
    return rows.every((row) => columns.every((column) => Object.is(row[column], row[columns[0]])));
  };
  const repeats = namesakes.map(([, group]) => group).filter(haveSameCalls);
  if (repeats.length === 0) return [];
  return [
    `${counted(new Set(repeats.flat()).size, 'sample')} seem to repeat an individual: ${someOf(repeats[0])}, for example, have the same genotypes. ` +
      'They are analysed as unrelated individuals, which gives false eQTLs. Add a sample sheet that gives each sample’s individual and context, or a kinship matrix.',
  ];
}
