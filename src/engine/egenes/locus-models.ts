// How many of a gene's leads pass depends on the FDR, so the model of each size is worked out, and kept.
import { columnsFromRows, type Columns } from '../../numerics/matrices/columns';
import { correlationOf } from '../../study/block';
import { founderRowsOf, type FounderRows } from '../reporting/founder-effects';
import { describeLeads, DESCRIPTION_FIELDS } from './describe-leads';
import type { GeneNull } from './gene-null';
import { leadsOf, type GivenLead, type Lead, type Scanner } from './scanner';

/** `size` is how many leads the row's model started from. */
export const LOCUS_FIELDS = ['gene', 'size', 'variant', 'logGeneP', 'isCis', ...DESCRIPTION_FIELDS] as const;
export type LocusModels = Columns<(typeof LOCUS_FIELDS)[number]>;

/**
 * Two leads on one chromosome may tag one untyped cause from this r² up; or from the lower one, if no variant lies between.
 * Markers 20 cM apart, which may flank two causes, have r² = 0.45 and often pass 0.5 by chance.
 */
const ONE_CAUSE = { rSquared: 0.55, adjacent: 0.2 };

export function mayTagOneCause(r: number, isAdjacent: () => boolean): boolean {
  return r * r >= ONE_CAUSE.rSquared || (r * r >= ONE_CAUSE.adjacent && isAdjacent());
}

/** A gene's lead in one of its models. `given` are the model's other leads, less the `partners` that were merged with it. */
type Place = Lead & GivenLead & { size: number; isFirstInFamily: boolean };

export function areAdjacent(scanner: Pick<Scanner, 'placeOf' | 'widened'>, a: number, b: number): boolean {
  const [first, second] = [scanner.placeOf(a), scanner.placeOf(b)];
  if (!first || !second) return Math.abs(a - b) === 1;
  const { start, end } = scanner.widened(first);
  return start <= second.end && second.start <= end;
}

/** The pairs of a gene's leads, by their steps, whose LD would let them tag one cause. */
async function closePairs(
  scanner: Scanner,
  gene: number,
  leads: Lead[],
): Promise<{ a: number; b: number; r: number }[]> {
  const chromosomes = leads.map(({ variant }) => scanner.placeOf(variant)?.chromosome);
  const pairs = leads
    .flatMap((_, b) => leads.slice(0, b).map((__, a) => ({ a, b })))
    .filter(({ a, b }) => chromosomes[a] === chromosomes[b] && leads[a].isCis === leads[b].isCis);
  if (pairs.length === 0) return [];
  const genotypes = await scanner.genotypesOf({ gene, given: leads.map(({ variant }) => variant) });
  return pairs
    .map(({ a, b }) => ({ a, b, r: correlationOf(genotypes[a], genotypes[b]) }))
    .filter(({ a, b, r }) => mayTagOneCause(r, () => areAdjacent(scanner, leads[a].variant, leads[b].variant)));
}

function placesIn(gene: number, leads: Lead[]): Place[] {
  return leads.map((lead, step) => ({
    ...lead,
    gene,
    size: leads.length,
    given: leads.filter((other) => other !== lead).map(({ variant }) => variant),
    isFirstInFamily: leads.findIndex(({ isCis }) => isCis === lead.isCis) === step,
  }));
}

/**
 * A cause between two markers is tagged by both, each with part of its effect. So two leads in close LD whose effects point
 * the same way, r·β₁·β₂ > 0, are one locus, led by the one that entered first. Every two leads of a locus must be
 * that close, or a marker midway between two causes would chain them into one.
 */
async function mergedPlaces(scanner: Scanner, stepsOf: Map<number, Lead[]>): Promise<Place[]> {
  const models: { places: Place[]; pairs: Awaited<ReturnType<typeof closePairs>> }[] = [];
  for (const [gene, steps] of stepsOf) {
    const pairs = steps.length > 1 ? await closePairs(scanner, gene, steps) : [];
    for (let size = 1; size <= steps.length; size++) {
      models.push({ places: placesIn(gene, steps.slice(0, size)), pairs: pairs.filter(({ b }) => b < size) });
    }
  }
  const effects = await scanner.effects(models.flatMap(({ places, pairs }) => (pairs.length > 0 ? places : [])));
  return models.flatMap(({ places, pairs }) => {
    if (pairs.length === 0) return places;
    const slopes = effects.splice(0, places.length).map(({ beta }) => beta);
    let leaders = [...places.keys()];
    for (const { a, b, r } of pairs) {
      const [kept, joined] = [Math.min(leaders[a], leaders[b]), Math.max(leaders[a], leaders[b])];
      const merged = leaders.map((leader) => (leader === joined ? kept : leader));
      const members = merged.filter((leader) => leader === kept).length;
      const close = pairs.filter((pair) => merged[pair.a] === kept && merged[pair.b] === kept).length;
      if (r * slopes[a] * slopes[b] > 0 && close === (members * (members - 1)) / 2) leaders = merged;
    }
    return places.flatMap((place, step) => {
      const tags = places.filter((_, other) => leaders[other] === step).map(({ variant }) => variant);
      if (tags.length < 2) return tags.length === 1 ? [place] : [];
      return [{ ...place, given: place.given.filter((variant) => !tags.includes(variant)), partners: tags }];
    });
  });
}

/**
 * In each model, every lead is looked for again on its chromosome, given the others. A family's first locus keeps the p
 * with which it entered: judged given each other, two chance loci would both look stronger.
 */
export async function locusModels(
  scanner: Scanner,
  stepsOf: Map<number, Lead[]>,
  nulls: Map<number, GeneNull>,
): Promise<{ loci: LocusModels; founders: FounderRows }> {
  const places = await mergedPlaces(scanner, stepsOf);
  const again = places
    .filter(({ gene, size, variant, partners }) => partners || stepsOf.get(gene)?.[size - 1].variant !== variant)
    .sort((a, b) => a.variant - b.variant);
  const scans = again.map(({ gene, given, variant }) => {
    const place = scanner.placeOf(variant);
    return { gene, given, within: place && scanner.variantsOn(place.chromosome) };
  });
  const best = await scanner.scan(scans, 'Testing each locus given the others');
  leadsOf(scans, best, nulls).forEach((byRegion, i) => {
    const place = again[i];
    const lead = byRegion[place.isInCisSpan];
    if (!lead) return;
    Object.assign(
      place,
      { variant: lead.variant, lod: lead.lod },
      !place.isFirstInFamily && { logGeneP: lead.logGeneP },
    );
  });
  const { columns, effects } = await describeLeads(scanner, places);
  return {
    loci: { ...columnsFromRows(['gene', 'size', 'variant', 'logGeneP', 'isCis'], places), ...columns },
    founders: founderRowsOf(
      places.flatMap((place, i) => (effects[i].founders ? { ...place, founders: effects[i].founders } : [])),
    ),
  };
}
