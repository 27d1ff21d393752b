// Support, gene by gene. Benjamini–Hochberg over tests lets one strong effect, with its hundreds of linked tests, buy
// a lax threshold for every noise gene. So the rate is controlled over genes, and each test is judged by what it says
// of its gene: its `logGeneP`, the −log10 gene_p that the gene would have if this were its strongest test.
import * as v from 'valibot';
import { columnsFromRows, joinByGene, rowAt, type Columns } from '../../numerics/columns';
import { benjaminiHochberg, toLog } from '../../numerics/false-discovery';
import { exactLevel } from '../association/collect';
import { columnsSchema, type Bounds } from '../result-schema';
import type { Runner } from '../runner';
import { GENE_NULL_FIELDS, logGenePOf, thresholdsOf, type GeneNull } from './gene-null';
import { geneNulls } from './nulls';
import { GenePlan } from './plan';
import { leadsOf, runProbes, type Probe } from './probes';
import { StrongGatherer, type StrongOfGene } from './strong';

const MOST_LOCI = 8;

const GENE_FIELDS = ['gene', 'variants', 'logGeneP', ...GENE_NULL_FIELDS] as const;
/** `step` counts from 1: each lead is the gene's strongest variant, given those before it. */
const LEAD_FIELDS = ['gene', 'step', 'variant', 'logGeneP', 'lod'] as const;

/** A shard's genes. Leads and tests are kept as far down as any FDR up to `exactLevel` could pass. */
export interface EGenesPart {
  genes: Columns<(typeof GENE_FIELDS)[number]>;
  leads: Columns<(typeof LEAD_FIELDS)[number]>;
  strong: StrongOfGene[];
}

/** Every gene that was tested, and its leads, in order of genes. A result from version 1 has none. */
export interface EGenes {
  genes: Columns<(typeof GENE_FIELDS)[number] | 'logGeneQ'>;
  leads: EGenesPart['leads'];
}

/** @internal */
export function eGenesSchema({ variants, genes }: Bounds): v.GenericSchema<unknown, EGenes | null> {
  return v.nullable(
    v.object({
      genes: columnsSchema([...GENE_FIELDS, 'logGeneQ'], { gene: genes }),
      leads: columnsSchema(LEAD_FIELDS, { gene: genes, variant: variants }),
    }),
  );
}

export function nullsIn({ genes }: EGenesPart): Map<number, GeneNull> {
  return new Map(Array.from(genes.gene, (gene, row) => [gene, rowAt(genes, row)]));
}

/** Each gene's null and strongest test; and then, `upTo` so many, its further independent leads. */
export async function workEGenes(plan: GenePlan, run: Runner, upTo: number = MOST_LOCI): Promise<EGenesPart> {
  const nulls = await geneNulls(plan, run);
  const least = toLog(exactLevel(plan.request));
  let probes = Array.from(nulls, ([gene, own]): Probe => ({ gene, given: [], keeps: thresholdsOf(own, least - 1e-9) }));
  const ofProbes = [...nulls.values()];
  const strong = new StrongGatherer();
  const best = await runProbes(plan, probes, 'Testing each gene against its null', run, (probe, kept) =>
    strong.add({
      gene: probes[probe].gene,
      variants: new Int32Array(kept.variant),
      logGeneP: kept.logP.map((logP, row) => logGenePOf(ofProbes[probe], logP, kept.isCis[row] === 1)),
    }),
  );
  let found = leadsOf(probes, best, nulls);
  const genes = probes.map(({ gene }, i) => ({
    ...ofProbes[i],
    gene,
    variants: plan.variantsOf(gene).length,
    logGeneP: found[i]?.logGeneP ?? 0,
  }));

  const leads: Record<(typeof LEAD_FIELDS)[number], number>[] = [];
  for (let step = 1; probes.length > 0; step++) {
    probes = probes.flatMap(({ gene, given }, i) => {
      const lead = found[i];
      if (!lead || lead.logGeneP < least) return [];
      leads.push({ gene, step, ...lead });
      return step < upTo ? [{ gene, given: [...given, lead.variant] }] : [];
    });
    found = leadsOf(probes, await runProbes(plan, probes, `Looking for each gene’s locus ${step + 1}`, run), nulls);
  }
  return {
    genes: columnsFromRows(GENE_FIELDS, genes),
    leads: columnsFromRows(LEAD_FIELDS, leads),
    strong: strong.finish(),
  };
}

export function finishEGenes(parts: EGenesPart[]): EGenes {
  const genes = joinByGene(
    GENE_FIELDS,
    parts.map((part) => part.genes),
  );
  return {
    genes: { ...genes, logGeneQ: benjaminiHochberg(genes.logGeneP) },
    leads: joinByGene(
      LEAD_FIELDS,
      parts.map((part) => part.leads),
    ),
  };
}

/** Its columns that hold variants' numbers. */
export function leadColumns(eGenes: EGenes | null): Float64Array[] {
  return eGenes ? [eGenes.leads.variant] : [];
}
