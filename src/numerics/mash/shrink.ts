// The whole of mash for eQTLs: patterns of sharing from the leads, their weights from random tests, and then posteriors.
import { median, rowOf } from '../algebra/vectors';
import { evenlySpaced, indices } from '../arrays/indices';
import { joinColumns, takeRows } from '../matrices/columns';
import { patternsFor, scalesFor } from './prior';
import { posteriorsOf, type Estimates, type Posteriors } from './model';
import { fitWeights } from './weights';

const MOST_LEADS_LEARNT_FROM = 5000;
const FIELDS = ['effects', 'errors'] as const;

export interface Shrinking {
  contexts: number;
  correlation: Float64Array;
  /** The tests whose posteriors are wanted, and the numbers of those among them that are significant. */
  leads: Estimates;
  strong: Int32Array;
  /** A random sample of all the `tests` that were made. */
  random: Estimates;
  tests: number;
}

/** The rows of some tests, in a table that has one for each test and context. */
export function rowsOfTests(tests: ArrayLike<number>, contexts: number): Int32Array {
  return indices(tests.length * contexts).map((at) => tests[Math.floor(at / contexts)] * contexts + (at % contexts));
}

/** Genes differ in scale, so each test is put in units of its own median standard error. That keeps the ratios of its effects. */
function inOwnUnits({ effects, errors }: Estimates, contexts: number): Estimates & { units: Float64Array } {
  const units = new Float64Array(effects.length);
  for (let at = 0; at < units.length; at += contexts) {
    units.fill(median(rowOf(errors, at / contexts, contexts)), at, at + contexts);
  }
  return {
    effects: effects.map((own, at) => own / units[at]),
    errors: errors.map((own, at) => own / units[at]),
    units,
  };
}

export function shrink({ contexts, correlation, strong, tests, ...given }: Shrinking): Posteriors {
  const [{ units, ...leads }, random] = [inOwnUnits(given.leads, contexts), inOwnUnits(given.random, contexts)];
  if (units.length === 0) return { means: units, deviations: units, lfsr: units };
  const sample = evenlySpaced(strong.length, MOST_LEADS_LEARNT_FROM).map((i) => strong[i]);
  const learnt = takeRows(leads, rowsOfTests(sample, contexts));
  const scales = scalesFor(joinColumns(FIELDS, [random, leads]));
  const model = { contexts, correlation, patterns: patternsFor(learnt, contexts), scales };
  // Random tests may hold no effect as large as the leads', so each lead joins them with its chance of having been drawn.
  const drawn = random.effects.length / contexts;
  const counts = new Float64Array(drawn + sample.length)
    .fill(1)
    .fill((drawn / tests) * (strong.length / sample.length), drawn);
  const { means, deviations, lfsr } = posteriorsOf(
    model,
    fitWeights(model, joinColumns(FIELDS, [random, learnt]), counts),
    leads,
  );
  const inGivenUnits = (values: Float64Array): Float64Array => values.map((value, at) => value * units[at]);
  return { means: inGivenUnits(means), deviations: inGivenUnits(deviations), lfsr };
}
