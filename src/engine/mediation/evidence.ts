// What one gene m says of the effect of a locus X on a target y. Every regression among the three follows from the sums of
// squares and products that the covariates leave, in the individuals that have both y and m.
import { absorb, COLLINEAR, projectOut, type Basis } from '../../numerics/algebra/basis';
import { dot, fillWithMean } from '../../numerics/algebra/vectors';
import { scratchCopy } from '../../numerics/arrays/scratch';
import { FEWEST_SAMPLES } from '../../study/load/filters';
import { gapsIn, indicatorsOf, NO_GAPS } from '../association/expression-gaps';
import { LeastSquares, type NullFit, type NullModel } from '../association/null-model';

/**
 * `lod` and `lodGiven` are the locus's for the target, without the gene as a covariate and with it. `r` is the partial
 * correlation of the gene and the target. The last three are each model's BIC, less that of the model with all three links.
 */
export const EVIDENCE_FIELDS = ['lod', 'lodGiven', 'eqtlLod', 'r', 'causal', 'reactive', 'independent'] as const;
export type Evidence = Record<(typeof EVIDENCE_FIELDS)[number], number>;

const FEWEST_DEGREES_OF_FREEDOM = 3;

/** The whitened target and locus, in some of the samples. `held` are the directions that leave the others out. */
interface Frame {
  samples: number;
  df: number;
  held: Basis;
  y: Float64Array;
  /** Orthonormal. */
  x: Basis;
  yy: number;
  xy: number[];
}

/** A gene's whitened sum of squares, and a vector that has its products with whitened ones. */
interface Adjusted {
  vector: Float64Array;
  squares: number;
}

function frameOf(rest: Pick<Frame, 'samples' | 'df' | 'held' | 'y'>, columns: Float64Array[]): Frame {
  const x: Basis = [];
  for (const column of columns) absorb(x, column);
  return { ...rest, x, yy: dot(rest.y, rest.y), xy: x.map((direction) => dot(direction, rest.y)) };
}

/** Leaves out some samples, by giving each a covariate of its own. `indicators` are those covariates, whitened. */
function without(frame: Frame, indicators: Float64Array[]): Frame {
  const held = [...frame.held];
  for (const indicator of indicators) absorb(held, scratchCopy(indicator));
  const added = held.slice(frame.held.length);
  function lessAdded(column: Float64Array): Float64Array {
    const left = scratchCopy(column);
    projectOut(added, left);
    return dot(left, left) > COLLINEAR * dot(column, column) ? left : left.fill(0);
  }
  const [samples, df] = [frame.samples - indicators.length, frame.df - added.length];
  return frameOf({ samples, df, held, y: lessAdded(frame.y) }, frame.x.map(lessAdded));
}

/** Undefined where too little is left to compare the models, as when the gene is the target itself. */
function evidenceIn(
  { samples: n, df, held, y, x, yy, xy }: Frame,
  { vector: m, squares }: Adjusted,
): Evidence | undefined {
  let mm = squares;
  for (const direction of held) mm -= dot(direction, m) ** 2;
  if (!(mm > COLLINEAR * squares)) return undefined;
  const [ym, k] = [dot(y, m), x.length];
  let [yyGivenX, mmGivenX, ymGivenX] = [yy, mm, ym];
  for (let j = 0; j < k; j++) {
    const xm = dot(x[j], m);
    yyGivenX -= xy[j] * xy[j];
    mmGivenX -= xm * xm;
    ymGivenX -= xy[j] * xm;
  }
  const determinantGivenX = yyGivenX * mmGivenX - ymGivenX * ymGivenX;
  const isTestable = k > 0 && n >= FEWEST_SAMPLES && df - k - 1 >= FEWEST_DEGREES_OF_FREEDOM;
  if (!isTestable || !(determinantGivenX > COLLINEAR * yy * mm)) return undefined;
  // Each is a likelihood-ratio statistic: for X on y, on m, and on the two together.
  const [onY, onM] = [n * Math.log(yy / yyGivenX), n * Math.log(mm / mmGivenX)];
  const onBoth = n * Math.log((yy * mm - ym * ym) / determinantGivenX);
  const [asLod, penalty] = [1 / (2 * Math.LN10), Math.log(n)];
  return {
    lod: asLod * onY,
    lodGiven: asLod * Math.max(0, onBoth - onM),
    eqtlLod: asLod * onM,
    r: ym / Math.sqrt(yy * mm),
    causal: onBoth - onM - k * penalty,
    reactive: onBoth - onY - k * penalty,
    independent: n * Math.log((yyGivenX * mmGivenX) / determinantGivenX) - penalty,
  };
}

