import type { Note, Quantity } from '../../formats/contents';
import type { RecordIndex } from '../../formats/disk/file-index';
import { pick } from '../../numerics/arrays/indices';
import { narrow, sliceView, type MatrixView } from '../../numerics/matrices/matrix-view';
import { hasDosages } from '../../numerics/matrices/packed-rows';
import type { Context } from '../contexts/context';
import { probabilitiesAt, type CrossData } from '../cross/probabilities';
import type { Catalog } from '../genome/catalog';
import { isIndex, readFromFiles, type GenotypeFile, type Shelf } from '../genotypes/on-disk';
import { inMemory, type GenotypeSource } from '../genotypes/source';
import type { SampleRepair } from '../samples/match';

export interface Covariate {
  name: string;
  /** For each sample; empty where missing. */
  cells: string[];
  numeric: boolean;
  /** Adjusted for only if the user asks. */
  isOptional?: boolean;
  /** Set for a PC of the study's own expression. */
  isExpressionPc?: boolean;
  /** Set for a column of a table of traits: whether it is a trait unasked, only if asked, or cannot be one. */
  asTrait?: 'usual' | 'asked' | 'never';
  /** Among the traits' covariates, set for one that describes the assay of expression, and is not adjusted for. */
  isOfExpression?: boolean;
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
  /** Where there are `files`, this has only a few of their variants. */
  genotypes: MatrixView;
  /** In the order of the variants, if any of them stays on disk. */
  files?: GenotypeFile[];
  cross?: CrossData;
  /** Set for polyploids. */
  ploidy?: number;
  /** Empty where there are `contexts`. */
  expression: MatrixView;
  /** Two or more. The samples are then the individuals of any of them, and the covariates those that they share. */
  contexts?: Context[];
  /** The individuals with both genotypes and traits, and their `columns` among the genotypes. The traits are among their covariates. */
  traits?: Pick<Dataset, 'samples' | 'covariates' | 'kinship'> & { columns: Int32Array };
  /** Set for one phenotype set of a dataset with contexts or traits. */
  set?: { name: string; isDerived: boolean };
  /** What the expression is, where its headings or its size tell. */
  quantity?: Quantity;
  covariates: Covariate[];
  /** The user's own. */
  kinship?: MatrixView;
  sampleLists: SampleList[];
  repairs: SampleRepair[];
  notes: Note[];
}

/** These samples' genotypes at these of the dataset's variants. What is in memory is not copied. */
export async function genotypesOf(
  { genotypes, files }: Dataset,
  shelf: Shelf,
  samples: Int32Array,
  variants: Int32Array,
): Promise<MatrixView> {
  const view = narrow(genotypes, samples, variants);
  return files ? readFromFiles(files, shelf, variants, view.columns) : view;
}

/** The same, to be read in blocks. */
export function genotypeSourceOf(
  { genotypes, files }: Dataset,
  shelf: Shelf,
  samples: Int32Array,
  variants: Int32Array,
): GenotypeSource {
  const view = narrow(genotypes, samples, variants);
  if (!files) return inMemory(view);
  return {
    variants: variants.length,
    hasDosages: hasDosages(genotypes.values),
    read: (chosen) =>
      readFromFiles(
        files,
        shelf,
        new Int32Array(chosen).map((variant) => variants[variant]),
        view.columns,
      ),
  };
}

/** The same, with a cross's probabilities, which each of these variants must have. */
export function probabilitySourceOf(
  { genotypes }: Dataset,
  cross: CrossData,
  samples: Int32Array,
  variants: Int32Array,
): GenotypeSource {
  const view = narrow(genotypes, samples, variants);
  return {
    variants: variants.length,
    hasDosages: true,
    founders: cross.ofFounders ? cross.width : undefined,
    read: async (chosen) => ({
      ...sliceView(view, chosen),
      probabilities: probabilitiesAt(cross, pick(variants, chosen)),
    }),
  };
}

/** The files that must be at hand for its genotypes to be read. */
export function indexesIn({ files = [] }: Dataset): RecordIndex[] {
  return files.map(({ rows }) => rows).filter(isIndex);
}
