// Cutoffs choose among the genes of a finished run. Nothing here ranks again.
import { remembered } from '../../base/remembered';
import { toLog } from '../../numerics/false-discovery';
import { firstIndex, indices, indicesWhere } from '../../numerics/indices';
import { welchTest, type WelchTest } from '../../numerics/welch';
import { locationOf, type Catalog, type Location } from '../../study/genome/catalog';
import type { MrmrResult } from './run';
import type { EqtlCutoffs } from './settings';

/** Rows of the result's steps. */
export interface ChosenEqtls {
  candidates: Int32Array;
  supported: Int32Array;
}

export const chooseEqtls = remembered(
  ({ steps: { peak, logQ } }: MrmrResult, { accuracy, fdr }: EqtlCutoffs): ChosenEqtls => {
    const leastLogQ = toLog(fdr);
    const candidates = indicesWhere(peak.length, (row) => peak[row] >= accuracy);
    return { candidates, supported: candidates.filter((row) => logQ[row] >= leastLogQ) };
  },
);

/** The rows of one variant's steps. */
export function stepsOf({ steps }: MrmrResult, variant: number): Int32Array {
  const [first, end] = [variant, variant + 1].map((bound) =>
    firstIndex(steps.variant.length, (row) => steps.variant[row] >= bound),
  );
  return indices(end - first, first);
}

export function variantsAmong({ steps }: MrmrResult, rows: Int32Array): Set<number> {
  return new Set(rows.map((row) => steps.variant[row]));
}

export interface CisAgainstTrans {
  scores: Record<Location, number[]>;
  /** One-sided, for cis scores above trans. Undefined with fewer than two of either. */
  test: WelchTest | undefined;
}

export function cisAgainstTrans(catalog: Catalog, { steps }: MrmrResult, rows: Int32Array): CisAgainstTrans {
  const scores: CisAgainstTrans['scores'] = { cis: [], trans: [], ambiguous: [] };
  for (const row of rows) scores[locationOf(catalog, steps.variant[row], steps.gene[row])].push(steps.score[row]);
  return { scores, test: welchTest(scores.cis, scores.trans) };
}
