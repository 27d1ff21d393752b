// Counts the genes at each place, for the real samples and for each shuffle, and ranks each hotspot's neighbours.
import { extent, median, mode, rollup } from 'd3';
import { finishEGenes, joinLoci } from '../../engine/egenes/egenes';
import { chooseLoci } from '../../engine/egenes/loci';
import { familyOf, thresholdsAt } from '../../engine/egenes/thresholds';
import { columnsFromRows, rowAt, takeRows, type Columns } from '../../numerics/matrices/columns';
import { permutationP, permutationThreshold, toLog } from '../../numerics/statistics/false-discovery';
import { indicesWhere, pick } from '../../numerics/arrays/indices';
import { firstLocus, selectVariants, type Catalog } from '../../study/genome/catalog';
import type { Scope } from '../../study/settings';
import { CLOSE_PROXY } from './links-task';
import type { HotspotSettings } from './settings';
import { areUnplaced, type HotspotPart } from './work';

const FEWEST_GENES = 2;

/** `hotspot` is a row of the hotspots. */
export const HOTSPOT_TABLES = {
  hotspots: ['lead', 'start', 'end', 'genes', 'logP'],
  targets: ['hotspot', 'gene', 'variant', 'logP', 'effect'],
  /** By hotspot, and then from the best. */
  regulators: ['hotspot', 'gene', 'rank', 'explained'],
  /** The loci that were set aside as in LD with a hotspot, though not closely enough to be its targets. */
  shoulders: ['hotspot', 'gene', 'variant', 'logP', 'effect'],
  /** For each variant that has any: the hotspot that took most of its loci, and the first that took any. −1 for none. */
  counts: ['variant', 'genes', 'hotspot', 'firstHotspot'],
  /** Every supported locus, cis too. */
  loci: ['gene', 'variant'],
  /** Each shuffle's largest count. */
  shuffles: ['shuffle', 'genes'],
} as const;

type Tables = typeof HOTSPOT_TABLES;
type Row<Name extends keyof Tables> = Record<Tables[Name][number], number>;
export type HotspotResult = { [Name in keyof Tables]: Columns<Tables[Name][number]> } & {
  scope: Scope;
  /** Whether the study's expression PCs were left out. */
  lacksPcs: boolean;
  /** Set for a result of version 2, which had one FDR for cis and trans. */
  isPooled?: boolean;
  /** Where the variants were thinned: how many were left, and the r² from which one was dropped. */
  thinned?: Record<'variants' | 'rSquared', number>;
};

/** By lead, and then by variant: their r². */
function linksIn(parts: HotspotPart[]): Map<number, Map<number, number>> {
  const links = new Map<number, Map<number, number>>();
  for (const { lead, variant, rSquared } of parts.map((part) => part.links)) {
    lead.forEach((own, row) =>
      links.set(own, (links.get(own) ?? new Map<number, number>()).set(variant[row], rSquared[row])),
    );
  }
  return links;
}

/** The genes with a cis locus that are near at least half of the targets' leads, by the median share that they explain. */
function regulatorsOf(
  targets: Row<'targets'>[],
  shares: Map<string, [mediator: number, explained: number][]>,
  hasCis: Set<number>,
): Row<'regulators'>[] {
  const byMediator = new Map<number, number[]>();
  for (const [mediator, explained] of targets.flatMap(({ gene, variant }) => shares.get(`${gene} ${variant}`) ?? [])) {
    if (hasCis.has(mediator)) byMediator.set(mediator, [...(byMediator.get(mediator) ?? []), explained]);
  }
  return [...byMediator]
    .filter(([, own]) => 2 * own.length >= targets.length)
    .map(([gene, own]) => ({ hotspot: targets[0].hotspot, gene, explained: median(own) ?? 0 }))
    .sort((a, b) => b.explained - a.explained || a.gene - b.gene)
    .map((row, i) => ({ ...row, rank: i + 1 }));
}

function sharesIn(parts: HotspotPart[]): Map<string, [number, number][]> {
  const shares = new Map<string, [number, number][]>();
  for (const { gene, variant, mediator, explained } of parts.map((part) => part.mediation)) {
    gene.forEach((own, row) => {
      const list = shares.get(`${own} ${variant[row]}`) ?? [];
      list.push([mediator[row], explained[row]]);
      shares.set(`${own} ${variant[row]}`, list);
    });
  }
  return shares;
}

