// Prepares a study's phenotype set. The mean and the difference of contexts are computed here, once, so that every
// analysis can take them as it takes a matrix that was read.
import { InputError } from '../../base/input-error';
import { counted, quoted } from '../../base/words';
import type { Task } from '../../base/work';
import { chunks, commonTo, indices, indicesWhere, pick, positionIn, union } from '../../numerics/arrays/indices';
import { packRows, type PackedRows } from '../../numerics/matrices/packed-rows';
import { stackRows } from '../../numerics/matrices/row-operations';
import { WORKSPACES } from '../../numerics/wasm/workspace';
import type { KeptContext } from '../../study/contexts/context';
import { keepContexts, refuseUnlikeScales } from '../../study/contexts/keep';
import { ALL_CONTEXTS, MEAN } from '../../study/contexts/names';
import {
  contextAt,
  contextCohortOf,
  contextsChosen,
  coverageOf,
  datasetOfSet,
  type DerivedSet,
  type KeptSet,
} from '../../study/contexts/sets';
import { comparableAbove } from '../../study/covariates/comparable';
import { within } from '../../study/covariates/contrast';
import { scanScope } from '../../study/genome/scope';
import type { Shelf } from '../../study/genotypes/on-disk';
import type { Dataset } from '../../study/load/dataset';
import type { Kept } from '../../study/load/kept';
import { FEWEST_SAMPLES } from '../../study/load/filters';
import { prepare, refuseUnknownNames } from '../../study/load/prepare';
import { keepUnless, type Removal } from '../../study/load/removals';
import type { StudySettings } from '../../study/settings';
import { originOf, studyFrom } from '../../study/study';
import { keepTraits, withTraits } from '../../study/traits/keep';
import { isOfTraits } from '../../study/traits/set';
import { sampleOf } from '../association/by-covariate';
import { mainEffects } from '../association/main-effects';
import { gather, type Runner } from '../running/runner';
import {
  buffersOfGenes,
  comparableContexts,
  meansOf,
  sliceContext,
  type ContextGenes,
  type Deriving,
} from './phenotypes';
import { comparableModels, plainModelOf } from './scale';
import { contextsOf, derivingFor, genesInAUnit, readContextGenes } from './sweep';

/** With `paired`, it gives those individuals' first context minus their second. Without, it gives everyone's mean. */
export const deriveTask: Task<Deriving & { paired?: Int32Array }, ContextGenes, PackedRows> = {
  name: 'derive-from-contexts',
  unitBuffers: buffersOfGenes,
  partBuffers: ({ bytes }) => [bytes.buffer],
  open({ paired, ...deriving }, borrow) {
    const workspace = borrow(WORKSPACES);
    return (genes) => {
      if (!paired) return packRows(deriving.individuals, meansOf(deriving, genes, workspace));
      const [firsts, seconds] = comparableContexts(deriving, genes, workspace) as Float64Array[][];
      return packRows(
        paired.length,
        firsts.map((first, gene) =>
          within(
            paired,
            first.map((value, i) => value - seconds[gene][i]),
          ),
        ),
      );
    };
  },
};

interface Preparing {
  joined: Dataset;
  settings: StudySettings;
  shelf: Shelf;
  run: Runner;
}

function requireGenes({ length }: Int32Array, where: string): void {
  if (length === 0) throw new InputError(`No gene passes the filters ${where}, so there is nothing to analyse.`);
}

async function meanOf(
  { joined, settings, run }: Preparing,
  name: string,
  contexts: KeptContext[],
  genes: Int32Array,
): Promise<DerivedSet> {
  const individuals = union(contexts.map((context) => coverageOf(joined, context).individuals));
  const cohorts = contexts.map((context) => contextCohortOf(joined, context, { individuals, genes }));
  const groups = chunks(indices(genes.length), genesInAUnit(contexts.length, individuals.length));
  const parts = await gather(run, deriveTask, {
    stage: 'Averaging the contexts',
    shared: { contexts: cohorts.map(plainModelOf), individuals: individuals.length, transform: settings.transform },
    count: groups.length,
    unit: (index) => ({
      expression: cohorts.map((context) => sliceContext(context, groups[index])),
      leads: Array.from(groups[index], () => undefined),
    }),
  });
  return { name, individuals, genes, values: stackRows(parts), contexts };
}

async function prepareSet({ joined, settings, shelf }: Preparing, set: KeptSet): Promise<Kept> {
  return { ...(await prepare(datasetOfSet(joined, set), settings, shelf)), set };
}

