import type { Note } from '../../formats/contents';
import type { MatrixView } from '../../numerics/matrix-view';
import type { Catalog } from '../genome/catalog';
import type { SampleRepair } from '../samples/match';

export interface Covariate {
  name: string;
  /** For each sample; empty where missing. */
  cells: string[];
  numeric: boolean;
  /** Adjusted for only if the user asks. */
  isOptional?: boolean;
}

export interface SampleList {
  source: string;
  /** Samples in the file. */
  total: number;
  unmatched: string[];
}

/** The files joined by sample, before any filter or transform. */
export interface Dataset {
  catalog: Omit<Catalog, 'cisDistance' | 'cisSpans'>;
  /** The samples with both genotypes and expression. */
  samples: string[];
  genotypes: MatrixView;
  expression: MatrixView;
  covariates: Covariate[];
  /** The user's own. */
  kinship?: MatrixView;
  sampleLists: SampleList[];
  repairs: SampleRepair[];
  notes: Note[];
  /** In a shard, for each variant whose genotypes are not held: why the filters remove it, or ''. */
  verdicts?: (string | undefined)[];
}
