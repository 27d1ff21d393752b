import type { Basis } from '../numerics/algebra/basis';
import { indices, positionIn } from '../numerics/arrays/indices';
import type { MatrixView } from '../numerics/matrices/matrix-view';
import type { PackedRows } from '../numerics/matrices/packed-rows';
import { stackRows } from '../numerics/matrices/row-operations';
import { permutation, randomStream } from '../numerics/statistics/random';
import type { ContextCohort } from './contexts/context';
import type { Adjustment } from './covariates/adjustment';
import { sexGroupsGiven, type SexGroups } from './covariates/sexes';
import type { ContrastScale } from './expression/pseudocount';
import { reordered, type GenotypeSource } from './genotypes/source';
import type { Covariate } from './load/dataset';
import type { Relatedness } from './relatedness/relatedness';
import type { StudySettings } from './settings';

/** What genotype × covariate compares. */
export interface Contrast {
  /** Each sample's group: 0 or 1, or 2 for neither. */
  groups: Uint8Array;
  scale: ContrastScale;
}

/** How expression as read becomes the scale on which effects are given. */
export interface MeasuredScale {
  isLog: boolean;
  /** Added before the log. */
  offset: number;
}

/** The traits beside a set of expression. They have individuals of their own, and the same variants. */
export interface Traits {
  names: string[];
  /** Its genes are the traits. */
  cohort: Cohort;
  /** For each of the samples with expression: its number in that cohort, or −1. */
  individuals: Int32Array;
}

/** All that the methods know about individuals. Variants and genes are numbered as in the catalog. */
export interface Cohort {
  genotypes: GenotypeSource;
  /** In a study with contexts, or for the traits, the name of the phenotype set. */
  setName?: string;
  /** For a set that is derived from contexts: those contexts. */
  contexts?: ContextCohort[];
  traits?: Traits;
  /** Set for polyploids. */
  ploidy?: number;
  /** As measured. `readExpression` transforms it. */
  expression: MatrixView;
  transform: StudySettings['transform'];
  scale: MeasuredScale;
  adjustment: Adjustment;
  /** Every covariate, adjusted for or not, with a cell for each sample. */
  covariates?: Covariate[];
  /** With this, a test is of the difference between the slopes in two groups of samples. */
  contrast?: Contrast;
  /** Where a mixed model is used. */
  relatedness?: Relatedness;
  /** Whether joint fits fill a missing call from linked variants, and not with the mean. */
  fillsFromLinkage?: boolean;
  /** Where the sexes are known, and some variants are on X. `variants` has a 1 for each of those. */
  sexLinked?: SexGroups & { variants: Uint8Array };
}

export function sampleCount({ expression }: Pick<Cohort, 'expression'>): number {
  return expression.columns.length;
}

/** The same individuals, adjusted for other covariates. Any mixed models must then be made again. */
export function withBasis(cohort: Cohort, basis: Basis): Cohort {
  const { adjustment, sexLinked, relatedness } = cohort;
  return {
    ...cohort,
    adjustment: { ...adjustment, basis, withoutPcs: undefined },
    sexLinked: sexLinked && { ...sexLinked, ...sexGroupsGiven(sexLinked.groups, basis) },
    // Models are remembered by their source.
    relatedness: relatedness && { ...relatedness, source: { ...relatedness.source } },
  };
}

/** The same individuals, with `parts` as the expression of `genes`, in their order. Those values are on the measured scale already. */
export function withDerivedExpression(cohort: Cohort, genes: Int32Array, parts: PackedRows[]): Cohort {
  const expression = {
    values: stackRows(parts),
    rows: cohort.expression.rows.map((_, gene) => positionIn(genes, gene)),
    columns: indices(sampleCount(cohort)),
  };
  return { ...cohort, expression, scale: { isLog: false, offset: 0 } };
}

export function shuffledTraits({ traits }: Cohort, seed: number): Traits | undefined {
  return traits && { ...traits, cohort: shuffleCohort(traits.cohort, seed) };
}

/** Breaks the tie between genotypes on one side, and expression and covariates on the other. */
export function shuffleCohort(cohort: Cohort, seed: number): Cohort {
  const order = permutation(sampleCount(cohort), randomStream([seed, 'shuffle']));
  const { sexLinked, adjustment } = cohort;
  return {
    ...cohort,
    genotypes: reordered(cohort.genotypes, order),
    relatedness: undefined,
    traits: shuffledTraits(cohort, seed),
    sexLinked: sexLinked && {
      ...sexLinked,
      ...sexGroupsGiven(
        order.map((sample) => sexLinked.groups[sample]),
        adjustment.basis,
      ),
    },
  };
}
