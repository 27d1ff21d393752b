import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, thousands } from '../../base/words';
import { collectTests, type Collection } from '../../engine/association/collect';
import { askedTests, askFor, withQValues } from '../../engine/association/q-values';
import { finishEGenes, workEGenes, type EGenes } from '../../engine/egenes/egenes';
import type { EGenesPart } from '../../engine/egenes/stepwise';
import { GenePlan, type GeneRequest } from '../../engine/egenes/plan';
import { strongLookup } from '../../engine/egenes/strong';
import { timeTrial, type Forecast } from '../../engine/running/forecast';
import type { Runner } from '../../engine/running/runner';
import { finishVarianceEGenes, varianceSubject } from '../../engine/variance/variance-egenes';
import { byName, joinColumns, takeRows, type Columns } from '../../numerics/matrices/columns';
import { commonTo, indicesWhere, positionsIn, union } from '../../numerics/arrays/indices';
import type { Catalog } from '../../study/genome/catalog';
import { ScopeMap } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { RANK_FIELDS } from './ranking';
import { CURVE_FIELDS, selectGenes, type Search } from './select-genes';
import { MRMR_SETTINGS, type MrmrSettings } from './settings';
import { geneStates } from './states';

const MOST_STEPS = 20_000_000;

/** `rank` counts from 1. `peak` is the variant's best accuracy where the gene is among those chosen, and else NaN. */
export const STEP_FIELDS = ['variant', 'rank', ...RANK_FIELDS, 'accuracy', 'peak', 'meanShape'] as const;
type StepField = (typeof STEP_FIELDS)[number];
/**
 * What a step's ANOVA and its variance test say of its gene, and whether each is in the cis family. `logQ` is the ANOVA's,
 * and NaN for a gene that IFS did not choose.
 */
export const TEST_FIELDS = ['logQ', 'logGeneP', 'isCis', 'logVarianceP', 'isVarianceCis'] as const;
export const VARIANT_FIELDS = ['variant', ...CURVE_FIELDS] as const;

export interface MrmrPart {
  steps: Columns<StepField>;
  variants: Columns<(typeof VARIANT_FIELDS)[number]>;
  anova: Collection;
  eGenes: EGenesPart;
  variance: EGenesPart;
}

export interface MrmrResult {
  scope: Scope;
  /** Every step of every variant, in order. */
  steps: Columns<StepField | (typeof TEST_FIELDS)[number]>;
  /** Every variant that was ranked for, ascending. */
  variants: MrmrPart['variants'];
  eGenes: EGenes | null;
  /** A result from before version 3 has none. */
  variance: EGenes | null;
}

/** A shard as the ranking sees it: its own variants, with every gene. */
export function ofVariants(subject: Subject): Subject {
  return { ...subject, shard: subject.shard && { variants: subject.shard.variants } };
}

type BothTests = Pick<MrmrPart, 'eGenes' | 'variance'>;

/** Each gene's significance by ANOVA, and by the variance test at its strongest locus. */
async function testGenes(subject: Subject, request: GeneRequest, run: Runner): Promise<BothTests> {
  const eGenes = await workEGenes(new GenePlan(subject, request), run, 'leads');
  const deviations = await varianceSubject(subject, request, run, eGenes);
  return {
    eGenes,
    variance: await workEGenes(new GenePlan(deviations.subject, request), run, 'genes', deviations.nulls),
  };
}

/** The shard's variants that pass some gene's threshold. A shard's own genes are not all of those in their scope. */
async function promisingVariants(plan: GenePlan, tested: BothTests, run: Runner): Promise<Int32Array> {
  const { subject, request, scopeMap } = plan;
  const own = subject.shard?.variants;
  if (own) {
    const reaches = (gene: number): boolean => positionsIn(scopeMap.variantsOf(gene), own).length > 0;
    const shard = { genes: indicesWhere(subject.catalog.genes.ids.length, reaches) };
    tested = await testGenes({ ...subject, shard }, request, run);
  }
  const promising = union([...tested.eGenes.strong, ...tested.variance.strong].map(({ variants }) => variants));
  return own ? commonTo(own, promising) : promising;
}