/** A gene, with its mean in its gaps. It is adjusted once for all the targets that have the same heritability. */
export interface Mediator {
  values: Float64Array;
  gaps: Int32Array;
  adjusted: Adjusted[];
}

/** Takes over `values`, which are NaN where missing. */
export function mediatorFrom(values: Float64Array): Mediator {
  const gaps = gapsIn(values);
  if (gaps.length > 0) fillWithMean(values);
  return { values, gaps, adjusted: [] };
}

/** Past so many gaps, least squares leaves them out sooner by fitting the covariates again. A mixed model cannot. */
function isWorthRefitting({ basis }: NullModel, gaps: Int32Array): boolean {
  return basis !== undefined && gaps.length > 2 * basis.length;
}

/** Under a mixed model, the target, the locus and every gene are whitened by the target's heritability. */
export class TargetAtLocus {
  private readonly model: NullModel;
  private readonly target: Float64Array;
  private readonly columns: Float64Array[];
  private readonly fitted: NullFit;
  private readonly frame: Frame;
  /** Whether the covariates were fitted again, without the samples that lack the target. */
  private readonly isNarrowed: boolean;
  private readonly indicators: Float64Array[] = [];

  /** `target` is NaN where missing. `columns` encode the locus, and have no gaps. */
  constructor(model: NullModel, target: Float64Array, columns: Float64Array[]) {
    [this.model, this.target, this.columns] = [model, target, columns];
    const gaps = gapsIn(target);
    this.isNarrowed = isWorthRefitting(model, gaps);
    const filled = scratchCopy(target);
    if (!this.isNarrowed) fillWithMean(filled);
    const { residuals: y, df } = (this.fitted = model.fit(filled));
    const whole = frameOf(
      { samples: this.isNarrowed ? y.length : target.length, df, held: [], y },
      columns.map((column) => this.fitted.whiten(column)),
    );
    this.frame = gaps.length > 0 && !this.isNarrowed ? without(whole, this.indicatorsOf(gaps)) : whole;
  }

  /** In all the individuals that have the target. */
  get lod(): number {
    const { samples, yy, xy } = this.frame;
    return (-samples / 2) * Math.log10(1 - xy.reduce((sum, along) => sum + along * along, 0) / yy);
  }

  get samples(): number {
    return this.frame.samples;
  }

  evidenceOn(mediator: Mediator): Evidence | undefined {
    const { model, target, fitted } = this;
    const gaps = mediator.gaps.length > 0 ? mediator.gaps.filter((sample) => !Number.isNaN(target[sample])) : NO_GAPS;
    if (isWorthRefitting(model, gaps)) {
      const narrowed = scratchCopy(target);
      for (const sample of gaps) narrowed[sample] = NaN;
      return new TargetAtLocus(model, narrowed, this.columns).evidenceOn(mediator);
    }
    const adjusted = this.isNarrowed
      ? this.adjust(mediator)
      : (mediator.adjusted[fitted.heritability] ??= this.adjust(mediator));
    return evidenceIn(gaps.length > 0 ? without(this.frame, this.indicatorsOf(gaps)) : this.frame, adjusted);
  }

  private adjust({ values }: Mediator): Adjusted {
    if (this.isNarrowed || !(this.model instanceof LeastSquares)) {
      const vector = this.fitted.whiten(values);
      return { vector, squares: dot(vector, vector) };
    }
    // Residuals are orthogonal to the covariates, so their products with a gene are the same whether or not it is adjusted.
    return { vector: values, squares: this.model.squaresLeft(values) };
  }

  private indicatorsOf(gaps: Int32Array): Float64Array[] {
    return Array.from(
      gaps,
      (sample) =>
        (this.indicators[sample] ??= this.fitted.whiten(indicatorsOf(Int32Array.of(sample), this.target.length)[0])),
    );
  }
}
