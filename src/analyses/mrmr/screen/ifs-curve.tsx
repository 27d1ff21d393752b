import { extent, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { BAND_SHUFFLES, type VariantDetail } from '../detail';
import { counted } from '../../../base/words';
import { Level } from '../../../plot/kit/dots';
import type { Size } from '../../../plot/kit/figure';
import type { LegendItem } from '../../../plot/kit/legend';
import { usePalette } from '../../../plot/kit/palette';
import { dotsPath, frameOf, pathThrough, Plot, verticalAxis, wholeAxis } from '../../../plot/kit/plot';
import { fixed } from '../../../plot/kit/text';

interface Props {
  size: Size;
  accuracies: Float64Array;
  chosen: number;
  baseline: number;
  detail?: VariantDetail;
}

/** The mRMR paper's IFS curve, with what guessing and shuffling give. */
export function IfsCurve({ size, accuracies, chosen, baseline, detail }: Props): ReactElement {
  const palette = usePalette();
  const extras: LegendItem[] = detail
    ? [
        { label: 'MaxRel', colour: 'green' },
        { label: `Range of ${BAND_SHUFFLES} shuffles`, colour: 'paleOrange', mark: 'box' },
      ]
    : [];
  const frame = frameOf(size, [
    { label: 'Accuracy', colour: 'blue' },
    { label: `Peak: ${fixed(accuracies[chosen - 1])} with ${counted(chosen, 'gene')}`, colour: 'ink', mark: 'dot' },
    ...extras,
    { label: `Commonest class: ${fixed(baseline)}`, colour: 'muted', dash: '4 3' },
  ]);
  const band = Array.from(accuracies, (_, step) => extent(detail?.shuffled ?? [], (curve) => curve[step]));
  const [lower, upper] = [0, 1].map((end) => band.flatMap((range) => range[end] ?? []));
  const x = scaleLinear([0, accuracies.length + 0.5], [frame.left, frame.right]);
  const y = scaleLinear(
    [Math.min(baseline, ...accuracies, ...lower, ...(detail?.maxRel ?? [])) - 0.02, 1],
    [frame.bottom, frame.top],
  );
  const along = (values: ArrayLike<number>): [number, number][] =>
    Array.from(values, (value, step) => [x(step + 1), y(value)]);
  return (
    <Plot frame={frame} x={wholeAxis(x, 'Genes used')} y={verticalAxis(y, 'Leave-one-out accuracy')}>
      {detail && (
        <path
          d={`${pathThrough([...along(upper), ...along(lower).toReversed()])}Z`}
          fill={palette.paleOrange}
          stroke={palette.paleOrange}
        />
      )}
      <Level frame={frame} y={y(baseline)} colour="muted" />
      {detail && <path d={pathThrough(along(detail.maxRel))} fill="none" stroke={palette.green} strokeWidth={1.2} />}
      <path d={pathThrough(along(accuracies))} fill="none" stroke={palette.blue} strokeWidth={2} />
      <path d={dotsPath([along(accuracies)[chosen - 1]], 4)} fill={palette.ink} />
    </Plot>
  );
}
