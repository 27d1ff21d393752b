import type { Cohort } from '../../study/cohort';
import { contrastScanTask } from '../contrast/scan-task';
import { mixedScanTask } from '../mixed/scan-task';
import { scanTask } from './task';

export function scanTaskFor({ contrast, relatedness }: Cohort): typeof scanTask {
  return contrast ? contrastScanTask : relatedness ? mixedScanTask : scanTask;
}
