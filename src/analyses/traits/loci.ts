// A trait's loci. Each chromosome's peak is one, and the chromosome is then scanned again given it, for any further peak.
import { extent, group } from 'd3';
import { scanParts, strongestAmong, testsIn } from '../../engine/association/scan-parts';
import { lodOf, type SingleTests } from '../../engine/association/tests';
import { LOD_DROP } from '../../engine/egenes/describe-leads';
import type { Effect } from '../../engine/egenes/effects';
import { areAdjacent, mayTagOneCause } from '../../engine/egenes/locus-models';
import { GenePlan } from '../../engine/egenes/plan';
import { threadedScanner } from '../../engine/egenes/threaded-scanner';
import type { Runner } from '../../engine/running/runner';
import { permutedMaxima } from '../../engine/traits/permutations';
import { chunks, indices, indicesWhere } from '../../numerics/arrays/indices';
import { permutationP, toLog } from '../../numerics/statistics/false-discovery';
import { correlationOf, type Site } from '../../study/block';
import { chromosomeOf, firstLocus } from '../../study/genome/catalog';
import type { Subject } from '../../study/study';
import { LARGEST_P, type TraitSettings } from './settings';

const MOST_ON_A_CHROMOSOME = 5;
const TRAITS_AT_ONCE = 16;
/** With more variants, only the tests with p ≤ 0.01 are kept. */
const MOST_WITH_EVERY_TEST = 50_000;
/** A longer scan is drawn from the highest LOD in each of this many stretches. */
const MOST_DRAWN = 4000;

/** `logP` is genome-wide. The effect is for each copy of the effect allele, in the trait's own units. */
export const LOCUS_FIELDS = ['variant', 'start', 'end', 'lod', 'logP', 'effect', 'effectSe', 'rSquared'] as const;
type TraitLocus = Record<(typeof LOCUS_FIELDS)[number], number>;

/** `given` are the stronger peaks on its chromosome. */
type Peak = Omit<TraitLocus, 'effect' | 'effectSe' | 'rSquared'> & { given: number[] };

export interface TraitMap {
  nullLods: Float64Array;
  /** From the strongest. The first is there however weak. */
  loci: (TraitLocus & Pick<Effect, 'founders'>)[];
  profile: Record<'variant' | 'lod', number>[];
}

/** Some of the rows of a scan. */
interface Scan {
  tests: SingleTests;
  rows: number[];
}

const lodAt = ({ rSquared, samples }: SingleTests, row: number): number => lodOf(rSquared[row], samples[row]);

function profileOf({ tests, rows }: Scan, variants: number): TraitMap['profile'] {
  const stretches = group(rows, (row) => Math.floor(tests.variant[row] / Math.ceil(variants / MOST_DRAWN)));
  return Array.from(stretches.values(), (own) => strongestAmong(tests, own) as number)
    .map((row) => ({ variant: tests.variant[row], lod: lodAt(tests, row) }))
    .sort((a, b) => a.variant - b.variant);
}

/** The subject's genes are traits with no gaps, and it must be `ready`. */
export async function mapTraits(subject: Subject, settings: TraitSettings, run: Runner): Promise<TraitMap[]> {
  const { catalog, cohort } = subject;
  const [byClass, count] = [settings.model === 'anova', cohort.genotypes.variants];
  const plan = new GenePlan(subject, { byClass, scope: 'all', seed: settings.seed, fdr: 1 });
  const scanner = threadedScanner(plan, run);
  const leastLogP = count > MOST_WITH_EVERY_TEST ? 2 : 0;

  async function scan(traits: Int32Array, variants: Int32Array, given?: Site[]): Promise<SingleTests> {
    const stage = given ? 'Looking for further loci' : 'Scanning the traits';
    return testsIn(
      await scanParts(cohort, traits, variants, { stage, byClass, leastLogP, wantsBest: false, given }, run),
      'tests',
    );
  }

  function intervalOf({ tests, rows }: Scan, lead: number): Record<'start' | 'end', number> {
    const chromosome = chromosomeOf(catalog.variants, tests.variant[lead]);
    const places = rows
      .filter((row) => lodAt(tests, row) >= lodAt(tests, lead) - LOD_DROP)
      .flatMap((row) => firstLocus(catalog.variants, tests.variant[row]) ?? []);
    const [start = NaN, end = NaN] = extent(places.flatMap((place) => [place.start, place.end]));
    return chromosome < 0 ? { start, end } : plan.widened({ chromosome, start, end });
  }

  /** Variants with no position are taken as one chromosome. `isWanted` keeps the first peak however weak it is. */
  async function peaksOn(
    trait: number,
    chromosome: number,
    first: Scan,
    nullLods: Float64Array,
    isWanted: boolean,
  ): Promise<Peak[]> {
    const [peaks, given, held]: [Peak[], number[], Site[]] = [[], [], []];
    for (let current = first; ;) {
      const lead = strongestAmong(current.tests, current.rows);
      if (lead === undefined) return peaks;
      const [variant, lod] = [current.tests.variant[lead], lodAt(current.tests, lead)];
      // Eased by rounding error, since a trait with two values ties with some of its permutations.
      const p = permutationP(nullLods, lod * (1 - 1e-9));
      if (p > LARGEST_P && !(isWanted && given.length === 0)) return peaks;
      const [genotypes] = await scanner.genotypesOf({ gene: trait, given: [variant] });
      // A cause between two markers is tagged by both.
      const isSecondTag = given.some((other, i) =>
        mayTagOneCause(
          correlationOf(genotypes, held[i]),
          () => chromosome >= 0 && areAdjacent(scanner, other, variant),
        ),
      );
      if (!isSecondTag) {
        const { start, end } = intervalOf(current, lead);
        peaks.push({ variant, start, end, lod, logP: toLog(p), given: peaks.map((peak) => peak.variant) });
      }
      held.push(genotypes);
      if (given.push(variant) === MOST_ON_A_CHROMOSOME || p > LARGEST_P) return peaks;
      const onIt = indicesWhere(count, (own) => chromosomeOf(catalog.variants, own) === chromosome);
      const tests = await scan(Int32Array.of(trait), onIt, held);
      current = { tests, rows: [...tests.gene.keys()] };
    }
  }

  const nulls = (await permutedMaxima(cohort, { ...settings, byClass }, run)).map(({ lods }) => lods);
  const maps: TraitMap[] = [];
  // The tests of a few traits at a time fit in memory, even for a whole genome.
  for (const traits of chunks(indices(nulls.length), TRAITS_AT_ONCE)) {
    const tests = await scan(traits, indices(count));
    const byTrait = group(tests.gene.keys(), (row) => tests.gene[row]);
    for (const trait of traits) {
      const rows = byTrait.get(trait) ?? [];
      const [top = -1, peaks] = [strongestAmong(tests, rows), [] as Peak[]];
      for (const [chromosome, own] of group(rows, (row) => chromosomeOf(catalog.variants, tests.variant[row]))) {
        peaks.push(...(await peaksOn(trait, chromosome, { tests, rows: own }, nulls[trait], own.includes(top))));
      }
      peaks.sort((a, b) => b.lod - a.lod || a.variant - b.variant);
      const effects = await scanner.effects(peaks.map((peak) => ({ ...peak, gene: trait })));
      const loci = peaks.map((peak, i) => ({ ...effects[i], ...peak }));
      maps.push({ nullLods: nulls[trait], loci, profile: profileOf({ tests, rows }, count) });
    }
  }
  return maps;
}
