import type { GeneDetail } from '../../../engine/lasso/gene-detail';
import { orientation } from '../../../engine/lasso/gene-fit';
import { rowAt } from '../../../numerics/matrices/columns';
import type { Cutoff } from '../../../plot/kit/cutoff-mark';
import type { Figure } from '../../../plot/kit/figure';
import { SERIES } from '../../../plot/kit/palette';
import { Trajectories } from '../../../plot/trajectories';
import { geneName, variantId, type Catalog } from '../../../study/genome/catalog';
import { correlationCounts, shareCounts } from '../histograms';
import type { LassoResult } from '../run';
import { cutoffCurve } from '../select';
import type { PairCutoffs } from '../settings';
import { CutoffCurves } from './cutoff-curves';
import { CutoffHistogram } from './cutoff-histogram';
import { ValidationCurve } from './validation-curve';
import { WeightScatter } from './weight-scatter';

const CORRELATION_LABEL = 'Correlation of the two weights across the fits';
const SHARE_LABEL = 'Share of the fits with a non-zero weight';

export function cutoffFigures(
  result: LassoResult,
  control: LassoResult | undefined,
  cutoffs: PairCutoffs,
  onChange?: (name: 'c1' | 'c2', value: number) => void,
): Figure[] {
  const markFor = (name: 'c1' | 'c2'): Cutoff => ({
    name,
    value: cutoffs[name],
    onChange: (value) => onChange?.(name, value),
  });
  const curves = (name: 'c1' | 'c2', xLabel: string): Figure => ({
    name: `pairs-against-${name}`,
    title: `Pairs against ${name}`,
    caption: `The count at each ${name}, with the other cutoffs held. Shuffled pairs are held to the real run’s thresholds, so the gap is what chance does not explain.`,
    draw: (size) => (
      <CutoffCurves
        size={size}
        real={cutoffCurve(result, cutoffs, name)}
        shuffled={control && cutoffCurve(control, cutoffs, name, result)}
        xLabel={xLabel}
        yLabel="Pairs"
        cutoff={markFor(name)}
      />
    ),
  });
  return [
    {
      name: 'weight-correlation',
      title: 'Weight correlation',
      caption: 'Each gene’s pairs of variants that move and pass c2.',
      hint: 'Drag the mark to set c1.',
      draw: (size) => (
        <CutoffHistogram
          size={size}
          counts={correlationCounts(result.histograms, cutoffs.c2)}
          shuffled={control && correlationCounts(control.histograms, cutoffs.c2)}
          domain={[-1, 1]}
          xLabel={CORRELATION_LABEL}
          yLabel="Pairs"
          cutoff={markFor('c1')}
          passing="below"
        />
      ),
    },
    {
      name: 'non-zero-share',
      title: 'Non-zero share',
      caption: 'Each gene’s variants that ever have a weight.',
      hint: 'Drag the mark to set c2.',
      draw: (size) => (
        <CutoffHistogram
          size={size}
          counts={shareCounts(result.histograms)}
          shuffled={control && shareCounts(control.histograms)}
          domain={[0, 1]}
          xLabel={SHARE_LABEL}
          yLabel="Variants"
          cutoff={markFor('c2')}
          passing="above"
        />
      ),
    },
    curves('c1', 'c1: maximum weight correlation'),
    curves('c2', 'c2: minimum non-zero share'),
  ];
}

/** The figures of a gene's fits, with one of its pairs marked if `row` names one. */
export function fitFigures(
  catalog: Catalog,
  result: LassoResult,
  gene: number,
  row: number | undefined,
  detail: GeneDetail,
  isFixed: boolean,
): Figure[] {
  const name = geneName(catalog, gene);
  const pair = row === undefined ? undefined : rowAt(result.pairs, row);
  const marked = (pair ? [pair.a, pair.b] : []).flatMap((variant) =>
    detail.trajectories.filter((line) => line.variant === variant),
  );
  const highlighted = marked.map(({ variant, weights }, i) => ({
    label: variantId(catalog, variant),
    colour: SERIES[i],
    weights,
  }));
  const others = detail.trajectories.filter((line) => !marked.includes(line)).map(({ weights }) => weights);
  const [a, b] = highlighted.map(({ label, weights }) => {
    const sign = orientation(weights);
    return { label: `${sign < 0 ? '−' : ''}Weight of ${label}`, weights: weights.map((weight) => sign * weight) };
  });

  const trajectories: Figure = {
    name: 'weight-trajectories',
    title: `Weights across the fits of ${name}`,
    caption:
      'Each fit starts somewhere else and ends about equally good. Alternatives take turns: one grows as the other shrinks.',
    draw: (size) => <Trajectories size={size} highlighted={highlighted} others={others} />,
  };
  const scatter: Figure | undefined = pair && {
    name: 'weight-scatter',
    title: `One weight against the other, for ${name}`,
    caption:
      'Each dot is a fit, and the line is their regression. A weight that is negative on average is turned over (−).',
    draw: (size) => <WeightScatter size={size} a={a} b={b} weightR={pair.weightR} genotypeR={pair.genotypeR} />,
  };
  const validation: Figure = {
    name: 'cross-validation',
    title: `Cross-validation for ${name}`,
    caption:
      'Five folds. At the right-hand end every weight is zero; the deeper the dip, the more the variants predict.',
    draw: (size) => (
      <ValidationCurve size={size} validation={detail.validation} lambda={detail.lambda} isFixed={isFixed} />
    ),
  };
  return scatter ? [trajectories, scatter, validation] : [trajectories, validation];
}
