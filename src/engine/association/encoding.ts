// An encoding turns a variant into the columns that are tested: one for its slope, or one for each genotype class but one.
// A position in a cross has their probabilities instead (Haley and Knott, 1992), or a column for each founder but one.
import { maxIndex } from 'd3';
import { genotypeClasses } from '../../numerics/matrices/genotype-classes';
import { fillCalls, type Block, type Site } from '../../study/block';
import type { SexGroups } from '../../study/covariates/sexes';
import { scratchCopy, scratchVector } from '../../numerics/arrays/scratch';

/**
 * An indicator of each genotype class but the commonest, in which a missing call takes the class's frequency. On X each
 * of the `sexes` has classes of its own.
 */
function classColumns(genotypes: Float64Array, sexes?: SexGroups): Float64Array[] {
  if (sexes) {
    return [...new Set(sexes.groups)].flatMap((group) =>
      classColumns(genotypes.map((call, i) => (sexes.groups[i] === group ? call : NaN))).map((column) =>
        column.map((value, i) => (sexes.groups[i] === group ? value : 0)),
      ),
    );
  }
  const { classOf, sizes, commonest, called } = genotypeClasses(genotypes);
  const columns: Float64Array[] = [];
  sizes.forEach((size, index) => {
    if (index === commonest) return;
    const column = scratchVector(classOf.length);
    for (let i = 0; i < classOf.length; i++) column[i] = classOf[i] < 0 ? size / called : Number(classOf[i] === index);
    columns.push(column);
  });
  return columns;
}

export function copiesOf(dosages: Float64Array): number {
  let copies = 0;
  for (let i = 0; i < dosages.length; i++) copies += dosages[i];
  return copies;
}

export function commonestOf(founders: Float64Array[]): number {
  return maxIndex(founders, copiesOf);
}

/** The genotypic encoding if `byClass`, and else the additive one, which fills the gaps in the site's own dosages. */
export function encode({ dosages, classes, founders }: Site, byClass: boolean, sexes?: SexGroups): Float64Array[] {
  if (founders) return founders.toSpliced(commonestOf(founders), 1);
  if (!byClass) return [fillCalls(dosages, sexes)];
  if (!classes) return classColumns(dosages, sexes);
  if (!sexes) return classes;
  return [...new Set(sexes.groups)].flatMap((group) =>
    classes.map((column) => column.map((value, i) => (sexes.groups[i] === group ? value : 0))),
  );
}

/** Whether a test is of one slope, and not of classes or founders. */
export function hasSlope({ genotypes }: Block, byClass: boolean): boolean {
  return !byClass && !genotypes.probabilities?.ofFounders;
}

/** Copies of the columns that hold a site fixed, so that its dominance leaves no trace either. */
export function columnsHolding(site: Site): Float64Array[] {
  if (site.classes ?? site.founders) return encode(site, true).map(scratchCopy);
  return [fillCalls(scratchCopy(site.dosages)), ...classColumns(site.dosages)];
}
