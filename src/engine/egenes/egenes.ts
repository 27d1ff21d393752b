// Support, gene by gene. Benjamini–Hochberg over tests lets one strong effect, with its hundreds of linked tests, buy
// a lax threshold for every noise gene. So the rate is controlled over genes, and each test is judged by what it says
// of its gene: its `logGeneP`, the −log10 gene_p that the gene would have if this were its strongest test.
import * as v from 'valibot';
import { columnsFromRows, joinByGene, joinColumns, rowAt, sortRows, type Columns } from '../../numerics/columns';
import { benjaminiHochberg, toLog } from '../../numerics/false-discovery';
import { firstIndex } from '../../numerics/indices';
import type { Catalog } from '../../study/genome/catalog';
import { exactLevel } from '../association/collect';
import { columnsSchema, type Bounds } from '../result-schema';
import type { Runner } from '../runner';
import { GENE_NULL_FIELDS, logGenePOf, thresholdsOf, type GeneNull } from './gene-null';
import { geneNulls } from './nulls';
import { GenePlan } from './plan';
import { leadsOf, runProbes, type Probe } from './probes';

const MOST_LOCI = 8;

const GENE_FIELDS = ['gene', 'variants', 'logGeneP', ...GENE_NULL_FIELDS] as const;
/** `step` counts from 1: each lead is the gene's strongest variant, given those before it. */
const LEAD_FIELDS = ['gene', 'step', 'variant', 'logGeneP', 'lod'] as const;
export const STRONG_FIELDS = ['gene', 'variant', 'logGeneP'] as const;
export type StrongTests = Columns<(typeof STRONG_FIELDS)[number]>;

/** A shard's genes. Leads and tests are kept as far down as any FDR up to `exactLevel` could pass. */
export interface EGenesPart {
  genes: Columns<(typeof GENE_FIELDS)[number]>;
  leads: Columns<(typeof LEAD_FIELDS)[number]>;
  strong: StrongTests;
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
  const { best, kept } = await runProbes(plan, probes, 'Testing each gene against its null', run);
  let found = leadsOf(probes, best, nulls);
  const ofProbes = [...nulls.values()];
  const strong = {
    gene: kept.probe.map((probe) => probes[probe].gene),
    variant: kept.variant,
    logGeneP: kept.probe.map((probe, row) => logGenePOf(ofProbes[probe], kept.logP[row], kept.isCis[row] === 1)),
  };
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
    found = leadsOf(
      probes,
      (await runProbes(plan, probes, `Looking for each gene’s locus ${step + 1}`, run)).best,
      nulls,
    );
  }
  return { genes: columnsFromRows(GENE_FIELDS, genes), leads: columnsFromRows(LEAD_FIELDS, leads), strong };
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

/** The strong tests of all the shards, by gene and then variant. */
export function joinStrong({ variants }: Catalog, parts: EGenesPart[]): StrongTests {
  const strong = joinColumns(
    STRONG_FIELDS,
    parts.map((part) => part.strong),
  );
  return sortRows(
    strong,
    strong.gene.map((gene, row) => gene * variants.ids.length + strong.variant[row]),
  );
}

/** A test's `logGeneP`. It is 0 for one that was too weak to keep. */
export function logGenePIn(
  { gene: genes, variant: variants, logGeneP }: StrongTests,
  variant: number,
  gene: number,
): number {
  const row = firstIndex(genes.length, (i) => genes[i] > gene || (genes[i] === gene && variants[i] >= variant));
  return genes[row] === gene && variants[row] === variant ? logGeneP[row] : 0;
}

/** Its columns that hold variants' numbers. */
export function leadColumns(eGenes: EGenes | null): Float64Array[] {
  return eGenes ? [eGenes.leads.variant] : [];
}
