import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { lodOf, type TestField } from '../../../engine/association/tests';
import type { EGenes } from '../../../engine/egenes/egenes';
import { testThresholds } from '../../../engine/egenes/thresholds';
import type { Columns } from '../../../numerics/matrices/columns';
import { Tail } from '../../../numerics/statistics/distributions';
import { toLog } from '../../../numerics/statistics/false-discovery';
import { indicesWhere, pick, positionIn } from '../../../numerics/arrays/indices';
import { largestFirst } from '../../../numerics/arrays/order';
import { GenomePlot } from '../../../plot/genome-plot';
import type { Figure, Size } from '../../../plot/kit/figure';
import type { LegendItem } from '../../../plot/kit/legend';
import { usePalette } from '../../../plot/kit/palette';
import { axisOf, dotsPath, frameOf, pathThrough, Plot, verticalAxis } from '../../../plot/kit/plot';
import { fixed, LOG_P_LABEL } from '../../../plot/kit/text';
import { hasProbabilities } from '../../../study/cross/describe';
import { geneName, hasPositions, locationOf, type Catalog } from '../../../study/genome/catalog';
import { genePoints, quantilePoints } from '../quantiles';
import { supportedRows, type ScanResult } from '../run';

type Points = [number, number][];

function QuantilePlot({
  size,
  real,
  shuffled,
  label,
}: {
  size: Size;
  real: Points;
  shuffled?: Points;
  label: string;
}): ReactElement {
  const palette = usePalette();
  const control: LegendItem[] = shuffled ? [{ label: 'Shuffled samples', colour: 'gold', mark: 'dot' }] : [];
  const frame = frameOf(size, [
    { label, colour: 'blue', mark: 'dot' },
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
      'Real effects lift the tail, and LD repeats each of them many times. If the shuffled samples leave the line too, the p-values are inflated, and the rank-normal transform should help.',
    height: 300,
    draw: (size) => <QuantilePlot size={size} real={real} shuffled={shuffled} label="Tests" />,
  };
}

export function geneQuantileFigure(eGenes: EGenes, control?: EGenes | null): Figure {
  const [real, shuffled] = [genePoints(eGenes), control ? genePoints(control) : undefined];
  return {
    name: 'gene-qq-plot',
    title: 'QQ plot of the genes',
    caption:
      'Each gene’s p, which allows for all the variants that it was tested against. The shuffled samples should follow the line.',
    height: 300,
    draw: (size) => <QuantilePlot size={size} real={real} shuffled={shuffled} label="Genes" />,
  };
}

/** A Manhattan plot or, for the LOD model, a LOD plot. Between a cross's markers it is a LOD curve. */
export function profileFigure(
  catalog: Catalog,
  result: ScanResult,
  fdr: number,
  gene: number,
  tests: Columns<TestField>,
  variant?: number,
  onPick?: (variant: number) => void,
): Figure {
  const isCurve = hasProbabilities(catalog) && hasPositions(catalog.variants);
  const isLod = result.model === 'lod' || hasProbabilities(catalog);
  const values = isLod ? tests.rSquared.map((rSquared, row) => lodOf(rSquared, tests.samples[row])) : tests.logP;
  const { eGenes, tests: kept } = result;
  const supported = new Set(
    pick(
      kept.variant,
      supportedRows(result, fdr).filter((row) => kept.gene[row] === gene),
    ),
  );
  const thresholds = eGenes && testThresholds(eGenes, fdr, positionIn(eGenes.genes.gene, gene));
  const leastKept = result.isCut ? toLog(result.keptUpTo) : 0;
  // A test that was too weak to keep is judged by its own p.
  const passes = (row: number): boolean =>
    thresholds && tests.logP[row] < leastKept
      ? tests.logP[row] >= thresholds[locationOf(catalog, tests.variant[row], gene) === 'cis' ? 'cis' : 'trans']
      : supported.has(tests.variant[row]);
  const strongest = largestFirst(tests.logP)[0];
  // A threshold is a p. As a LOD it depends on the degrees of freedom, and takes those of the strongest test.
  const onAxis = (logP: number): number =>
    isLod
      ? lodOf(new Tail(tests.df1[strongest], tests.df2[strongest]).rSquaredBelow(logP), tests.samples[strongest])
      : logP;
  const threshold = thresholds && values.length > 0 ? onAxis(thresholds.trans) : undefined;
  const inCis =
    thresholds && thresholds.cis < thresholds.trans
      ? ` In cis the threshold is ${fixed(onAxis(thresholds.cis), 1)}.`
      : '';
  const selected = tests.variant.indexOf(variant ?? -1);
  return {
    name: 'gene-profile',
    title: `${isLod ? 'LOD' : 'Manhattan'} plot of ${geneName(catalog, gene)}`,
    caption: `${isCurve ? 'The curve is this gene’s LOD at and between the markers' : 'Each dot is a variant that was tested against this gene'}, and a ring marks the selected ${isCurve ? 'position' : 'one'}.${inCis}`,
    draw: (size) => (
      <GenomePlot
        size={size}
        catalog={catalog}
        variants={tests.variant}
        values={values}
        isCurve={isCurve}
        isClose={result.scope !== 'all'}
        series={[
          { label: 'Significant', colour: 'blue', rows: indicesWhere(values.length, passes) },
          { label: 'Not significant', colour: 'muted', rows: indicesWhere(values.length, (row) => !passes(row)) },
        ]}
        domain={[0, 1.06 * values.reduce((a, b) => Math.max(a, b), threshold ?? 1)]}
        yLabel={isLod ? 'LOD' : LOG_P_LABEL}
        cutoff={
          threshold === undefined
            ? undefined
            : {
                value: threshold,
                label: inCis
                  ? `Threshold ${fixed(threshold, 1)} in trans, ${fixed(onAxis(thresholds?.cis ?? NaN), 1)} in cis`
                  : `Threshold ${fixed(threshold, 1)}`,
              }
        }
        selected={selected < 0 ? undefined : selected}
        onPick={onPick && ((row) => onPick(tests.variant[row]))}
      />
    ),
  };
}
