// X is tested with sex as a covariate, and in an intercross with the direction of the cross too, as R/qtl tests it.
import { isSexLinked } from '../../formats/chromosomes';
import { extendBasis, type Basis } from '../../numerics/basis';
import { pick } from '../../numerics/indices';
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
  chromosomes,
}: Pick<Catalog, 'variants' | 'chromosomes'>): Uint8Array {
  const isLinked = chromosomes.map(isSexLinked);
  return Uint8Array.from(ids, (_, variant) =>
    Number(loci.first[variant + 1] > loci.first[variant] && isLinked[loci.chromosome[loci.first[variant]]]),
  );
}

/** From any covariates named sex and pgm, whether or not they are adjusted for. Undefined if all samples are alike. */
export function sexGroupsIn(covariates: Covariate[], samples: Int32Array): Int32Array | undefined {
  const named = (name: RegExp): string[] | undefined => {
    const found = covariates.find((covariate) => name.test(covariate.name) && levelsOf(covariate).length <= 3);
    return found && pick(found.cells, samples);
  };
  const [sexes, directions] = [named(/^(sex|gender)$/i), named(/^pgm$/i)];
  // A male's X is his mother's, whatever the direction. R/qtl numbers females 0.
  const keys = Array.from(samples, (_, i) =>
    JSON.stringify([sexes?.[i], !sexes || /^(f|0$)/i.test(sexes[i]) ? directions?.[i] : '']),
  );
  const distinct = [...new Set(keys)];
  return distinct.length > 1 ? Int32Array.from(keys, (key) => distinct.indexOf(key)) : undefined;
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
