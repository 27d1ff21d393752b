import { rowOf } from '../../numerics/vectors';
import { Workspace } from '../../numerics/workspace';
import { type Cohort, readExpression, readGenotypes } from '../../study/cohort';
import type { LassoSettings } from '../../analyses/lasso/settings';
import { type CrossValidation, type Ensemble, LassoSolver } from './solver';

/** A gene's fits, standardised. `deviation` turns λ and the weights back into the gene's own units. */
export interface GeneFit extends Ensemble {
  deviation: number;
  lambda: number;
  validation: CrossValidation | undefined;
}

export function solverFor(workspace: Workspace, cohort: Cohort, variants: ArrayLike<number>): LassoSolver {
  const read = (i: number, out: Float64Array): unknown => readGenotypes(cohort, variants[i], out);
  return new LassoSolver(workspace, variants.length, read, cohort.adjustment.basis);
}

/** Steps 1 and 2 of the method: choose λ, then fit M times. Undefined if the gene has no model. */
export function fitGene(
  solver: LassoSolver,
  expression: Float64Array,
  geneId: string,
  settings: LassoSettings,
): GeneFit | undefined {
  const deviation = solver.setGene(expression);
  if (deviation === 0) return undefined;
  const validation = settings.lambda === null ? solver.crossValidate([settings.seed, 'folds', geneId]) : undefined;
  const lambda = validation ? validation.lambdas[validation.best] : (settings.lambda ?? 0) / deviation;
  if (!solver.hasModelAt(lambda)) return undefined;
  const ensemble = solver.fitEnsemble(lambda, settings.tolerance, settings.models, [settings.seed, 'starts', geneId]);
  return { ...ensemble, deviation, lambda, validation };
}

/** A gene's fits in the input's units, for figures. */
export interface GeneDetail {
  lambda: number;
  validation: CrossValidation;
  /** The variants that ever have a weight, each with its weight in every fit. */
  trajectories: { variant: number; weights: Float64Array }[];
}

/** Makes one gene's fits again from its seed. `cohort` holds that gene alone, and the `variants` in its scope. */
export function geneDetail(
  cohort: Cohort,
  variants: Int32Array,
  geneId: string,
  settings: LassoSettings,
): GeneDetail | undefined {
  const solver = solverFor(new Workspace(), cohort, Int32Array.from(variants.keys()));
  const fit = fitGene(solver, readExpression(cohort, 0), geneId, settings);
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
