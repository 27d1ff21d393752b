// Cutoffs choose among the pairs of a finished run. Nothing here refits.
import { remembered } from '../../base/remembered';
import { kindOf, type PairKind } from '../../engine/linkage';
import { toLog } from '../../numerics/false-discovery';
import { indicesWhere } from '../../numerics/indices';
import type { LassoResult } from './run';
import { LOOSEST_C1, LOOSEST_C2, type PairCutoffs } from './settings';

export interface PairCounts {
  candidates: number;
  supported: number;
}

export interface ChosenPairs {
  /** Rows of the result's pairs. */
  candidates: Int32Array;
  supported: Int32Array;
}

export const choosePairs = remembered(
  ({ pairs }: LassoResult, { c1, c2, fdr, maxGenotypeR }: PairCutoffs): ChosenPairs => {
    const { weightR, shareA, shareB, genotypeR, logQ } = pairs;
    const leastLogQ = toLog(fdr);
    const candidates = indicesWhere(
      weightR.length,
      (row) => weightR[row] <= c1 && shareA[row] > c2 && shareB[row] > c2 && Math.abs(genotypeR[row]) <= maxGenotypeR,
    );
    // The pairs are in order of q, but only to a float's precision, so each is checked.
    const supported = indicesWhere(candidates.length, (i) => logQ[candidates[i]] >= leastLogQ).map(
      (i) => candidates[i],
    );
    return { candidates, supported };
  },
);

export function countByKind({ pairs }: LassoResult, rows: Int32Array): Record<PairKind, number> {
  const counts = [0, 0, 0];
  for (let i = 0; i < rows.length; i++) {
    const kind = kindOf(pairs.genotypeR[rows[i]]);
    counts[kind === 'identical' ? 0 : kind === 'linked' ? 1 : 2]++;
  }
  return { identical: counts[0], linked: counts[1], unlinked: counts[2] };
}

/** The pairs at each hundredth of c1 or c2, with the other cutoffs held (the paper's figure 5). */
export function cutoffCurve(
  { pairs }: LassoResult,
  cutoffs: PairCutoffs,
  varied: 'c1' | 'c2',
): (PairCounts & { cutoff: number })[] {
  const { weightR, shareA, shareB, genotypeR, logQ } = pairs;
  const { c1, c2, maxGenotypeR } = cutoffs;
  const leastLogQ = toLog(cutoffs.fdr);
  // Step k stands for c1 = −k/100 or c2 = k/100. A pair is counted at the strictest step it passes.
  const candidates = new Int32Array(101);
  const supported = new Int32Array(101);
  for (let row = 0; row < weightR.length; row++) {
    const share = shareA[row] < shareB[row] ? shareA[row] : shareB[row];
    if ((varied === 'c1' ? share <= c2 : weightR[row] > c1) || Math.abs(genotypeR[row]) > maxGenotypeR) continue;
    const step = varied === 'c1' ? Math.floor(-100 * weightR[row] + 1e-11) : Math.ceil(100 * share - 1e-11) - 1;
    candidates[step]++;
    if (logQ[row] >= leastLogQ) supported[step]++;
  }
  const curve: (PairCounts & { cutoff: number })[] = [];
  const loosest = Math.round(100 * (varied === 'c1' ? -LOOSEST_C1 : LOOSEST_C2));
  for (let step = 100, total = { candidates: 0, supported: 0 }; step >= loosest; step--) {
    total = { candidates: total.candidates + candidates[step], supported: total.supported + supported[step] };
    curve.push({ ...total, cutoff: (varied === 'c1' ? -step : step) / 100 });
  }
  return curve;
}