/** The variants that have a gene in scope. */
function searchOf(
  { catalog, shard }: Subject,
  settings: MrmrSettings,
): { scope: Scope; searched: Int32Array } & Pick<Search, 'genesOf'> {
  const scope = settings.scope ?? 'all';
  const scopeMap = new ScopeMap(catalog, scope, shard);
  const genesOf = scope === 'all' ? undefined : (variant: number): Int32Array => scopeMap.genesOf(variant);
  const stepCounts = scopeMap.variants.map((variant) => Math.min(settings.maxGenes, scopeMap.genesOf(variant).length));
  const searched = scopeMap.variants.filter((_, i) => stepCounts[i] > 0);
  if (stepCounts.reduce((a, b) => a + b, 0) > MOST_STEPS) {
    throw new InputError(
      `Ranking ${counted(settings.maxGenes, 'gene')} for each of ${counted(searched.length, 'variant')} would pass the limit of ${thousands(MOST_STEPS)} rows. ${settings.supportedOnly ? '' : `Set ${mention(MRMR_SETTINGS, 'supportedOnly')}, or test a narrower window. `}Rank fewer genes, take a region, or use shards.`,
    );
  }

  return { scope, searched, genesOf };
}

/** mRMR.eQTL (Huang and Cai, 2013), with an ANOVA and a variance test of every variant and gene for significance. */
export async function workMrmr(
  study: Subject,
  settings: MrmrSettings & { fdr: number },
  run: Runner,
  leastLod?: number,
): Promise<MrmrPart> {
  const { cohort } = study;
  const plan = new GenePlan(study, { ...settings, byClass: true, scope: settings.scope ?? 'all' });
  // A refusal comes before the work, where it can.
  const foreseen = settings.supportedOnly ? undefined : searchOf(ofVariants(study), settings);
  const tested = await testGenes(study, plan.request, run);
  const { scope, searched, genesOf } =
    foreseen ?? searchOf({ ...study, shard: { variants: await promisingVariants(plan, tested, run) } }, settings);
  const states = await geneStates(cohort, settings.stateCut, run);
  const {
    steps: ranked,
    starts,
    curves,
  } = await selectGenes({ cohort, states, variants: searched, genesOf }, settings, run);
  const steps = { ...ranked, ...byName(['variant', 'rank', 'peak'], () => new Float64Array(ranked.gene.length)) };
  searched.forEach((variant, i) => {
    steps.variant.fill(variant, starts[i], starts[i + 1]);
    for (let row = starts[i], rank = 1; row < starts[i + 1]; row++, rank++) {
      steps.rank[row] = rank;
      steps.peak[row] = rank <= curves.chosen[i] ? curves.peak[i] : NaN;
    }
  });
  const chosen = takeRows(
    { gene: steps.gene, variant: steps.variant },
    indicesWhere(steps.peak.length, (row) => !Number.isNaN(steps.peak[row])),
  );
  const asked = askFor(chosen.gene, chosen.variant);
  const anova = await collectTests(
    ofVariants(study),
    { byClass: true, scope, fdr: settings.fdr, leastLod, asked },
    run,
  );
  return { steps, variants: { ...curves, variant: Float64Array.from(searched) }, anova, ...tested };
}

export function finishMrmr(
  catalog: Catalog,
  parts: MrmrPart[],
  { scope }: MrmrSettings,
  anova = withQValues(parts.map((part) => part.anova)),
): MrmrResult {
  const steps = joinColumns(
    STEP_FIELDS,
    parts.map((part) => part.steps),
  );
  const testOf = askedTests(anova, catalog.variants.ids.length);
  const ofGenes = parts.map(({ eGenes }) => eGenes);
  const ofVariances = parts.map(({ variance }) => variance);
  const [meanAt, varianceAt] = [ofGenes, ofVariances].map(strongLookup);
  const ofSteps = (lookup: typeof meanAt, column: 'logGeneP' | 'isCis'): Float64Array =>
    steps.gene.map((gene, row) => lookup(column, steps.variant[row], gene));
  const eGenes = finishEGenes(ofGenes);
  return {
    scope: scope ?? 'all',
    steps: {
      ...steps,
      logQ: steps.peak.map((peak, row) =>
        Number.isNaN(peak) ? NaN : testOf('logQ', steps.variant[row], steps.gene[row]),
      ),
      logGeneP: ofSteps(meanAt, 'logGeneP'),
      isCis: ofSteps(meanAt, 'isCis'),
      logVarianceP: ofSteps(varianceAt, 'logGeneP'),
      isVarianceCis: ofSteps(varianceAt, 'isCis'),
    },
    eGenes,
    variance: finishVarianceEGenes(catalog, ofVariances, eGenes.leads),
    variants: joinColumns(
      VARIANT_FIELDS,
      parts.map((part) => part.variants),
    ),
  };
}

export async function trialOfMrmr(
  { catalog, cohort }: Subject,
  settings: MrmrSettings,
  run: Runner,
  threads: number,
): Promise<Forecast['own']> {
  const { searched, genesOf } = searchOf({ catalog, cohort }, settings);
  const states = await geneStates(cohort, settings.stateCut, run);
  return timeTrial(searched, run, threads, (variants, timed) =>
    selectGenes({ cohort, states, variants, genesOf }, settings, timed),
  );
}
