import type { Cohort } from '../../study/cohort';
import { contrastScanTask } from '../contrast/scan-task';
import { mixedScanTask } from '../mixed/scan-task';
import { above } from './strongest';
import { scanTask } from './task';

/** Tests below a unit's floor never leave their thread, so they are neither sent nor stored for resuming. */
function floored(task: typeof scanTask): typeof scanTask {
  return {
    ...task,
    open(shared, borrow) {
      const work = task.open(shared, borrow);
      return async (unit) => {
        const part = await work(unit);
        return unit.floor ? { ...part, tests: above(part.tests, unit.floor) } : part;
      };
    },
  };
}

export const SCAN_TASKS = {
  plain: floored(scanTask),
  mixed: floored(mixedScanTask),
  contrast: floored(contrastScanTask),
};

export function scanTaskFor({ contrast, relatedness }: Cohort): typeof scanTask {
  return SCAN_TASKS[contrast ? 'contrast' : relatedness ? 'mixed' : 'plain'];
}
