import { availableParallelism } from 'node:os';
import { numberSetting, switchSetting } from '../base/setting';

export const CONTROL_SETTING = switchSetting({
  label: 'Control',
  help: 'Repeat the run on shuffled samples, and count what they give at the real run’s thresholds.',
});

export const THREADS_SETTING = numberSetting({
  label: 'Threads',
  help: 'How many threads to work on. The result is the same for any number.',
  default: availableParallelism(),
  range: { min: 1, max: 1024, whole: true },
});
