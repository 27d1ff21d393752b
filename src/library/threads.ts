import { availableParallelism } from 'node:os';
import { numberSetting } from '../base/setting';

export const THREADS_SETTING = numberSetting({
  label: 'Threads',
  help: 'How many threads to work on. The result is the same for any number.',
  default: availableParallelism(),
  range: { min: 1, max: 1024, whole: true },
});
