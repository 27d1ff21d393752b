// The phenotypes that are derived from a gene's contexts. Each has a value for every individual, NaN where it has none.
import { COLLINEAR, type Basis } from '../../numerics/algebra/basis';
import { centre, dot, observedMean } from '../../numerics/algebra/vectors';
import { indices, indicesWhere } from '../../numerics/arrays/indices';
import { sliceView, type MatrixView } from '../../numerics/matrices/matrix-view';
import type { Workspace } from '../../numerics/wasm/workspace';
import { fillCalls } from '../../study/block';
import type { Cohort, MeasuredScale } from '../../study/cohort';
import { hasGene, type ContextCohort } from '../../study/contexts/context';
import { comparableAbove } from '../../study/covariates/comparable';
import { within } from '../../study/covariates/contrast';
import { onContrastScale, type ContrastScale } from '../../study/expression/pseudocount';
import { readMeasured, readTransformed } from '../../study/expression/read';
import { fillGaps, gapsIn } from '../association/expression-gaps';
import { LeastSquares } from '../association/null-model';

/** All that a thread needs of a context, other than its expression. */
export interface ContextModel {
  individuals: Int32Array;
  basis: Basis;
  scale: MeasuredScale;
  /** The scale on which it is compared with the others. */
  comparedOn: ContrastScale;
  areCounts: boolean;
}

export interface Deriving extends Pick<Cohort, 'transform'> {
  contexts: ContextModel[];
  /** How many individuals the contexts have between them. */
  individuals: number;
}

/** Some genes, numbered from 0. */
export interface ContextGenes {
  /** By context. */
  expression: MatrixView[];
  /** By gene: the genotypes of the lead variant of its mean, if it has one. */
  leads: (Float64Array | undefined)[];
}

/** By gene; undefined for one that has no such phenotype. */
export type GeneValues = (Float64Array | undefined)[];

/** A compact copy of these genes' rows. Those that the context lacks are still −1. */
export function sliceContext(context: ContextCohort, genes: ArrayLike<number>): MatrixView {
  const present = indicesWhere(genes.length, (i) => hasGene(context, genes[i]));
  const rows = new Int32Array(genes.length).fill(-1);
  present.forEach((i, row) => (rows[i] = row));
  return {
    ...sliceView(
      context.expression,
      present.map((i) => genes[i]),
    ),
    rows,
  };
}

export function buffersOfGenes({ expression }: ContextGenes): ArrayBufferLike[] {
  return expression.map(({ values }) => values.bytes.buffer);
}

/** A context's values, among those of all the individuals. */
export function spread(values: Float64Array, individuals: Int32Array, count: number): Float64Array {
  const all = new Float64Array(count).fill(NaN);
  for (let i = 0; i < individuals.length; i++) all[individuals[i]] = values[i];
  return all;
}

/** Leaves in `values` what the covariates do not explain, which is 0 at the gaps, and returns its sum of squares. */
function residualise(model: LeastSquares, values: Float64Array, gaps: Int32Array): number {
  fillGaps(values, gaps, model.basis);
  return model.residualise(values);
}

/** Transformed and adjusted, with a variance of 1. */
function standardised(model: LeastSquares, values: Float64Array): Float64Array | undefined {
  const gaps = gapsIn(values);
  const deviation = Math.sqrt(residualise(model, values, gaps) / (values.length - gaps.length));
  if (!(deviation > 0)) return undefined;
  for (let i = 0; i < values.length; i++) values[i] /= deviation;
  for (const gap of gaps) values[gap] = NaN;
  return values;
}

/**
 * y − Cγ, with y's own mean, where γ is fitted in y = Cγ + βx + e and x is the lead. Without x, the residuals would keep only
 * (n − k)/n of its slope, so a shared eQTL would seem weaker in the context that has more covariates. Changes `values`.
 */
