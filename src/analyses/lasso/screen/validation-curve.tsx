import { extent, scaleLog } from 'd3';
import type { ReactElement } from 'react';
import type { CrossValidation } from '../../../engine/lasso/solver';
import type { Size } from '../../../plot/kit/figure';
import { usePalette } from '../../../plot/kit/palette';
import { Plot, dotsPath, frameOf, pathThrough, scaleOver, verticalAxis } from '../../../plot/kit/plot';
import { brief } from '../../../plot/kit/text';

interface Props {
  size: Size;
  validation: CrossValidation;
  lambda: number;
  isFixed: boolean;
}

export function ValidationCurve({
  size,
  validation: { lambdas, errors, standardErrors },
  lambda,
  isFixed,
}: Props): ReactElement {
  const palette = usePalette();
  const frame = frameOf(size, [
    { label: 'Held-out error', colour: 'blue' },
    { label: '± 1 SE', colour: 'paleBlue', mark: 'box' },
    { label: `${isFixed ? 'Fixed' : 'Chosen'} λ = ${brief(lambda)}`, colour: 'ink', dash: '4 3' },
  ]);
  const [least, most] = extent([lambda, ...lambdas]) as [number, number];
  const x = scaleLog([least / 1.1, most * 1.1], [frame.left, frame.right]);
  const [upper, lower] = [1, -1].map((side) => errors.map((error, k) => error + side * standardErrors[k]));
  const y = scaleOver([...upper, ...lower], [frame.bottom, frame.top]);
  const along = (values: number[]): [number, number][] => values.map((value, k) => [x(lambdas[k]), y(value)]);
  const leading = most / least > 100 ? /^1/ : /^[125]/;
  const ticks = x
    .ticks()
    .filter((value) => leading.test(value.toExponential()))
    .map((value) => ({ at: x(value), text: brief(value) }));
  return (
    <Plot frame={frame} x={{ label: 'λ (log scale)', ticks }} y={verticalAxis(y, 'Mean squared error')}>
      <path
        d={pathThrough([...along(upper), ...along(lower).toReversed()])}
        fill={palette.paleBlue}
        fillOpacity={0.7}
      />
      <path d={pathThrough(along(errors))} fill="none" stroke={palette.blue} strokeWidth={1.5} />
      {lambdas.length <= 30 && <path d={dotsPath(along(errors), 2)} fill={palette.blue} />}
      <line x1={x(lambda)} x2={x(lambda)} y1={frame.top} y2={frame.bottom} stroke={palette.ink} strokeDasharray="4 3" />
    </Plot>
  );
}