function countHotspots(
  catalog: Catalog,
  parts: HotspotPart[],
  { fdr, shuffles, scope }: HotspotSettings,
): HotspotResult {
  const loci = joinLoci(parts.map(({ eGenes }) => eGenes));
  const eGenes = finishEGenes(parts.map((part) => part.eGenes));
  const { supported } = chooseLoci({ loci, eGenes }, fdr);
  const isCis = (row: number): boolean => loci.isCis[row] === 1;
  const family = areUnplaced(catalog) ? 'unplaced' : 'trans';
  const threshold = thresholdsAt(eGenes, fdr)[family];
  const links = linksIn(parts);
  const proxies = new Map(
    Array.from(links, ([lead, own]) => [
      lead,
      [...own.keys()].filter((variant) => (own.get(variant) ?? 0) >= CLOSE_PROXY),
    ]),
  );
  function countsOf(leads: Iterable<number>): Float64Array {
    const counts = new Float64Array(catalog.variants.ids.length);
    for (const lead of leads) for (const variant of proxies.get(lead) ?? []) counts[variant]++;
    return counts;
  }
  const largestOf = (counts: Float64Array): number => counts.reduce((a, b) => Math.max(a, b), 0);

  const byShuffle = Array.from({ length: shuffles }, (): number[] => []);
  for (const { shuffle, variant, logGeneP } of parts.map((part) => part.shuffled)) {
    shuffle.forEach((own, row) => logGeneP[row] >= threshold && byShuffle[own].push(variant[row]));
  }
  const largest = Float64Array.from(byShuffle, (leads) => largestOf(countsOf(leads)));

  let left = [...supported].filter((row) => familyOf(eGenes, loci.gene[row], loci.isCis[row]) === family);
  const all = countsOf(pick(loci.variant, left));
  const [shares, hasCis] = [sharesIn(parts), new Set(pick(loci.gene, supported.filter(isCis)))];
  const found: { [Name in 'hotspots' | 'targets' | 'shoulders' | 'regulators']: Row<Name>[] } = {
    hotspots: [],
    targets: [],
    shoulders: [],
    regulators: [],
  };
  const owners = { hotspot: all.map(() => -1), firstHotspot: all.map(() => -1) };
  const mostTaken = all.map(() => 0);
  for (let hotspot = 0; ; hotspot++) {
    const counts = countsOf(pick(loci.variant, left));
    const genes = largestOf(counts);
    if (genes < FEWEST_GENES) break;
    const centre = counts.indexOf(genes);
    const linkOf = (row: number): number => links.get(loci.variant[row])?.get(centre) ?? 0;
    const targets = left.filter((row) => linkOf(row) >= CLOSE_PROXY).map((row) => ({ ...rowAt(loci, row), hotspot }));
    // The largest count is level across a run of proxies, so the hotspot goes by its genes' commonest lead.
    const lead = mode(targets, ({ variant }) => variant);
    const [start = NaN, end = NaN] = extent(targets, ({ variant }) => firstLocus(catalog.variants, variant)?.start);
    found.hotspots.push({ lead, start, end, genes, logP: toLog(permutationP(largest, genes)) });
    found.targets.push(...targets);
    found.regulators.push(...regulatorsOf(targets, shares, hasCis));
    const taken = left.filter((row) => linkOf(row) > 0);
    for (const row of taken) if (linkOf(row) < CLOSE_PROXY) found.shoulders.push({ ...rowAt(loci, row), hotspot });
    const counted = taken.flatMap((row) => proxies.get(loci.variant[row]) ?? []);
    for (const [variant, count] of rollup(
      counted,
      ({ length }) => length,
      (own) => own,
    )) {
      if (owners.firstHotspot[variant] < 0) owners.firstHotspot[variant] = hotspot;
      if (count > mostTaken[variant]) [owners.hotspot[variant], mostTaken[variant]] = [hotspot, count];
    }
    left = left.filter((row) => linkOf(row) === 0);
  }
  const counted = indicesWhere(all.length, (variant) => all[variant] > 0);
  return {
    scope: scope ?? 'all',
    lacksPcs: parts[0].lacksPcs,
    hotspots: columnsFromRows(HOTSPOT_TABLES.hotspots, found.hotspots),
    targets: columnsFromRows(HOTSPOT_TABLES.targets, found.targets),
    shoulders: columnsFromRows(HOTSPOT_TABLES.shoulders, found.shoulders),
    regulators: columnsFromRows(HOTSPOT_TABLES.regulators, found.regulators),
    counts: { variant: Float64Array.from(counted), ...takeRows({ genes: all, ...owners }, counted) },
    loci: takeRows({ gene: loci.gene, variant: loci.variant }, supported),
    shuffles: { shuffle: largest.map((_, shuffle) => shuffle), genes: largest },
  };
}

export function finishHotspots(catalog: Catalog, parts: HotspotPart[], settings: HotspotSettings): HotspotResult {
  const [{ thinned }] = parts;
  if (!thinned) return countHotspots(catalog, parts, settings);
  const result = countHotspots(
    { ...catalog, variants: selectVariants(catalog.variants, thinned.variants) },
    parts,
    settings,
  );
  for (const column of variantColumnsOf(result)) column.set(column.map((variant) => thinned.variants[variant]));
  return { ...result, thinned: { variants: thinned.variants.length, rSquared: thinned.rSquared } };
}

export function variantColumnsOf({ hotspots, targets, shoulders, counts, loci }: HotspotResult): Float64Array[] {
  return [hotspots.lead, targets.variant, shoulders.variant, counts.variant, loci.variant];
}

/** Rows of the hotspots. They are the first, since the largest come first. */
export function supportedHotspots({ hotspots: { logP } }: HotspotResult, alpha: number): Int32Array {
  return indicesWhere(logP.length, (row) => logP[row] >= toLog(alpha) - 1e-12);
}

/** The fewest genes that make a supported hotspot. Infinite if the shuffles are too few to show such a p. */
export function thresholdOf({ shuffles: { genes } }: HotspotResult, alpha: number): number {
  return Math.max(FEWEST_GENES, 1 + permutationThreshold(genes.toSorted(), alpha));
}

export function rowsOfHotspot({ hotspot }: Columns<'hotspot'>, own: number): Int32Array {
  return indicesWhere(hotspot.length, (row) => hotspot[row] === own);
}
