import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { hitRows, LEAST_LOD } from '../../../engine/association/settle';
import { lodOf, type TestField } from '../../../engine/association/task';
import type { Columns } from '../../../numerics/columns';
import { indicesWhere } from '../../../numerics/indices';
import { GenomePlot } from '../../../plot/genome-plot';
import type { Figure, Size } from '../../../plot/kit/figure';
import type { LegendItem } from '../../../plot/kit/legend';
import { usePalette } from '../../../plot/kit/palette';
import { axisOf, dotsPath, frameOf, pathThrough, Plot, verticalAxis } from '../../../plot/kit/plot';
import { LOG_P_LABEL } from '../../../plot/kit/text';
import { geneName, type Catalog } from '../../../study/genome/catalog';
import { quantilePoints } from '../quantiles';
import type { ScanResult } from '../run';

type Points = [number, number][];

function QuantilePlot({ size, real, shuffled }: { size: Size; real: Points; shuffled?: Points }): ReactElement {
  const palette = usePalette();
  const control: LegendItem[] = shuffled ? [{ label: 'Shuffled samples', colour: 'gold', mark: 'dot' }] : [];
  const frame = frameOf(size, [
    { label: 'Tests', colour: 'blue', mark: 'dot' },
    ...control,
    { label: 'Chance', colour: 'muted', dash: '4 3' },
  ]);
  const [expected, observed] = real[0] ?? [1, 1];
  const x = scaleLinear([0, 1.03 * expected], [frame.left, frame.right]);
  const y = scaleLinear([0, 1.03 * Math.max(expected, observed, shuffled?.[0]?.[1] ?? 0)], [frame.bottom, frame.top]);
  const placed = (points: Points): Points => points.map(([a, b]) => [x(a), y(b)]);
  return (
    <Plot frame={frame} x={axisOf(x, `Expected ${LOG_P_LABEL}`)} y={verticalAxis(y, `Observed ${LOG_P_LABEL}`)}>
      {shuffled && <path d={dotsPath(placed(shuffled), 2)} fill={palette.gold} />}
      <path d={dotsPath(placed(real), 2)} fill={palette.blue} />
      <path
        d={pathThrough(
          placed([
            [0, 0],
            [expected, expected],
          ]),
        )}
        stroke={palette.muted}
        strokeDasharray="4 3"
      />
    </Plot>
  );
}

export function quantileFigure(result: ScanResult, control?: ScanResult): Figure {
  const [real, shuffled] = [quantilePoints(result), control && quantilePoints(control)];
  return {
    name: 'qq-plot',
    title: 'QQ plot of all tests',
    caption:
      'Real effects lift the tail. If the shuffled samples leave the line too, or the whole curve does, the tests are inflated: try the rank-normal transform, or more covariates.',
    height: 300,
    draw: (size) => <QuantilePlot size={size} real={real} shuffled={shuffled} />,
  };
}

/** A Manhattan plot or, for the LOD model, a LOD plot. */
export function profileFigure(
  catalog: Catalog,
  result: ScanResult,
  fdr: number,
  gene: number,
  tests: Columns<TestField>,
  variant?: number,
  onPick?: (variant: number) => void,
): Figure {
  const isLod = result.model === 'lod';
  const values = isLod ? tests.rSquared.map((rSquared, row) => lodOf(rSquared, tests.samples[row])) : tests.logP;
  const weakestHit: number | undefined = result.tests.logP[hitRows(result, fdr).length - 1];
  const threshold = isLod ? LEAST_LOD : weakestHit;
  // The profile is computed afresh, so the weakest hit may differ from itself by rounding.
  const passes = (row: number): boolean => values[row] >= threshold - 1e-9;
  const selected = tests.variant.indexOf(variant ?? -1);
  return {
    name: 'gene-profile',
    title: `${isLod ? 'LOD' : 'Manhattan'} plot of ${geneName(catalog, gene)}`,
    caption: 'A dot for each variant tested against this gene.',
    draw: (size) => (
      <GenomePlot
        size={size}
        catalog={catalog}
        variants={tests.variant}
        values={values}
        series={[
          { label: isLod ? `LOD ≥ ${LEAST_LOD}` : 'Hit', colour: 'blue', rows: indicesWhere(values.length, passes) },
          {
            label: isLod ? 'Lower' : 'Not a hit',
            colour: 'muted',
            rows: indicesWhere(values.length, (row) => !passes(row)),
          },
        ]}
        domain={[0, 1.06 * values.reduce((a, b) => Math.max(a, b), threshold ?? 1)]}
        yLabel={isLod ? 'LOD' : LOG_P_LABEL}
        cutoff={
          threshold === undefined ? undefined : { value: threshold, label: isLod ? `LOD ${LEAST_LOD}` : `q ≤ ${fdr}` }
        }
        selected={selected < 0 ? undefined : selected}
        onPick={onPick && ((row) => onPick(tests.variant[row]))}
      />
    ),
  };
}
