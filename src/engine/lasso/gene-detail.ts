import type { Task } from '../../base/work';
import { rowOf } from '../../numerics/vectors';
import { WORKSPACES, type Workspace } from '../../numerics/workspace';
import { buffersOf, readBlock, type Block } from '../../study/block';
import { readExpression } from '../../study/expression/read';
import { ScopeMap } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { gather, type Runner } from '../runner';
import { fitGene, solverFor } from './gene-fit';
import type { FitSettings } from './settings';
import type { CrossValidation } from './solver';

/** A gene's fits in the input's units, for figures. */
export interface GeneDetail {
  lambda: number;
  validation: CrossValidation;
  /** The variants that ever have a weight, each with its weight in every fit. */
  trajectories: { variant: number; weights: Float64Array }[];
}

/** `block` holds the gene alone, and the `variants` in its scope. */
interface DetailUnit {
  block: Block;
  variants: Int32Array;
  geneId: string;
}

function geneDetail(
  { block, variants, geneId }: DetailUnit,
  settings: FitSettings,
  workspace: Workspace,
): GeneDetail | undefined {
  const solver = solverFor(workspace, block, Int32Array.from(variants.keys()));
  const fit = fitGene(solver, readExpression(block, 0), geneId, settings);
  if (!fit) return undefined;
  const { deviation } = fit;
  const curve = fit.validation ?? solver.crossValidate([settings.seed, 'folds', geneId]);
  return {
    lambda: fit.lambda * deviation,
    validation: {
      best: curve.best,
      lambdas: curve.lambdas.map((lambda) => lambda * deviation),
      errors: curve.errors.map((error) => error * deviation ** 2),
      standardErrors: curve.standardErrors.map((error) => error * deviation ** 2),
    },
    trajectories: Array.from(variants, (variant, i) => ({
      variant,
      weights: rowOf(fit.weights, i, settings.models).map(
        (weight) => weight && (weight * deviation) / solver.scales[i],
      ),
    })).filter(({ weights }) => weights.some(Boolean)),
  };
}

export const geneDetailTask: Task<FitSettings, DetailUnit, GeneDetail | undefined> = {
  name: 'gene-detail',
  unitBuffers: ({ block }) => buffersOf(block),
  open(settings, borrow) {
    const workspace = borrow(WORKSPACES);
    return (unit) => geneDetail(unit, settings, workspace);
  },
};

/** Makes one gene's fits again from the seed. Undefined for a gene with no model. */
export async function refitGene(
  { catalog, cohort }: Subject,
  gene: number,
  scope: Scope,
  settings: FitSettings,
  run: Runner,
): Promise<GeneDetail | undefined> {
  const variants = new ScopeMap(catalog, scope).variantsOf(gene);
  const [detail] = await gather(run, geneDetailTask, {
    stage: 'Fitting one gene',
    shared: settings,
    count: 1,
    unit: async () => ({ block: await readBlock(cohort, variants, [gene]), variants, geneId: catalog.genes.ids[gene] }),
  });
  return detail;
}
