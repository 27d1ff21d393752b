import { peopleGroup } from '../../../app/results/gene-figures';
import { rowNamedBy } from '../../../app/results/selection';
import type { FigureGroup, ShownOf } from '../../../app/results/shown';
import { indices } from '../../../numerics/arrays/indices';
import { eqtlMap } from '../../../plot/eqtl-map';
import { locusMap } from '../../../plot/locus-map';
import { hotspotAt, type hotspots } from '../definition';
import { rowsOfHotspot, supportedHotspots, thresholdOf } from '../finish';

export type HotspotsShown = ShownOf<typeof hotspots>;

/** The hotspot in detail; and the selected gene, or without one its first candidate regulator or target. */
export function focusOf({
  catalog,
  result,
  values,
  picked,
  showCandidates,
}: HotspotsShown): { hotspot: number; gene: number } | undefined {
  const genesOf = (hotspot: number): number[] =>
    [result.regulators, result.targets, result.shoulders].flatMap((table) =>
      Array.from(rowsOfHotspot(table, hotspot), (row) => table.gene[row]),
    );
  const listed = showCandidates ? indices(result.hotspots.lead.length) : supportedHotspots(result, values.alpha);
  const atVariant = picked.variant < 0 ? -1 : hotspotAt(catalog, result, values.alpha, picked.variant);
  const hotspot = listed.includes(atVariant)
    ? atVariant
    : rowNamedBy(picked, listed, { gene: (own) => genesOf(own).includes(picked.gene), variant: () => false });
  return hotspot === undefined ? undefined : { hotspot, gene: picked.gene < 0 ? genesOf(hotspot)[0] : picked.gene };
}

function counts(shown: HotspotsShown): FigureGroup {
  const { catalog, result, values } = shown;
  const { lead, genes } = result.hotspots;
  const bars = Array.from(result.counts.variant, (variant, row) => ({ variant, genes: result.counts.genes[row] }));
  const named = Array.from(supportedHotspots(result, values.alpha), (row) => ({
    variant: lead[row],
    genes: genes[row],
  }));
  return [
    locusMap(
      {
        name: 'hotspot-counts',
        title: 'Genes with a trans locus at each place',
        caption:
          'The dashed line is the threshold from the shuffles. A peak above it with no label is a shoulder of a hotspot that it is in LD with.',
        hint: 'Click a bar to open its hotspot.',
      },
      {
        catalog,
        bars,
        named,
        arcs: [],
        threshold: thresholdOf(result, values.alpha),
        onPick: shown.pick && ((variant) => shown.pick?.({ variant })),
      },
    ),
  ];
}

function map(shown: HotspotsShown): FigureGroup {
  const { loci } = shown.result;
  return [
    eqtlMap({
      catalog: shown.catalog,
      table: loci,
      rows: indices(loci.gene.length),
      hotspots: { ...shown.result.counts, threshold: thresholdOf(shown.result, shown.values.alpha) },
      onPick: (row) => shown.pick?.({ gene: loci.gene[row], variant: loci.variant[row] }),
    }),
  ];
}

function people(shown: HotspotsShown): FigureGroup {
  const focus = focusOf(shown);
  return focus ? peopleGroup(shown.study, focus.gene, [shown.result.hotspots.lead[focus.hotspot]]) : [];
}

export const HOTSPOT_FIGURES = { counts, map, people };
