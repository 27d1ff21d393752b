import type { MeasuredScale } from '../cohort';
import type { KeptSet } from '../contexts/sets';
import type { Adjustment } from '../covariates/adjustment';
import type { Libraries } from '../expression/counts';
import type { Catalog } from '../genome/catalog';
import type { RelatednessChoice } from '../relatedness/choose';
import type { Removal } from './removals';

/** What a dataset keeps under some settings. It holds no values, other than those of a derived set. */
export interface Kept {
  /** For a context, a derived set or the traits: the phenotype set, within which the samples and genes are numbered. */
  set?: KeptSet;
  /** Beside a set of expression: what the traits keep, with the same variants. */
  traits?: Kept;
  samples: Int32Array;
  variants: Int32Array;
  /** Set where the variants are a cross's positions: the markers that pass the filters on their calls. */
  markers?: Int32Array;
  genes: Int32Array;
  adjustment: Adjustment;
  adjustedFor: string[];
  removals: Removal[];
  warnings: string[];
  /** Where linkage was looked at. */
  cisSpans?: Catalog['cisSpans'];
  /** Whether the genome is in scaffolds. Absent from work that was stored before that was looked for. */
  isFragmented?: boolean;
  /** As in the catalog. */
  isTransByChromosome?: boolean;
  /** Absent from version 1, and then found again. */
  scale?: MeasuredScale;
  /** For the tests on X. */
  sexGroups?: Int32Array;
  /** Where the expression is raw counts. */
  libraries?: Libraries;
  /** Absent from work that was stored before it was looked for. */
  relatedness?: RelatednessChoice;
}
