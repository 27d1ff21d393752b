// The part of the analysis that needs the individuals. The genotypes are read twice, however many contexts there are:
// for the mean and the null phenotypes, and then for all the contexts and contrasts together.
import { InputError } from '../../base/input-error';
import { sampleOf } from '../../engine/association/by-covariate';
import { exactLevel } from '../../engine/association/collect';
import { leadAlleles } from '../../engine/association/lead-alleles';
import { UNIT_SIZE, unitReader } from '../../engine/association/units';
import { designOf, modelsOfPanels, narrowDesign, type Design } from '../../engine/contexts/panels';
import type { ContextModel } from '../../engine/contexts/phenotypes';
import { comparableModels } from '../../engine/contexts/scale';
import { contextsOf, genesInAUnit, readContextGenes, sweepSets, type Leads } from '../../engine/contexts/sweep';
import type { Regions } from '../../engine/contexts/sweep-task';
import { workEGenes } from '../../engine/egenes/egenes';
import { GenePlan } from '../../engine/egenes/plan';
import type { EGenesPart } from '../../engine/egenes/stepwise';
import { founderEffectsAt, founderRowsOf, type FounderRows } from '../../engine/reporting/founder-effects';
import { gather, type Runner } from '../../engine/running/runner';
import { chunks, indices, pick, positionIn, union } from '../../numerics/arrays/indices';
import { commonRuns, countInRuns, NO_RUNS, nthInRuns, runsWithout, uniteRuns } from '../../numerics/arrays/runs';
import { columnsFromRows, joinColumns, type Columns } from '../../numerics/matrices/columns';
import { toLog } from '../../numerics/statistics/false-discovery';
import { randomStream } from '../../numerics/statistics/random';
import { ldWithin } from '../../study/cross/probabilities';
import { sampleCount, type MeasuredScale } from '../../study/cohort';
import type { ContrastScale } from '../../study/expression/pseudocount';
import { areApart, lociOf } from '../../study/genome/catalog';
import { scanScope } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { combine, StrongestTests, type Combined, type Family } from './combine';
import { contextEffectsTask, ESTIMATE_FIELDS, type ContextEstimates } from './effects-task';

/** The covariates' effects are estimated beside a lead of the mean whose gene-level p is at most this. */
const LEAD_P = 0.05;
/** The lead of a difference is a locus of its own below this r² with the joint lead. */
const SAME_LOCUS = 0.5;
const RANDOM_TESTS = 5000;

const NO_CONTEXTS =
  'This study has one expression matrix, so there are no contexts to compare. Add a matrix for each tissue or condition, or a sample sheet that says which each sample is.';

/** A locus has the −log10 p of the test or tests that it leads, and NaN for the other. */
export const LOCUS_FIELDS = ['gene', 'variant', 'isCis', 'logJointP', 'logDiffersP'] as const;
export type ContextLoci = Columns<(typeof LOCUS_FIELDS)[number]>;
export type Tests = Columns<'gene' | 'variant'>;

export interface ContextSummary {
  name: string;
  individuals: number;
  scale: MeasuredScale;
  comparedOn: ContrastScale;
  /** Whether its contrast is Welch's test between different individuals. */
  isUnpaired: boolean;
}

export interface ContextsPart extends Omit<Combined, 'families'> {
  scope: Scope;
  contexts: ContextSummary[];
  isStandardised: boolean;
  transLacksPcs: boolean;
  /** In order of genes. */
  loci: ContextLoci;
  /** For a multi-parent population: the founders' effects on the contexts' mean, which decide each locus's effect allele. */
  founders?: FounderRows;
  random: Tests;
  ofLoci: ContextEstimates;
  ofRandom: ContextEstimates;
}

function leadsIn({ leads: { gene, variant, logGeneP } }: EGenesPart): Leads {
  return new Map(
    Array.from(gene.keys()).flatMap((row) => (logGeneP[row] >= toLog(LEAD_P) ? [[gene[row], variant[row]]] : [])),
  );
}

