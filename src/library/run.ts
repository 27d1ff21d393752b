import type { AnyValues } from '../base/setting';
import type { Progress } from '../base/work';
import { runWhole, type Analysis, type Outcome } from '../engine/analysis';
import { runnerOn } from '../engine/runner';
import { Pool } from '../engine/threads/pool';
import type { References } from '../formats/references/references';
import type { WholeStudy } from '../study/study';
import { spawnNodeWorker } from './spawn-node';

/** Runs an analysis whole, on threads of its own. */
export async function runOnThreads(
  analysis: Analysis,
  study: WholeStudy,
  values: AnyValues,
  references: References,
  { threads, onProgress }: { threads: number; onProgress?: (progress: Progress) => void },
): Promise<Outcome> {
  const { catalog } = study;
  analysis.check?.(catalog, values, references);
  const pool = new Pool(spawnNodeWorker, threads);
  const result = await runWhole(analysis, study, values, runnerOn(pool, onProgress)).finally(() => pool.close());
  return { catalog, result, values, references };
}
