// What a cohort keeps for its mixed model. A variant is tested with kinship from the other chromosomes, so that it is not
// adjusted for itself.
import type { Basis } from '../../numerics/algebra/basis';
import { narrow, type MatrixView } from '../../numerics/matrices/matrix-view';
import { chromosomeOf, type Features } from '../genome/catalog';
import { reordered, type GenotypeSource } from '../genotypes/source';

/** The covariance of a gene is h·K + (1 − h)·I. This is K, with the covariates projected out, as U·diag(values)·Uᵀ. */
export interface DenseModel {
  values: Float64Array;
  /** U: a row for each sample, padded. */
  vectors: Float64Array;
  /** Those that a gene may have. */
  heritabilities: number[];
}

/** A block-diagonal K, which holds the kinship of close relatives only. */
export interface Families {
  /** The samples: those with relatives first, family by family. */
  order: Int32Array;
  sizes: Int32Array;
  /** The eigenvalues of each family in turn, and its eigenvectors, one after another. */
  values: Float64Array;
  vectors: Float64Array;
}

export interface FamilyModel {
  families: Families;
  /** C, rotated by the families' eigenvectors. */
  covariates: Basis;
  heritabilities: number[];
  /** For each of those, with W = V⁻¹: the relatives' W − 1 and √W, (CᵀWC)⁻¹, and log |V| + log |CᵀWC|. */
  levels: (Record<'excess' | 'roots' | 'inverse', Float64Array> & { logDeterminant: number })[];
}

export type MixedModel = DenseModel | FamilyModel;

export interface Relatedness {
  /** The user's matrix; or the genotypes to make it from, with each one's group; or those to find close relatives by. */
  source: { matrix: MatrixView } | { genotypes: GenotypeSource; groups: Uint8Array } | { relativesBy: GenotypeSource };
  /** For each of the cohort's variants, the group of chromosomes that its kinship leaves out. */
  groups: Uint8Array;
  heritability: number | null;
  /** By group, once a run has made them. */
  models?: MixedModel[];
  /** For genotype × covariate: such a list for each of its two groups of samples. */
  sideModels?: MixedModel[][];
  /** Those of some of the genes, as indices into a model's, once a run has made the models. Null phenotypes take them in turn. */
  geneHeritabilities?: number[];
  /** Set for a control, until its expression has been shuffled. */
  shuffleSeed?: number;
}

/** These two leave out nothing. On X, the model also has sex among its covariates. */
export const [WHOLE_GENOME, SEX_LINKED] = [0, 1];
const FIRST_GROUP = 2;
/** Of all the groups' eigenvectors. Beyond 1,000 samples, chromosomes share a group. */
const MOST_CELLS = 2.4e7;
const MOST_GROUPS = 40;

/** The group of each of the `kept` variants and of those that make kinship, which are all numbered as in `variants`. */
export function chromosomeGroups(
  variants: Features,
  making: Int32Array,
  kept: Int32Array,
  samples: number,
  onX?: Uint8Array,
): Record<'ofMaking' | 'ofKept', Uint8Array> {
  const present = [...new Set(making.map((variant) => chromosomeOf(variants, variant)))]
    .filter((chromosome) => chromosome >= 0)
    .sort((a, b) => a - b);
  const count = Math.min(MOST_GROUPS, Math.max(2, Math.floor(MOST_CELLS / samples ** 2)));
  const groupOf = new Map(
    present.length < 2 ? [] : present.map((chromosome, i) => [chromosome, FIRST_GROUP + (i % count)]),
  );
  const of = (variant: number): number => groupOf.get(chromosomeOf(variants, variant)) ?? WHOLE_GENOME;
  return {
    // Two halves stand in for chromosomes, so that the noise in kinship can be measured.
    ofMaking: Uint8Array.from(making, present.length < 2 ? (_, i) => FIRST_GROUP + Number(2 * i >= making.length) : of),
    ofKept: new Uint8Array(kept.length).map((_, i) => (onX?.[i] ? SEX_LINKED : of(kept[i]))),
  };
}

/** The model of the variants' group, or of the whole genome if they are in several. Undefined without relatedness. */
export function modelFor(relatedness: Relatedness | undefined, variants: ArrayLike<number>): MixedModel | undefined {
  if (!relatedness) return undefined;
  const { groups, models } = relatedness;
  if (!models) throw new Error('A mixed model was asked for before it had been made.');
  const own = groups[variants[0]];
  return models[Array.from(variants).every((variant) => groups[variant] === own) ? own : WHOLE_GENOME];
}

/** For shuffled genes, which have the whole genome's covariance. With a chromosome left out, its share would be a real eQTL. */
export function withWholeKinship(relatedness: Relatedness): Relatedness {
  return { ...relatedness, groups: relatedness.groups.map((group) => (group === SEX_LINKED ? group : WHOLE_GENOME)) };
}

export function kinshipAmong(samples: Int32Array, source: Relatedness['source']): Relatedness['source'] {
  if ('relativesBy' in source) return { relativesBy: reordered(source.relativesBy, samples) };
  if ('genotypes' in source) return { ...source, genotypes: reordered(source.genotypes, samples) };
  const rows = samples.map((sample) => source.matrix.rows[sample]);
  return { matrix: narrow(source.matrix, samples, rows) };
}
