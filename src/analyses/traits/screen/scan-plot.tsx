import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { thousands } from '../../../base/words';
import { indicesWhere } from '../../../numerics/arrays/indices';
import { permutationThreshold } from '../../../numerics/statistics/false-discovery';
import { Curves } from '../../../plot/kit/curves';
import { Dots, dotsLegend, Level, type DotSeries } from '../../../plot/kit/dots';
import type { Figure, Size } from '../../../plot/kit/figure';
import { ChromosomeBands, genomeScale } from '../../../plot/kit/genome';
import { frameOf, Plot, verticalAxis } from '../../../plot/kit/plot';
import { chromosomeOf, hasPositions, type Catalog } from '../../../study/genome/catalog';
import { lociOfTrait, significantLoci, type TraitsResult } from '../work';

interface TraitScan {
  catalog: Catalog;
  result: TraitsResult;
  trait: number;
  alpha: number;
  selected?: number;
  onPick?: (locus: number) => void;
}

function LodCurve({ size, catalog, result, trait, alpha, selected, onPick }: TraitScan & { size: Size }): ReactElement {
  const [{ profiles, loci }, significant] = [result, significantLoci(result, alpha)];
  const rows = indicesWhere(profiles.lod.length, (row) => profiles.target[row] === trait);
  const [own, threshold] = [lociOfTrait(result, trait), permutationThreshold(result.nullLods[trait], alpha)];
  const series: DotSeries[] = [
    { label: 'Significant locus', colour: 'orange', rows: own.filter((locus) => significant.includes(locus)) },
    { label: 'Weaker peak', colour: 'muted', rows: own.filter((locus) => !significant.includes(locus)) },
  ];
  const hasThreshold = Number.isFinite(threshold);
  const level = hasThreshold
    ? [{ label: `Threshold: LOD ${threshold.toFixed(2)}`, colour: 'ink' as const, dash: '4 3' }]
    : [];
  const frame = frameOf(size, [...dotsLegend(series), ...level]);
  const x = genomeScale(catalog, 'variants', [frame.left, frame.right]);
  const highest = Math.max(
    hasThreshold ? threshold : 1,
    ...Array.from(own, (locus) => loci.lod[locus]),
    ...Array.from(rows, (row) => profiles.lod[row]),
  );
  const y = scaleLinear([0, 1.08 * highest], [frame.bottom, frame.top]);
  const place = (row: number): [number, number] => [x.at(profiles.variant[row]), y(profiles.lod[row])];
  return (
    <Plot frame={frame} x={x.axis} y={verticalAxis(y, 'LOD')}>
      <ChromosomeBands frame={frame} bands={x.bands} />
      <Curves rows={rows} chromosomeOf={(row) => chromosomeOf(catalog.variants, profiles.variant[row])} place={place} />
      {!hasPositions(catalog.variants) && (
        <Dots frame={frame} series={[{ label: '', colour: 'blue', rows }]} place={place} />
      )}
      {hasThreshold && <Level frame={frame} y={y(threshold)} />}
      <Dots
        frame={frame}
        series={series}
        place={(locus) => [x.at(loci.variant[locus]), y(loci.lod[locus])]}
        selected={selected}
        onPick={onPick}
      />
    </Plot>
  );
}

export function traitScanFigure(scan: TraitScan): Figure {
  const { names, traits, nullLods } = scan.result;
  return {
    name: 'trait-scan',
    title: `Genome scan of ${names[scan.trait]}`,
    caption: `The LOD at each variant, in ${traits.samples[scan.trait]} individuals. The threshold is this trait’s own, from ${thousands(nullLods[scan.trait].length)} permutations. A chromosome’s second peak is drawn at its LOD given the first, and may lie off the curve.`,
    hint: 'Click a peak to open it.',
    isWide: true,
    height: 190,
    draw: (size) => <LodCurve size={size} {...scan} />,
  };
}
