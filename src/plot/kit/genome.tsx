import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { hasPositions, type Catalog, selectLoci } from '../../study/genome/catalog';
import { usePalette } from './palette';
import { axisOf, wholeAxis, type Axis, type Frame } from './plot';
import { textWidth } from './text';

/** The gap between chromosomes, as a share of them all. */
const GAP = 0.003;

/** Variants or genes along one axis. */
export interface GenomeScale {
  /** NaN for a feature with no position. */
  at(feature: number): number;
  axis: Axis;
  /** Where each chromosome begins and ends. */
  bands: [number, number][];
}

/** The chromosomes end to end; or, where nothing has a position, the features in the order of their file. */
export function genomeScale(
  catalog: Catalog,
  kind: 'variants' | 'genes',
  range: [number, number],
  {
    isShared = false,
    within,
  }: { isShared?: boolean; /** The only features that will be drawn. */ within?: Int32Array } = {},
): GenomeScale {
  const noun = kind === 'variants' ? 'Variant' : 'Gene';
  const { loci, ids } = catalog[kind];
  if (!hasPositions(catalog[kind])) {
    const order = scaleLinear([0, ids.length + 1], range);
    return { at: (feature) => order(feature + 1), axis: wholeAxis(order, `${noun}, in file order`), bands: [] };
  }
  // With both kinds on one layout, cis effects fall on the diagonal.
  const spanned =
    isShared && catalog.unit === 'bp'
      ? [catalog.variants.loci, catalog.genes.loci]
      : [within ? selectLoci(loci, within) : loci];
  const spans = catalog.chromosomes.map((name) => ({ name, from: Infinity, to: -Infinity, offset: 0 }));
  for (const { chromosome, start } of spanned) {
    for (let i = 0; i < start.length; i++) {
      const span = spans[chromosome[i]];
      if (start[i] < span.from) span.from = start[i];
      if (start[i] > span.to) span.to = start[i];
    }
  }
  const used = spans.filter(({ from, to }) => from <= to);
  const gap = GAP * used.reduce((sum, { from, to }) => sum + to - from, 0) || 1;
  let end = 0;
  for (const span of used) span.offset = (end += span.to - span.from + 2 * gap) - gap - span.to;
  const along = (position: number): number => range[0] + (position / end) * (range[1] - range[0]);
  const at = (feature: number): number => {
    const locus = loci.first[feature];
    return locus < loci.first[feature + 1] ? along(spans[loci.chromosome[locus]].offset + loci.start[locus]) : NaN;
  };
  if (used.length === 1) {
    const [unit, per] = kind === 'variants' && catalog.unit === 'cM' ? ['cM', 1] : ['Mb', 1e6];
    const { name, offset } = used[0];
    return {
      at,
      axis: axisOf(
        scaleLinear([-offset / per, (end - offset) / per], range),
        `${noun} on chromosome ${name} (${unit})`,
      ),
      bands: [],
    };
  }
  const bands = used.map(({ from, to, offset }): [number, number] => [
    along(offset + from - gap),
    along(offset + to + gap),
  ]);
  let last = Infinity;
  const ticks = used.flatMap(({ name }, i) => {
    const middle = (bands[i][0] + bands[i][1]) / 2;
    if (name.length > 6 || Math.abs(middle - last) < textWidth(name) + 4) return [];
    return [{ at: (last = middle), text: name }];
  });
  return { at, axis: { label: `${noun} position, by chromosome`, ticks }, bands };
}

/** Shades every other chromosome. */
export function ChromosomeBands({ frame, bands }: { frame: Frame; bands: GenomeScale['bands'] }): ReactElement {
  const path = bands.map(([from, to], i) =>
    i % 2 ? `M${from.toFixed(1)} ${frame.top}H${to.toFixed(1)}V${frame.bottom}H${from.toFixed(1)}Z` : '',
  );
  return <path d={path.join('')} fill={usePalette().grid} fillOpacity={0.55} />;
}
