// X is tested with sex as a covariate, and in an intercross with the direction of the cross too, as R/qtl tests it.
import { isSexLinked } from '../../formats/variants/chromosomes';
import { extendBasis, type Basis } from '../../numerics/algebra/basis';
import { evenlySpaced, pick } from '../../numerics/arrays/indices';
import { readRow, type MatrixView } from '../../numerics/matrices/matrix-view';
import type { Catalog } from '../genome/catalog';
import type { Covariate } from '../load/dataset';
import { levelsOf } from './adjustment';

/** The groups within which X's genotypes can be compared. */
export interface SexGroups {
  /** Each sample's, numbered from 0. */
  groups: Int32Array;
  /** What they add to the covariates. */
  directions: Basis;
}

/** 1 for each variant on X, or on a bird's Z. */
export function sexLinkedVariants({
  variants: { ids, loci },
  genes,
  chromosomes,
}: Pick<Catalog, 'variants' | 'genes' | 'chromosomes'>): Uint8Array {
  // PLINK's 23 is renamed where the genes have an X. Where they have neither, it is still X, unless the numbers go on.
  const mayBeNumbered = chromosomes.every((name) => !isSexLinked(name) && !(Number(name) > 26));
  const isLinked = chromosomes.map(
    (name, i) => isSexLinked(name) || (name === '23' && mayBeNumbered && !genes.loci.chromosome.includes(i)),
  );
  return new Uint8Array(ids.length).map((_, variant) =>
    Number(loci.first[variant + 1] > loci.first[variant] && isLinked[loci.chromosome[loci.first[variant]]]),
  );
}

export const SEX_WORD = /^(m|f|male|female)$/i;

/** By its heading, such as "Sex (M/F)", or by holding only such words. */
export function isSex(covariate: Covariate): boolean {
  const levels = levelsOf(covariate);
  const hasOnlySexes = levels.length === 2 && levels.every((level) => SEX_WORD.test(level));
  return levels.length <= 3 && (hasOnlySexes || /^(sex|gender)(\s*[([].*)?$/i.test(covariate.name));
}

export function sexCovariateIn(covariates: Covariate[]): Covariate | undefined {
  return covariates.find((own) => isSex(own) && /sex|gender/i.test(own.name)) ?? covariates.find(isSex);
}

/** From any covariates that give sex and pgm, whether or not they are adjusted for. Undefined if all samples are alike. */
export function sexGroupsIn(covariates: Covariate[], samples: Int32Array): Int32Array | undefined {
  const cellsOf = (found?: Covariate): string[] | undefined => found && pick(found.cells, samples);
  const sexes = cellsOf(sexCovariateIn(covariates));
  const directions = cellsOf(covariates.find((own) => /^pgm$/i.test(own.name) && levelsOf(own).length <= 3));
  // A male's X is his mother's, whatever the direction. R/qtl numbers females 0.
  const keys = Array.from(samples, (_, i) =>
    JSON.stringify([sexes?.[i], !sexes || /^(f|0$)/i.test(sexes[i]) ? directions?.[i] : '']),
  );
  const distinct = [...new Set(keys)];
  return distinct.length > 1 ? Int32Array.from(keys, (key) => distinct.indexOf(key)) : undefined;
}

/** A male's share of heterozygous calls on X is at most `low` times a female's; between that and `high` hardly anyone may lie. */
const FROM_CALLS = {
  fewestVariants: 30,
  mostVariants: 2000,
  low: 0.15,
  high: 0.4,
  mostBetween: 0.03,
  fewestOfASex: 0.05,
};

/** Males have no heterozygous call on X or, where they are coded 0 and 1, no 2. Undefined unless the samples fall clearly in two. */
export function sexGroupsFromCalls(onX: MatrixView): Int32Array | undefined {
  if (onX.rows.length < FROM_CALLS.fewestVariants) return undefined;
  const samples = onX.columns.length;
  const [ones, twos] = [new Float64Array(samples), new Float64Array(samples)];
  for (const row of evenlySpaced(onX.rows.length, FROM_CALLS.mostVariants)) {
    readRow(onX, row).forEach((call, i) => {
      ones[i] += Number(Math.round(call) === 1);
      twos[i] += Number(Math.round(call) === 2);
    });
  }
  for (const counts of [ones, twos]) {
    const ofFemales = counts.toSorted()[Math.floor((1 - FROM_CALLS.fewestOfASex) * samples)];
    const groups = Int32Array.from(counts, (count) => Number(count <= FROM_CALLS.low * ofFemales));
    const between = counts.filter((count, i) => !groups[i] && count < FROM_CALLS.high * ofFemales).length;
    if (
      ofFemales > 0 &&
      groups.filter(Boolean).length >= FROM_CALLS.fewestOfASex * samples &&
      between <= FROM_CALLS.mostBetween * samples
    ) {
      return groups;
    }
  }
  return undefined;
}

export function sexGroupsGiven(groups: Int32Array, covariates: Basis): SexGroups {
  const basis = [...covariates];
  for (const group of new Set(groups)) {
    extendBasis(
      basis,
      Float64Array.from(groups, (own) => Number(own === group)),
    );
  }
  return { groups, directions: basis.slice(covariates.length) };
}