function regionsIn(plan: GenePlan, gene: number): Regions {
  const [scope, cis] = [plan.scopeOf(gene), plan.cisOf(gene)];
  if (!cis || plan.isCisOnly || plan.request.scope !== 'all') return { near: scope, cis: cis ?? NO_RUNS, far: NO_RUNS };
  const own = lociOf(plan.subject.catalog.genes, gene).reduce(
    (runs, locus) => uniteRuns(runs, plan.index().runsNear(locus, Infinity)),
    NO_RUNS,
  );
  return { near: commonRuns(scope, own), cis, far: runsWithout(scope, own) };
}

/** Those that could pass some FDR on the slider. */
async function lociOfFamilies({ catalog, cohort }: Subject, families: Family[], least: number): Promise<ContextLoci> {
  const loci: Record<keyof ContextLoci, number>[] = [];
  for (const { gene, isCis, ...tests } of families) {
    const [joint, differs] = [tests.joint, tests.differs].map((test) =>
      test && test.logP >= least ? test : undefined,
    );
    const areOne =
      joint &&
      differs &&
      (joint.variant === differs.variant ||
        (!areApart(catalog, joint.variant, differs.variant) &&
          ldWithin(await cohort.genotypes.read([joint.variant, differs.variant]))(0, 1) ** 2 >= SAME_LOCUS));
    if (joint) {
      loci.push({
        gene,
        isCis,
        variant: joint.variant,
        logJointP: joint.logP,
        logDiffersP: areOne ? differs.logP : NaN,
      });
    }
    if (differs && !areOne) {
      loci.push({ gene, isCis, variant: differs.variant, logJointP: NaN, logDiffersP: differs.logP });
    }
  }
  return columnsFromRows(LOCUS_FIELDS, loci);
}

/** Half are in cis, where a gene has variants there. No shard has a say in which they are. */
function randomTests(plan: GenePlan, genes: Float64Array): Tests {
  const { ids } = plan.subject.catalog.genes;
  const countBefore = (gene: number): number => Math.floor((gene * RANDOM_TESTS) / ids.length);
  const tests = Array.from(genes, (gene) => {
    const [random, scope, cis] = [
      randomStream([plan.request.seed, 'random tests', ids[gene]]),
      plan.scopeOf(gene),
      plan.cisOf(gene),
    ];
    const variants = Array.from(indices(countBefore(gene + 1) - countBefore(gene), countBefore(gene)), (test) => {
      const runs = test % 2 === 0 && cis?.length ? cis : scope;
      return nthInRuns(runs, Math.floor(random() * countInRuns(runs)));
    });
    return Array.from(new Set(variants), (variant) => ({ gene, variant }));
  });
  return columnsFromRows(['gene', 'variant'], tests.flat());
}

async function founderEffectsOfMean({ cohort }: Subject, { gene, variant }: Tests): Promise<FounderRows> {
  const loci = [];
  for (const rows of chunks(indices(gene.length), UNIT_SIZE.genes)) {
    const alleles = await leadAlleles(cohort, pick(variant, rows), pick(gene, rows));
    loci.push(
      ...alleles.map(({ founders }, i) => ({ gene: gene[rows[i]], size: 0, variant: variant[rows[i]], founders })),
    );
  }
  return founderRowsOf(loci);
}

async function estimate(
  { catalog, cohort }: Subject,
  shared: Design & { contexts: ContextModel[]; seed: number },
  { gene, variant }: Tests,
  run: Runner,
  founders?: FounderRows,
): Promise<ContextEstimates> {
  const groups = chunks(indices(gene.length), genesInAUnit(shared.contexts.length, sampleCount(cohort)));
  const [read, modelsOf] = [unitReader(cohort), await modelsOfPanels(cohort, shared.panels, run)];
  const parts = await gather(run, contextEffectsTask, {
    stage: 'Estimating the effects in each context',
    shared,
    count: groups.length,
    async unit(index) {
      const [genes, tested] = [pick(gene, groups[index]), Int32Array.from(pick(variant, groups[index]))];
      const unit = await read(union([tested]));
      return {
        ...unit,
        ...(await readContextGenes(cohort, genes, new Map())),
        tested,
        splits:
          founders &&
          genes.map((own, i) => founderEffectsAt(founders, { gene: own, size: 0, variant: tested[i] })?.isHigh ?? []),
        ids: pick(catalog.genes.ids, genes),
        panelModels: modelsOf(unit),
      };
    },
  });
  return joinColumns(ESTIMATE_FIELDS, parts);
}

