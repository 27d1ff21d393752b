// A gene's independent leads, by forward selection, as in QTLtools (Delaneau and others, 2017). Its cis variants and the
// rest are two families. At each step the family with the smaller gene-level p gives the next lead.
import { columnsFromRows, type Columns } from '../../numerics/matrices/columns';
import { beats } from '../association/tests';
import { founderRowsOf, type FounderRows } from '../reporting/founder-effects';
import { GENE_NULL_FIELDS, logGenePOf, logPNeeded, type GeneNull } from './gene-null';
import { LOCUS_FIELDS, locusModels, type LocusModels } from './locus-models';
import { joinCisByLd, leadsOf, type ByRegion, type GeneScan, type Lead, type Scanner } from './scanner';
import { StrongGatherer, withTest, type StrongOfGene } from './strong';

/** A family's p is that of its first lead as it entered, and NaN if the gene has no variant there, or no position. */
export const GENE_FIELDS = ['gene', 'variants', 'logGeneP', 'logCisP', 'logTransP', ...GENE_NULL_FIELDS] as const;
/** `step` counts from 1: each lead is the gene's strongest variant, given those before it. */
export const LEAD_FIELDS = ['gene', 'step', 'variant', 'logGeneP', 'isCis', 'lod'] as const;

/** How far to go: each gene's first lead; its further leads too; or its loci too, with their intervals and effects. */
export type Depth = 'genes' | 'leads' | 'loci';

/** Some genes. Leads and tests are kept as far down as any FDR on the slider could pass. */
export interface EGenesPart {
  genes: Columns<(typeof GENE_FIELDS)[number]>;
  leads: Columns<(typeof LEAD_FIELDS)[number]>;
  strong: StrongOfGene[];
  /** Empty unless they were asked for. */
  loci: LocusModels;
  /** Empty unless those are among founders. */
  founders: FounderRows;
  /** Whether trans was judged without the expression PCs that the study has. */
  transLacksPcs?: boolean;
}

export interface GeneToMap {
  gene: number;
  /** How many variants it has in scope, and how many of them in cis. The second is NaN if it has no usable position. */
  variants: number;
  cisVariants: number;
}

export interface Stepwise {
  wantsLoci: boolean;
  /** The −log10 p that a lead needs. */
  least: number;
  mostLeads: number;
  nulls: Map<number, GeneNull>;
}

const TWICE = Math.log10(2);

/** Where a gene has both families, its p is twice the smaller of theirs. */
export function logGenePFrom(logCisP: number, logTransP: number): number {
  if (Number.isNaN(logCisP) || Number.isNaN(logTransP)) return Number.isNaN(logCisP) ? logTransP : logCisP;
  return Math.max(0, Math.max(logCisP, logTransP) - TWICE);
}

function stronger([trans, cis]: ByRegion): Lead | undefined {
  return !trans || (cis && beats(cis.logGeneP, cis.variant, trans.logGeneP, trans.variant)) ? cis : trans;
}

/** What is known of a gene so far. `found` is its last scan's strongest test outside cis and in it. */
interface Progress extends GeneToMap {
  leads: Lead[];
  found: ByRegion;
}

function hasBothFamilies({ variants, cisVariants }: GeneToMap): boolean {
  return cisVariants > 0 && cisVariants < variants;
}

function geneRow(progress: Progress, least: number): Record<'logGeneP' | 'logCisP' | 'logTransP', number> {
  const { leads, found, variants, cisVariants } = progress;
  const [other, cis] = [0, 1].map((isCis) => {
    const waiting = found[isCis]?.logGeneP ?? 0;
    // A family that the limit on leads kept out has no locus, and so must not pass.
    return leads.find((lead) => lead.isCis === isCis)?.logGeneP ?? (leads.length > 0 && waiting >= least ? 0 : waiting);
  });
  if (Number.isNaN(cisVariants)) return { logGeneP: other, logCisP: NaN, logTransP: NaN };
  const [logCisP, logTransP] = [cisVariants > 0 ? cis : NaN, cisVariants < variants ? other : NaN];
  return { logGeneP: logGenePFrom(logCisP, logTransP), logCisP, logTransP };
}

