// The columns of the summary statistics: alteqtl's own, or the eQTL Catalogue's.
import { alleleCounts, alleleFrequency, type Coding } from '../../formats/variants/coding';
import { CellWriter } from '../../formats/writing/cells';
import type { TabixLayout } from '../../formats/writing/tabix';
import { tallyOf } from '../../numerics/matrices/tally';
import type { Locus } from '../../study/genome/catalog';

export interface SummaryVariant {
  /** The study's number for it. */
  variant: number;
  locus: Locus;
  chromosomeName: string;
  /** Its ID, its effect allele and its other allele. */
  names: string[];
  /** Those that it is tested against, ascending. */
  genes: Int32Array;
}

export interface SummaryGene {
  id: string;
  locus?: Locus;
  /** 1, −1, or 0 where unknown. */
  strand: number;
}

/** A test is stored as these numbers, after the row of its gene in the unit. It has no samples if it could not be made. */
export const [SAMPLES, BETA, SE, LOG_P, WIDTH] = [1, 2, 3, 4, 5];

type RowWriter = (variant: SummaryVariant, genotypes: Float64Array, tests: Float64Array) => void;

/** `variant` and `gene` are the columns that hold the study's own IDs, from 1. */
interface SummaryLayout extends TabixLayout, Record<'variant' | 'gene', number> {
  rowWriter(writer: CellWriter, genes: SummaryGene[], coding: Coding): RowWriter;
}

const headerOf = (names: string): string => `${names.replaceAll(' ', '\t')}\n`;
const repeated = new CellWriter();

/** Cells that many rows repeat are formatted once. */
function cellsOf(...values: (string | number)[]): Uint8Array {
  for (const value of values) {
    if (typeof value === 'string') repeated.text(value);
    else if (Number.isInteger(value)) repeated.count(value);
    else repeated.number(value);
  }
  return repeated.take().slice();
}

/** From the gene's nearer end, and negative before its start. NaN on another chromosome. */
function distanceToBody(variant: Locus, { locus }: SummaryGene): number {
  if (variant.chromosome !== locus?.chromosome) return NaN;
  return variant.start - Math.max(locus.start, Math.min(locus.end, variant.start));
}

/** Along the gene's strand, so negative upstream. NaN on another chromosome, or where the strand is unknown. */
function distanceToTss(variant: Locus, { locus, strand }: SummaryGene): number {
  if (variant.chromosome !== locus?.chromosome || strand === 0) return NaN;
  return strand > 0 ? variant.start - locus.start : locus.end - variant.start;
}

const alteqtl: SummaryLayout = {
  header: headerOf('#chr pos variant effect_allele other_allele frequency gene distance n beta se p'),
  chromosome: 1,
  position: 2,
  variant: 3,
  gene: 7,
  rowWriter(writer, genes, coding) {
    const ids = genes.map(({ id }) => cellsOf(id));
    return ({ locus, chromosomeName, names }, genotypes, tests) => {
      const ofVariant = cellsOf(chromosomeName, locus.start, ...names, alleleFrequency(tallyOf(genotypes), coding));
      for (let at = 0; at < tests.length; at += WIDTH) {
        if (tests[at + SAMPLES] === 0) continue;
        writer.cells(ofVariant);
        writer.cells(ids[tests[at]]);
        writer.count(distanceToBody(locus, genes[tests[at]]));
        writer.count(tests[at + SAMPLES]);
        writer.number(tests[at + BETA]);
        writer.number(tests[at + SE]);
        writer.probability(tests[at + LOG_P]);
        writer.endRow();
      }
    };
  },
};

function typeOf(ref: string, alt: string): string {
  if (![ref, alt].every((allele) => /^[ACGT]+$/i.test(allele))) return 'OTHER';
  return ref.length !== alt.length ? 'INDEL' : ref.length === 1 ? 'SNP' : 'OTHER';
}

/** `alt` is the effect allele. A study has no imputation r² or median TPM to give, so those are NA. */
const catalogue: SummaryLayout = {
  header: headerOf(
    'molecular_trait_id chromosome position ref alt variant ma_samples maf pvalue beta se type ac an r2 molecular_trait_object_id gene_id median_tpm rsid tss_distance',
  ),
  chromosome: 2,
  position: 3,
  variant: 19,
  gene: 1,
  rowWriter(writer, genes, coding) {
    const ofGenes = genes.map(({ id }) => [cellsOf(id), cellsOf(id, id, NaN)]);
    return ({ locus, chromosomeName, names: [id, alt, ref] }, genotypes, tests) => {
      const { effect, total, minorCarriers, minorFrequency } = alleleCounts(genotypes, coding);
      const name = ref && alt ? `chr${chromosomeName}_${locus.start}_${ref}_${alt}` : id;
      const place = cellsOf(chromosomeName, locus.start, ref, alt, name, minorCarriers, minorFrequency);
      const [counts, rsid] = [cellsOf(typeOf(ref, alt), effect, total, NaN), cellsOf(id)];
      for (let at = 0; at < tests.length; at += WIDTH) {
        if (tests[at + SAMPLES] === 0) continue;
        writer.cells(ofGenes[tests[at]][0]);
        writer.cells(place);
        writer.probability(tests[at + LOG_P]);
        writer.number(tests[at + BETA]);
        writer.number(tests[at + SE]);
        writer.cells(counts);
        writer.cells(ofGenes[tests[at]][1]);
        writer.cells(rsid);
        writer.count(distanceToTss(locus, genes[tests[at]]));
        writer.endRow();
      }
    };
  },
};

export const SUMMARY_LAYOUTS: Record<string, SummaryLayout> = { alteqtl, catalogue };