async function differenceOf(preparing: Preparing, contexts: KeptContext[], removals: Removal[]): Promise<DerivedSet> {
  const { joined, shelf, run } = preparing;
  const [a, b] = contexts.map(({ context }) => contextAt(joined, context).name);
  const [first, second] = contexts.map((context) => coverageOf(joined, context));
  const [individuals, inBoth] = [commonTo(first.individuals, second.individuals), commonTo(first.genes, second.genes)];
  if (individuals.length < FEWEST_SAMPLES) {
    throw new InputError(
      `${quoted(a)} and ${quoted(b)} have ${counted(individuals.length, 'individual')} in common, and a difference needs ${FEWEST_SAMPLES}. The Contexts analysis compares eQTLs between different individuals too.`,
    );
  }
  requireGenes(inBoth, `in both ${a} and ${b}`);

  // The mean is scanned only for its leads, for which least squares will do.
  const settings = { ...preparing.settings, relatedness: 'ignore' as const, shuffle: null };
  const mean = await meanOf(preparing, ALL_CONTEXTS, contexts, inBoth);
  const kept = await prepareSet({ ...preparing, settings }, mean);
  const subject = studyFrom(originOf({ files: [], dataset: joined, kept, shelf }), settings);
  const { catalog, cohort } = subject;
  const [scope, all] = [scanScope(catalog, null), indices(inBoth.length)];
  const sampled = sampleOf(subject, all, scope);
  const isAdjusted = contexts.some(({ adjustedFor }) => adjustedFor.length > 0);
  const leads = await mainEffects(subject, isAdjusted ? all : sampled, scope, run);
  const ofSampled = new Map([...leads].filter(([gene]) => positionIn(sampled, gene) >= 0));
  const { models, isStandardised } = await comparableModels(subject, ofSampled, run);

  const tests = contextsOf(cohort).map((context, i) =>
    comparableAbove(context, [indices(context.individuals.length)], models[i].comparedOn.floor),
  );
  const genes = keepUnless('gene', catalog.genes.ids, removals, (gene) =>
    tests.every((isComparable) => isComparable(gene))
      ? undefined
      : 'too faint in one of the two contexts to be compared',
  );
  requireGenes(genes, `in both ${a} and ${b}`);
  const inCohort = pick(mean.individuals, kept.samples);
  const paired = indicesWhere(inCohort.length, (i) => positionIn(individuals, inCohort[i]) >= 0);
  const groups = chunks(genes, genesInAUnit(2, inCohort.length));
  const parts = await gather(run, deriveTask, {
    stage: 'Subtracting the contexts',
    shared: { ...derivingFor(cohort, models), paired },
    count: groups.length,
    unit: (index) => readContextGenes(cohort, groups[index], leads),
  });
  return {
    name: `${a} − ${b}`,
    individuals,
    genes: genes.map((gene) => inBoth[gene]),
    values: stackRows(parts),
    contexts,
    comparison: { scale: models[0].comparedOn, isStandardised, faintGenes: inBoth.length - genes.length },
  };
}

async function prepareExpression(joined: Dataset, settings: StudySettings, shelf: Shelf, run: Runner): Promise<Kept> {
  const [chosen, preparing] = [contextsChosen(joined, settings), { joined, settings, shelf, run }];
  if (chosen.length === 0) return prepare(joined, settings, shelf);
  refuseUnknownNames(joined, settings);
  if (chosen.length === 1) {
    return prepareSet(preparing, { name: contextAt(joined, chosen[0]).name, context: chosen[0] });
  }

  const isOfAll = settings.in === ALL_CONTEXTS;
  // A derived set has expression PCs of its own, so that trans can be judged without them.
  const { contexts, removals, warnings } = keepContexts(
    joined,
    chosen,
    isOfAll ? settings : { ...settings, expressionPcs: 0 },
  );
  if (isOfAll || settings.minus !== null) refuseUnlikeScales(joined, contexts);
  const genes = union(contexts.map((context) => coverageOf(joined, context).genes));
  requireGenes(genes, 'in any context');
  const set =
    settings.minus === null
      ? await meanOf(preparing, isOfAll ? ALL_CONTEXTS : MEAN, contexts, genes)
      : await differenceOf(preparing, contexts, removals);
  const kept = await prepareSet(preparing, set);
  // The covariates of the individuals have been judged in each context already.
  const further = kept.removals.filter(({ what }) => what !== 'covariate');
  return { ...kept, removals: [...removals, ...further], warnings: [...warnings, ...kept.warnings] };
}

/** As `prepare`, for any dataset: it is of the phenotype set that the settings choose, or of the traits if there is no other. */
export async function prepareStudy(joined: Dataset, settings: StudySettings, shelf: Shelf, run: Runner): Promise<Kept> {
  const hasOnlyTraits = joined.catalog.genes.ids.length === 0 && settings.in === null && settings.minus === null;
  if (isOfTraits(settings) || hasOnlyTraits) return keepTraits(joined, settings, shelf);
  const kept = await prepareExpression(joined, settings, shelf, run);
  return settings.in === ALL_CONTEXTS ? kept : withTraits(joined, kept, settings, shelf);
}