/** A lead that joined the cis family by LD takes the tests on its chromosome with it. */
function withFamilies(scanner: Scanner, strong: StrongOfGene, leads: Lead[]): StrongOfGene {
  const joined = leads
    .filter((lead) => lead.isCis > lead.isInCisSpan)
    .map(({ variant }) => scanner.placeOf(variant)?.chromosome);
  if (joined.length === 0) return strong;
  const isJoined = (row: number): boolean => joined.includes(scanner.placeOf(strong.variants[row])?.chromosome);
  return { ...strong, isCis: strong.isCis.map((isCis, row) => isCis || Number(isJoined(row))) };
}

/** The second family's first lead may be strong only given the leads before it. Its test is judged as the family is. */
function withSecondFamily(strong: StrongOfGene, leads: Lead[]): StrongOfGene {
  const lead = leads.find(({ isCis }) => isCis !== leads[0].isCis);
  return lead ? withTest(strong, lead) : strong;
}

export async function mapGenes(scanner: Scanner, genes: GeneToMap[], stepwise: Stepwise): Promise<EGenesPart> {
  const { least, mostLeads, nulls } = stepwise;
  const ofGenes = genes.map(({ gene }) => nulls.get(gene) as GeneNull);
  const scans = genes.map(({ gene }, i): GeneScan => {
    const keptFrom = {
      cis: logPNeeded(ofGenes[i], least - 1e-9, 1) || Infinity,
      trans: logPNeeded(ofGenes[i], least - 1e-9, 0),
    };
    return { gene, given: [], keptFrom };
  });
  const strong = new StrongGatherer();
  const best = await scanner.scan(scans, 'Testing each gene against its null', ({ gene, variant, logP, isCis }) =>
    strong.add({
      gene: gene.map((i) => genes[i].gene),
      variant,
      logGeneP: logP.map((own, row) => logGenePOf(ofGenes[gene[row]], own, isCis[row])),
      isCis,
    }),
  );
  const all = leadsOf(scans, best, nulls).map((found, i): Progress => {
    const { gene, variants, cisVariants } = genes[i];
    return { gene, variants, cisVariants, leads: [], found };
  });

  // A gene whose own p could pass no FDR on the slider gets no lead.
  let open = all.filter((own) => (stronger(own.found)?.logGeneP ?? 0) >= least + (hasBothFamilies(own) ? TWICE : 0));
  while (open.length > 0) {
    const entering = open.map(({ gene, found }) => ({ gene, lead: stronger(found) as Lead }));
    await joinCisByLd(
      scanner,
      entering.filter((_, i) => hasBothFamilies(open[i])),
    );
    open.forEach(({ leads }, i) => leads.push(entering[i].lead));
    const step = open[0].leads.length + 1;
    if (step > mostLeads) break;
    const next = open.map(({ gene, leads }) => ({ gene, given: leads.map(({ variant }) => variant) }));
    leadsOf(next, await scanner.scan(next, `Looking for each gene’s locus ${step}`), nulls).forEach(
      (found, i) => (open[i].found = found),
    );
    open = open.filter(({ found }) => (stronger(found)?.logGeneP ?? 0) >= least);
  }

  const stepsOf = new Map(all.filter(({ leads }) => leads.length > 0).map(({ gene, leads }) => [gene, leads]));
  const leads = [...stepsOf].flatMap(([gene, steps]) => steps.map((lead, i) => ({ ...lead, gene, step: i + 1 })));
  return {
    genes: {
      ...columnsFromRows(['gene', 'variants'], genes),
      ...columnsFromRows(
        ['logGeneP', 'logCisP', 'logTransP'],
        all.map((own) => geneRow(own, least)),
      ),
      ...columnsFromRows(GENE_NULL_FIELDS, ofGenes),
    },
    leads: columnsFromRows(LEAD_FIELDS, leads),
    strong: strong.finish().flatMap((own) => {
      const steps = stepsOf.get(own.gene);
      return steps ? withSecondFamily(withFamilies(scanner, own, steps), steps) : [];
    }),
    ...(stepwise.wantsLoci
      ? await locusModels(scanner, stepsOf, nulls)
      : { loci: columnsFromRows(LOCUS_FIELDS, []), founders: founderRowsOf([]) }),
  };
}
