// A gene's independent loci. How many leads pass depends on the FDR, so the model of each size is worked out, and kept.
import { remembered } from '../../base/remembered';
import { columnsFromRows, rowAt, rowsOfGene, type Columns } from '../../numerics/columns';
import { benjaminiHochberg, countAtLeast, passMark, toLog } from '../../numerics/false-discovery';
import { largestFirst } from '../../numerics/order';
import type { Runner } from '../runner';
import { describeLeads, DESCRIPTION_FIELDS } from './describe-leads';
import { nullsIn, type EGenes, type EGenesPart } from './egenes';
import { geneMark } from './marks';
import { GenePlan } from './plan';
import { leadsOf, runProbes, type Lead } from './probes';

/** `size` is how many leads the row's model started from. */
export const LOCUS_FIELDS = ['gene', 'size', 'variant', 'logGeneP', ...DESCRIPTION_FIELDS] as const;
export type LocusModels = Columns<(typeof LOCUS_FIELDS)[number]>;

/** In each model, every lead is looked for again, given the others. The last already was. */
export async function workLoci(plan: GenePlan, part: EGenesPart, run: Runner): Promise<LocusModels> {
  const stepsOf = new Map<number, Lead[]>();
  part.leads.gene.forEach((gene, row) => stepsOf.set(gene, [...(stepsOf.get(gene) ?? []), rowAt(part.leads, row)]));
  const places = [...stepsOf].flatMap(([gene, steps]) =>
    steps.flatMap((_, last) =>
      steps
        .slice(0, last + 1)
        .map((step, own) => ({
          gene,
          size: last + 1,
          given: steps.filter((__, other) => other <= last && other !== own).map(({ variant }) => variant),
          lead: own === last ? step : undefined,
        })),
    ),
  );
  const probes = places.filter(({ lead }) => !lead);
  const best = await runProbes(plan, probes, 'Testing each locus given the others', run);
  leadsOf(probes, best, nullsIn(part)).forEach((lead, i) => (probes[i].lead = lead));
  const leads = places.flatMap(({ lead, ...place }) => (lead ? [{ ...lead, ...place }] : []));
  const descriptions = await describeLeads(plan, leads, run);
  return columnsFromRows(
    LOCUS_FIELDS,
    leads.map((lead, i) => ({ ...lead, ...descriptions[i] })),
  );
}

export interface WithLoci {
  eGenes: EGenes | null;
  /** In order of genes. */
  loci: LocusModels;
}

export interface ChosenLoci {
  /** Rows of the models: the strongest gene first, and within a gene the strongest locus. */
  candidates: Int32Array;
  supported: Int32Array;
  /** By row: the locus's number in its gene, from 1, and whether it is supported. */
  numbers: Int32Array;
  isSupported: Uint8Array;
  /** How many genes have a locus. */
  genes: number;
  /** The `logGeneP` that a gene's first, second, third… locus needs. */
  marks: number[];
}

/** For each gene that passes: the rows of its largest model whose steps all pass, less those that no longer do. */
function lociPassing({ eGenes, loci }: WithLoci, mark: number): number[][] {
  if (!eGenes) return [];
  const { genes, leads } = eGenes;
  return Array.from(
    largestFirst(genes.logGeneP).filter((row) => genes.logGeneP[row] >= mark),
    (row) => {
      const steps = rowsOfGene(leads, genes.gene[row]);
      const failed = steps.findIndex((step) => leads.logGeneP[step] < mark);
      const size = failed < 0 ? steps.length : failed;
      return Array.from(rowsOfGene(loci, genes.gene[row]))
        .filter((locus) => loci.size[locus] === size && loci.logGeneP[locus] >= mark)
        .sort((a, b) => loci.logGeneP[b] - loci.logGeneP[a])
        .filter((locus, i, all) => all.findIndex((other) => loci.variant[other] === loci.variant[locus]) === i);
    },
  );
}

/** A k-th locus gets a Benjamini–Hochberg check of its own, over the genes with k − 1: most of those have no more. */
function laterMarks(lists: number[][], { logGeneP }: LocusModels, fdr: number): number[] {
  const marks: number[] = [];
  for (let k = 1, genes = lists; genes.length > 0; k++) {
    const tested = genes.filter((rows) => rows.length > k);
    const logQ = benjaminiHochberg(
      Float64Array.from(tested, (rows) => logGeneP[rows[k]]),
      genes.length,
    );
    const mark = passMark(fdr, countAtLeast(logQ, toLog(fdr)), genes.length);
    marks.push(mark);
    genes = tested.filter((rows) => logGeneP[rows[k]] >= mark);
  }
  return marks;
}

/** A shuffled control is given the `marks` of the real run. */
export const chooseLoci = remembered((result: WithLoci, fdr: number, given?: number[]): ChosenLoci => {
  const { loci } = result;
  const mark = given?.[0] ?? geneMark(result.eGenes, fdr);
  const lists = lociPassing(result, mark);
  const marks = given ?? [mark, ...laterMarks(lists, loci, fdr)];
  const [numbers, isSupported] = [new Int32Array(loci.gene.length), new Uint8Array(loci.gene.length)];
  for (const rows of lists) {
    rows.forEach((row, k) => {
      numbers[row] = k + 1;
      isSupported[row] = Number(loci.logGeneP[row] >= marks[k] && (k === 0 || isSupported[rows[k - 1]] === 1));
    });
  }
  const candidates = Int32Array.from(lists.flat());
  return {
    candidates,
    supported: candidates.filter((row) => isSupported[row]),
    numbers,
    isSupported,
    genes: lists.length,
    marks,
  };
});
