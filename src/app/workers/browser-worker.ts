import { expose } from 'comlink';
import { TASKS } from '../../analyses';
import { taskHost } from '../../engine/threads/task-host';
import { studyHost } from './study-host';

expose({ ...taskHost(TASKS), ...studyHost });

// No event tells a page that its worker has died, but the browser then releases the worker's locks.
// Locks exist only in secure contexts, hence the `?.`.
void navigator.locks?.request(self.name, () => {
  postMessage('locked');
  return new Promise(() => {});
});
