// Reads a finished run at any FDR. Nothing here tests again.
import { remembered } from '../../base/remembered';
import { chooseLoci } from '../egenes/loci';
import { areNearby, gatherByLoci, logQByDistance, type AskedPair } from './pairs';
import { rowAt, rowsOfGene } from '../../numerics/matrices/columns';
import { bhThreshold, toLog } from '../../numerics/statistics/false-discovery';
import { indicesWhere, pick } from '../../numerics/arrays/indices';
import type { Catalog } from '../../study/genome/catalog';
import type { InteractionKind } from './kinds';
import type { Interactions } from './loci';

export function kindAt({ tests }: Interactions, row: number): InteractionKind {
  return tests.interaction[row] < 0 ? 'redundant' : 'synergistic';
}

export interface ChosenTests {
  /** Rows of the tests, the strongest first. The supported are either distant or nearby. */
  tested: Int32Array;
  supported: Int32Array;
  distant: Int32Array;
  /** By row. */
  logQ: Float64Array;
  /** The `logP` that a distant pair needs, and a nearby one. */
  thresholds: number[];
}

/** The tests between two loci that their gene has at this rate, significant or not. */
function testsAt(result: Interactions, fdr: number, real?: Interactions): Int32Array {
  const {
    tests: { gene, size, a, b },
    loci,
    eGenes,
  } = result;
  const { candidates } = chooseLoci(result, fdr, real);
  const present = new Set(Array.from(candidates, (row) => `${loci.gene[row]} ${loci.size[row]} ${loci.variant[row]}`));
  return indicesWhere(
    gene.length,
    (row) => !eGenes || [a, b].every((lead) => present.has(`${gene[row]} ${size[row]} ${lead[row]}`)),
  );
}

/** A shuffled control is held to the thresholds of the `real` run. */
export const chooseTests = remembered(
  (result: Interactions, catalog: Catalog, fdr: number, real?: Interactions): ChosenTests => {
    const { a, b, logP } = result.tests;
    const tested = testsAt(result, fdr, real);
    const familyOf = (row: number): number => Number(areNearby(catalog, a[row], b[row]));
    const logQ = logQByDistance(catalog, result.tests, tested);
    const thresholds = real
      ? chooseTests(real, catalog, fdr).thresholds
      : [0, 1].map((family) => {
          const own = tested.filter((row) => familyOf(row) === family);
          return bhThreshold(fdr, own.filter((row) => logQ[row] >= toLog(fdr)).length, own.length);
        });
    const supported = tested.filter((row) => (real ? logP[row] >= thresholds[familyOf(row)] : logQ[row] >= toLog(fdr)));
    return { tested, supported, distant: supported.filter((row) => familyOf(row) === 0), logQ, thresholds };
  },
);

/** A test's pair, with the other loci that it was given. */
export function pairAt({ tests, loci }: Interactions, row: number): AskedPair {
  const { gene, a, b, size } = rowAt(tests, row);
  const leads = pick(
    loci.variant,
    rowsOfGene(loci, gene).filter((locus) => loci.size[locus] === size),
  );
  return { gene, a, b, given: leads.filter((lead) => lead !== a && lead !== b) };
}

/** These rows, gathered by their two loci: those that act on the most genes first. Each list is led by its strongest. */
export const byLocusPair = remembered(
  (rows: Int32Array, { tests: { a, b } }: Interactions, catalog: Catalog): number[][] =>
    gatherByLoci(catalog, rows, (row) => [a[row], b[row]]).sort((one, other) => other.length - one.length),
);
