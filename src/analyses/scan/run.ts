import { ALWAYS_KEPT_P, collectTests, type Collection } from '../../engine/association/collect';
import { LEAST_LOD, lodAt, logQAmong, settle, type SettledTests, type Tests } from '../../engine/association/settle';
import { TEST_FIELDS } from '../../engine/association/task';
import type { Runner } from '../../engine/runner';
import { joinColumns, takeRows } from '../../numerics/columns';
import { toLog } from '../../numerics/false-discovery';
import { indicesWhere } from '../../numerics/indices';
import { largestFirst } from '../../numerics/order';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import type { ScanSettings } from './settings';

export interface ScanResult extends SettledTests, Pick<ScanSettings, 'model' | 'pMax'> {
  scope: Scope;
  /** Each gene's strongest test, the strongest first. */
  best: Tests;
}

export function workScan(
  study: Subject,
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

export function finishScan(parts: Collection[], { model, pMax }: Pick<ScanSettings, 'model' | 'pMax'>): ScanResult {
  const settled = settle(parts);
  const leaders = joinColumns(
    TEST_FIELDS,
    parts.map((part) => part.best),
  );
  const best = takeRows(
    leaders,
    largestFirst(leaders.logP, (a, b) => leaders.gene[a] - leaders.gene[b]),
  );
  return {
    ...settled,
    model,
    pMax,
    scope: parts[0].request.scope,
    best: { ...best, logQ: logQAmong(settled, best.logP) },
  };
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
