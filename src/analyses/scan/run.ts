import { joinColumns, takeRows, type Columns } from '../../numerics/columns';
import { toLog } from '../../numerics/false-discovery';
import { firstIndex, indices, indicesWhere } from '../../numerics/indices';
import { largestFirst } from '../../numerics/order';
import type { Study } from '../../study/load/prepare';
import type { Scope } from '../../study/settings';
import type { Runner } from '../../engine/runner';
import { ALWAYS_KEPT_P, collectTests, type Collection } from '../../engine/association/collect';
import { LEAST_LOD, type ScanSettings } from './settings';
import { logQAmong, settle, type SettledTests } from '../../engine/association/settle';
import { lodOf, TEST_FIELDS, type TestField } from '../../engine/association/task';

export type Tests = Columns<TestField | 'logQ'>;

export interface ScanResult extends SettledTests, Pick<ScanSettings, 'model' | 'pMax'> {
  scope: Scope;
  /** Each gene's strongest test, the strongest first. */
  best: Tests;
}

export function workScan(
  study: Study,
  { model, pMax, scope, fdr }: ScanSettings & { fdr: number },
  run: Runner,
): Promise<Collection> {
  const leastLod = model === 'lod' && pMax === null ? LEAST_LOD : undefined;
  return collectTests(
    study,
    { byClass: model !== 'linear', scope: scope ?? 'all', fdr, pMax: pMax ?? undefined, leastLod, wantsBest: true },
    run,
  );
}

export function finishScan(pieces: Collection[], { model, pMax }: Pick<ScanSettings, 'model' | 'pMax'>): ScanResult {
  const settled = settle(pieces);
  const leaders = joinColumns(
    TEST_FIELDS,
    pieces.map((piece) => piece.best),
  );
  const best = takeRows(
    leaders,
    largestFirst(leaders.logP, (a, b) => leaders.gene[a] - leaders.gene[b]),
  );
  return {
    ...settled,
    model,
    pMax,
    scope: pieces[0].request.scope,
    best: { ...best, logQ: logQAmong(settled, best.logP) },
  };
}

export function lodAt(tests: Tests, row: number): number {
  return lodOf(tests.rSquared[row], tests.samples[row]);
}

/** The rows with q within the FDR. Tests are strongest first, so they are the first rows. */
export function hitRows({ tests: { logQ } }: SettledTests, fdr: number): Int32Array {
  return indices(firstIndex(logQ.length, (row) => logQ[row] < toLog(fdr)));
}

/** The rows that a scan reports. */
export function reportedRows({ tests, model, pMax }: ScanResult, fdr: number): Int32Array {
  const [leastLogP, leastLogQ] = [toLog(pMax ?? ALWAYS_KEPT_P), toLog(fdr)];
  return indicesWhere(
    tests.gene.length,
    (row) =>
      tests.logP[row] >= leastLogP ||
      (pMax === null && (tests.logQ[row] >= leastLogQ || (model === 'lod' && lodAt(tests, row) >= LEAST_LOD))),
  );
}