export async function workContexts(
  subject: Subject,
  { seed, fdr, ...settings }: { scope: Scope | null; seed: number; fdr: number },
  run: Runner,
): Promise<ContextsPart> {
  const { catalog, cohort, shard } = subject;
  const contexts = contextsOf(cohort);
  if (contexts.length === 0) throw new InputError(NO_CONTEXTS);
  const scope = scanScope(catalog, settings.scope);
  const request = { byClass: false, scope, seed, fdr };
  const plan = new GenePlan(subject, request);
  const ofMean = await workEGenes(plan, run, 'genes');
  const leads = leadsIn(ofMean);

  const sampled = sampleOf(subject, indices(catalog.genes.ids.length), scope);
  const ofSampled = shard
    ? await workEGenes(new GenePlan({ ...subject, shard: { genes: sampled } }, request), run, 'genes')
    : ofMean;
  const sampledLeads = new Map([...leadsIn(ofSampled)].filter(([gene]) => positionIn(sampled, gene) >= 0));
  const { models, isStandardised } = await comparableModels(subject, sampledLeads, run);

  const design = designOf(cohort, models);
  async function strongest(own: GenePlan, under: ContextModel[], { sets, panels }: Design): Promise<StrongestTests> {
    const regionsOf = (gene: number): Regions => regionsIn(own, gene);
    const sweep = {
      stage: 'Testing every context',
      contexts: under,
      design: { sets, panels },
      genes: own.genes(),
      regionsOf,
      leads,
      seed,
    };
    return new StrongestTests(ofMean.genes, sets.length, await sweepSets(subject, sweep, run));
  }
  const transLacksPcs =
    contexts.some(({ adjustment }) => adjustment.withoutPcs) &&
    (typeof scope !== 'number' || scope > catalog.cisDistance);
  const tests = await strongest(new GenePlan(subject, request, transLacksPcs), models, design);
  const withoutPcs = models.map((model, i) => ({ ...model, basis: contexts[i].adjustment.withoutPcs ?? model.basis }));
  const isTested = ({ kind, context }: Design['sets'][number]): boolean =>
    design.sets.some((set) => set.kind === kind && set.context === context);
  const forTrans = transLacksPcs
    ? await strongest(plan, withoutPcs, narrowDesign(designOf(cohort, withoutPcs), isTested))
    : tests;
  const { joint, differing, families } = combine(ofMean.genes, design.sets, tests, forTrans);

  const [loci, random] = [
    await lociOfFamilies(subject, families, toLog(exactLevel(request))),
    randomTests(plan, joint.gene),
  ];
  const founders = cohort.genotypes.founders ? await founderEffectsOfMean(subject, loci) : undefined;
  const shared = { ...narrowDesign(design, ({ kind }) => kind === 'context'), contexts: models, seed };
  const isUnpaired = (context: number): boolean =>
    design.sets.some((set) => set.context === context && design.panels[set.panel].groups);
  return {
    scope,
    contexts: contexts.map(({ name, individuals, scale }, i) => ({
      name,
      individuals: individuals.length,
      scale,
      comparedOn: models[i].comparedOn,
      isUnpaired: isUnpaired(i),
    })),
    isStandardised,
    transLacksPcs,
    joint,
    differing,
    loci,
    founders,
    random,
    ofLoci: await estimate(subject, shared, loci, run, founders),
    ofRandom: await estimate(subject, shared, random, run),
  };
}
