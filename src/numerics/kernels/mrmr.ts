// The mRMR ranking of all genes for one variant. A gene's summed redundancy only grows, so a stale sum
// bounds its score from above, and is brought up to date only while the gene could still win. Genes are
// visited from the most relevant down, until relevance alone cannot win. The ranking is exact.
import { RANK_DOUBLES, RankAt, RankingCode } from '../layouts/mrmr';
import { sharedWithClasses, sharedWithStates } from './information';
import { get, getInt, set, setInt } from './vectors';

const QUOTIENT_GUARD = 0.0001;
const TIE = 1e-12;
const BUCKETS = 256;
/** An entry is f64 relevance, f64 summed redundancy, i32 gene, and i32 chosen genes in that sum (−1 once chosen). */
const ENTRY_BYTES: usize = 24;

let states: usize = 0;
let geneBytes: usize = 0;
let samples: i32 = 0;

export function setGeneStates(address: usize, bytes: usize, sampleCount: i32): void {
  states = address;
  geneBytes = bytes;
  samples = sampleCount;
}

/** With `classes` 0, `variant` is a three-state record like a gene's. Returns the largest relevance. */
export function findRelevance(variant: usize, classes: i32, called: i32, genes: usize, count: i32, out: usize): f64 {
  const share = 1 / f64(called);
  let largest: f64 = 0;
  for (let i = 0; i < count; i++) {
    const gene = states + usize(getInt(genes, i)) * geneBytes;
    const relevance = share * (classes ? sharedWithClasses(gene, variant, classes) : sharedWithStates(gene, variant));
    set(out, i, relevance > TIE ? relevance : 0);
    if (relevance > largest) largest = relevance;
  }
  return largest;
}

function scoreOf(ranking: RankingCode, relevance: f64, redundancy: f64): f64 {
  if (ranking === RankingCode.mid) return relevance - redundancy;
  return ranking === RankingCode.miq ? relevance / (redundancy + QUOTIENT_GUARD) : relevance;
}

/** A counting sort into buckets of relevance, the most relevant first. `ends` gets where each bucket ends. */
function sortIntoBuckets(genes: usize, relevances: usize, count: i32, factor: f64, entries: usize, ends: usize): void {
  memory.fill(ends, 0, 4 * (BUCKETS + 1));
  for (let i = 0; i < count; i++) {
    const next = BUCKETS - i32(get(relevances, i) * factor);
    setInt(ends, next, getInt(ends, next) + 1);
  }
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    setInt(ends, bucket + 1, getInt(ends, bucket + 1) + getInt(ends, bucket));
  }
  for (let i = 0; i < count; i++) {
    const relevance = get(relevances, i);
    const bucket = BUCKETS - 1 - i32(relevance * factor);
    const at = getInt(ends, bucket);
    setInt(ends, bucket, at + 1);
    const entry = entries + usize(at) * ENTRY_BYTES;
    store<f64>(entry, relevance);
    store<f64>(entry, 0, 8);
    store<i64>(entry, i64(getInt(genes, i)), 16);
  }
}

/** Of the contenders that tie with the best score, the first in the file. */
function firstAmongEquals(contenders: usize, count: i32, ranking: RankingCode, share: f64, best: f64): usize {
  let winner: usize = 0;
  for (let i = 0; i < count; i++) {
    const entry = usize(getInt(contenders, i));
    if (scoreOf(ranking, load<f64>(entry), share * load<f64>(entry, 8)) < best - TIE) continue;
    if (!winner || load<i32>(entry, 16) < load<i32>(winner, 16)) winner = entry;
  }
  return winner;
}

/** An entry and a contender's address for each gene, and the ends of the buckets. */
export function rankScratchBytes(count: i32): usize {
  return usize(count) * (ENTRY_BYTES + 4) + 4 * (BUCKETS + 1);
}

/** Writes the first `steps` steps of the ranking to `out`. */
export function rankGenes(
  genes: usize,
  relevances: usize,
  count: i32,
  largest: f64,
  chosenRanking: RankingCode,
  steps: i32,
  scratch: usize,
  out: usize,
): void {
  const entries = scratch;
  const contenders = entries + usize(count) * ENTRY_BYTES;
  const ends = contenders + usize(count) * 4;
  const factor = f64(BUCKETS - 1) / max(largest, TIE);
  const perSample = 1 / f64(samples);
  sortIntoBuckets(genes, relevances, count, factor, entries, ends);

  for (let step = 0; step < steps; step++) {
    const ranking = step === 0 ? RankingCode.mid : chosenRanking;
    const share = step === 0 ? 0 : 1 / f64(step);
    let best = -Infinity;
    let contending = 0;
    let entry = entries;
    for (let bucket = 0; bucket < BUCKETS; bucket++) {
      if (scoreOf(ranking, f64(BUCKETS - bucket) / factor, 0) < best - TIE) break;
      for (const end = entries + usize(getInt(ends, bucket)) * ENTRY_BYTES; entry < end; entry += ENTRY_BYTES) {
        const relevance = load<f64>(entry);
        let sum = load<f64>(entry, 8);
        let score = scoreOf(ranking, relevance, share * sum);
        let summed = load<i32>(entry, 20);
        if (score < best - TIE || summed < 0) continue;
        const gene = states + usize(load<i32>(entry, 16)) * geneBytes;
        for (; summed < step && score >= best - TIE; summed++) {
          const redundancy =
            perSample *
            sharedWithStates(gene, states + usize(get(out, RANK_DOUBLES * summed + RankAt.gene)) * geneBytes);
          if (redundancy > TIE) sum += redundancy;
          score = scoreOf(ranking, relevance, share * sum);
        }
        store<f64>(entry, sum, 8);
        store<i32>(entry, summed, 20);
        if (score < best - TIE) continue;
        setInt(contenders, contending++, i32(entry));
        if (score > best) best = score;
      }
    }
    const winner = firstAmongEquals(contenders, contending, ranking, share, best);
    const redundancy = share * load<f64>(winner, 8);
    store<i32>(winner, -1, 20);
    set(out, RANK_DOUBLES * step + RankAt.gene, f64(load<i32>(winner, 16)));
    set(out, RANK_DOUBLES * step + RankAt.relevance, load<f64>(winner));
    set(out, RANK_DOUBLES * step + RankAt.redundancy, redundancy);
    set(out, RANK_DOUBLES * step + RankAt.score, scoreOf(ranking, load<f64>(winner), redundancy));
  }
}
