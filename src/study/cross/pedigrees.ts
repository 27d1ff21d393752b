// Each genotyped individual's sex, direction of the cross and generations: from the cross's own file, or else from covariates.
import { InputError } from '../../base/input-error';
import { quoted } from '../../base/words';
import type { Matrix } from '../../formats/contents';
import { sexCovariateIn } from '../covariates/sexes';
import type { Covariate, Dataset } from '../load/dataset';
import type { Design, Pedigree } from './designs';

/** `direction` is NaN where no file gives it. */
export type Breeding = Omit<Pedigree, 'sexOnX'> & { sex?: Pedigree['sexOnX'] };

const MOST_GENERATIONS = 1000;

/** A covariate's cell for each column of the genotypes. A column that no phenotype set has is undefined. */
function cellsByColumn(
  { genotypes, covariates, contexts = [], traits }: Dataset,
  find: (covariates: Covariate[]) => Covariate | undefined,
): (string | undefined)[] {
  const sets = [
    { columns: genotypes.columns, covariates },
    ...contexts.map((own) => ({ ...own, columns: own.individuals.map((individual) => genotypes.columns[individual]) })),
    ...(traits ? [traits] : []),
  ];
  const cells: (string | undefined)[] = [];
  for (const { columns, covariates: own } of sets) {
    const found = find(own);
    columns.forEach((column, i) => (cells[column] ||= found?.cells[i] ?? ''));
  }
  return cells;
}

/** R/qtl numbers males 1 and females 0, and PLINK males 1 and females 2. */
function sexFrom(cell = ''): Breeding['sex'] {
  return /^(m|1$)/i.test(cell) ? 'male' : /^(f|[02]$)/i.test(cell) ? 'female' : undefined;
}

function foundersFrom(numbers: number[], design: Design, refuse: (why: string) => Error): number[] | undefined {
  if (numbers.length === 0 || !design.information.includes('founders')) return undefined;
  const isOrder = design.information.length === 1;
  const isUsable = isOrder
    ? numbers.toSorted((a, b) => a - b).every((founder, i) => founder === i + 1)
    : numbers.every((share) => share >= 0) && numbers.some((share) => share > 0);
  if (isUsable && numbers.length === design.founders) return numbers;
  throw refuse(
    `its cross_info must give ${isOrder ? `the numbers 1 to ${design.founders}, in the order of the funnel` : `the generations, and then a share for each of the ${design.founders} founders`}`,
  );
}

export function breedingOf(dataset: Dataset, { samples, source, cross }: Matrix, design: Design): Breeding[] {
  const named = (heading: RegExp): (string | undefined)[] =>
    cellsByColumn(dataset, (covariates) => covariates.find(({ name }) => heading.test(name)));
  const [sexes, directions, generations] = [
    cellsByColumn(dataset, sexCovariateIn),
    named(/^pgm$/i),
    named(/^(n_?gen|generations?)$/i),
  ];
  const information = new Map(cross?.information);
  const { fewestGenerations } = design;
  return samples.map((sample, column) => {
    // An individual with no phenotype is never analysed, so nothing need be known of it.
    if (sexes[column] === undefined) return { direction: 0, generations: fewestGenerations ?? 0 };
    const given = information.get(sample) ?? [];
    const refuse = (why: string): Error => new InputError(`${source}: for the individual ${quoted(sample)}, ${why}.`);
    const valueOf = (key: 'direction' | 'generations', cell?: string): number =>
      given[design.information.indexOf(key)] ?? Number(cell || NaN);
    const own = fewestGenerations === undefined ? 0 : valueOf('generations', generations[column]);
    if (!(own >= (fewestGenerations ?? 0) && own <= MOST_GENERATIONS)) {
      throw refuse(
        `the number of generations must be from ${fewestGenerations} to ${MOST_GENERATIONS}, and is ${Number.isNaN(own) ? 'not given. Give it as cross_info, or as a covariate named ngen' : own}`,
      );
    }
    return {
      sex: sexFrom(sexes[column]),
      direction: valueOf('direction', directions[column]),
      generations: own,
      founders: foundersFrom(given.slice(design.information.length - 1), design, refuse),
    };
  });
}
