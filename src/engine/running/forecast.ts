// How long a run will take: its own stages from a trial on a few genes or variants, and the single tests from their sizes.
import type { Progress } from '../../base/work';
import { sampleCount } from '../../study/cohort';
import { pairsIn } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import type { Runner } from './runner';

/** In seconds, with every thread at work. */
export interface Forecast {
  /** By stage, in the order in which they come. */
  own: Map<string, number>;
  /** The single tests, the nulls and the loci, which come after those. */
  tests: number;
}

/** A trial this long is not swamped by starting the threads. */
const LONG_ENOUGH_SECONDS = 1;
const GROWTH = 4;

/**
 * Seconds on one core for each sample. They are fitted to scans of a cross, of human windows and of all pairs, with
 * their eGenes and loci. A shuffled test is cheaper, since it is swept once and only a gene's best is kept.
 */
const FOR_A_TEST = 5e-11;
const FOR_A_GENE = 4e-7;
const FOR_A_VARIANT = 5e-8;
const FOR_A_SHUFFLED_TEST = 1.5e-11;
/** A founder's dosages, under the mixed model, cost as much as so many variants of hard calls. */
const FOR_A_FOUNDER = 7;

/** On one core. By default every variant is tested against every gene. */
export function secondsOfScan(
  { samples, variants, genes }: Record<'samples' | 'variants' | 'genes', number>,
  { tests = variants * genes, shuffles = 0 } = {},
): number {
  return (
    samples * ((FOR_A_TEST + shuffles * FOR_A_SHUFFLED_TEST) * tests + FOR_A_GENE * genes + FOR_A_VARIANT * variants)
  );
}

/** On one core. `mostCalls` is for a method that thins the variants until it has no more genotypes than that. */
export function secondsOfTests(
  { catalog, cohort }: Subject,
  scope: Scope,
  { shuffles = 0, mostCalls = Infinity } = {},
): number {
  const [samples, variants] = [sampleCount(cohort), catalog.variants.ids.length];
  const { founders } = cohort.genotypes;
  const [kept, columns] = [
    Math.min(1, mostCalls / (samples * variants * (founders ?? 1))),
    founders ? FOR_A_FOUNDER * founders : 1,
  ];
  return secondsOfScan(
    { samples, variants: columns * variants, genes: catalog.genes.ids.length },
    { tests: columns * kept * pairsIn(catalog, scope), shuffles },
  );
}

/** Does `work` on more and more of `items`, evenly spaced, until that can be timed; and scales each stage up to them all. */
export async function timeTrial(
  items: Int32Array,
  run: Runner,
  threads: number,
  work: (some: Int32Array, run: Runner) => Promise<unknown>,
): Promise<Forecast['own']> {
  for (let count = 1; ; count *= GROWTH) {
    const size = Math.min(count, items.length);
    const own = new Map<string, number>();
    let spent = 0;
    const timed: Runner = async (task, batch) => {
      const started = performance.now();
      await run(task, batch);
      const seconds = (performance.now() - started) / 1000;
      spent += seconds;
      // With fewer units than threads, the others stood idle.
      own.set(batch.stage, (seconds * Math.min(1, batch.count / threads) * items.length) / size);
    };
    await work(
      Int32Array.from({ length: size }, (_, i) => items[Math.floor(((i + 0.5) * items.length) / size)]),
      timed,
    );
    if (size === items.length || spent >= LONG_ENOUGH_SECONDS * (count === 1 ? GROWTH : 1)) return own;
  }
}

export function totalOf({ own, tests }: Forecast): number {
  return [...own.values()].reduce((total, seconds) => total + seconds, tests);
}

/** Follows a run's progress, and gives the seconds left of all of it: this stage by its pace, and the rest as forecast. */
export function countdown(
  forecast: Forecast | undefined,
  now: () => number,
): (progress: Progress) => number | undefined {
  const ahead = new Map(forecast?.own);
  let [stageStarted, ownEnded, expected] = [now(), now(), 0];
  return ({ stage, done, total }) => {
    const own = [...(forecast?.own.keys() ?? [])].find((name) => stage.startsWith(name));
    if (done === 0) {
      [stageStarted, expected] = [now(), ahead.get(own ?? '') ?? 0];
      ahead.delete(own ?? '');
    }
    const elapsed = now() - stageStarted;
    const ofStage = elapsed > 1 && done > 0 ? (elapsed * (total - done)) / done : undefined;
    if (!forecast) return ofStage;
    if (own === undefined && ahead.size === 0) {
      return Math.max(ofStage ?? 0, forecast.tests - (now() - ownEnded)) || undefined;
    }
    ownEnded = now();
    return (ofStage ?? expected) + totalOf({ own: ahead, tests: forecast.tests });
  };
}