function lessCovariates(model: LeastSquares, values: Float64Array, lead?: Float64Array): Float64Array {
  if (model.basis.length === 1) return values;
  const [gaps, mean] = [gapsIn(values), observedMean(values)];
  residualise(model, values, gaps);
  if (lead) {
    centre(fillCalls(lead));
    const adjusted = lead.slice();
    const squares = residualise(model, adjusted, gaps);
    const slope = squares > COLLINEAR * dot(lead, lead) ? dot(adjusted, values) / squares : 0;
    for (let i = 0; i < values.length; i++) values[i] += slope * (lead[i] - adjusted[i]);
  }
  for (let i = 0; i < values.length; i++) values[i] += mean;
  for (const gap of gaps) values[gap] = NaN;
  return values;
}

/** Each context's genes, standardised. */
export function* standardisedContexts(
  { contexts, individuals, transform }: Deriving,
  { expression }: ContextGenes,
  workspace: Workspace,
): Generator<GeneValues> {
  for (const [number, context] of contexts.entries()) {
    const [model, from] = [new LeastSquares(context.basis, workspace), { expression: expression[number], transform }];
    yield Array.from(from.expression.rows, (row, gene) => {
      const values = row >= 0 ? standardised(model, readTransformed(from, gene)) : undefined;
      return values && spread(values, context.individuals, individuals);
    });
  }
}

/** Each context's genes on the scale of the comparison, less its covariates. A gene that is too faint there has no values. */
export function comparableContexts(
  { contexts, individuals }: Deriving,
  { expression, leads }: ContextGenes,
  workspace: Workspace,
): GeneValues[] {
  return contexts.map(({ basis, scale, comparedOn, areCounts, individuals: own }, number) => {
    const [model, from] = [new LeastSquares(basis, workspace), { expression: expression[number], scale }];
    const isComparable = comparableAbove(from, [indices(own.length)], comparedOn.floor, areCounts);
    return leads.map((lead, gene) => {
      if (!hasGene(from, gene) || !isComparable(gene)) return undefined;
      const values = onContrastScale(readMeasured(from, gene), comparedOn);
      return spread(lessCovariates(model, values, lead && within(own, lead)), own, individuals);
    });
  });
}

/** For each gene and individual: the sum of its values over some contexts, and how many there are. */
export class Totals {
  readonly sums: Float64Array[];
  readonly counts: Float64Array[];

  constructor(contexts: Iterable<GeneValues>, genes: number, individuals: number) {
    [this.sums, this.counts] = [0, 1].map(() => Array.from({ length: genes }, () => new Float64Array(individuals)));
    for (const context of contexts) {
      context.forEach((values, gene) => {
        const [sums, counts] = [this.sums[gene], this.counts[gene]];
        for (let i = 0; values && i < individuals; i++) {
          if (Number.isNaN(values[i])) continue;
          sums[i] += values[i];
          counts[i]++;
        }
      });
    }
  }

  mean(gene: number): Float64Array {
    const [mean, counts] = [this.sums[gene].slice(), this.counts[gene]];
    for (let i = 0; i < mean.length; i++) mean[i] /= counts[i];
    return mean;
  }

  /** One of the contexts, minus the mean of each individual's others. */
  lessOthers(gene: number, values: Float64Array): Float64Array {
    const [sums, counts, contrast] = [this.sums[gene], this.counts[gene], values.slice()];
    for (let i = 0; i < values.length; i++) {
      contrast[i] -= counts[i] > 1 ? (sums[i] - values[i]) / (counts[i] - 1) : NaN;
    }
    return contrast;
  }
}

/** Each individual's mean over its standardised contexts, by gene. */
export function meansOf(deriving: Deriving, genes: ContextGenes, workspace: Workspace): Float64Array[] {
  const totals = new Totals(standardisedContexts(deriving, genes, workspace), genes.leads.length, deriving.individuals);
  return genes.leads.map((_, gene) => totals.mean(gene));
}
