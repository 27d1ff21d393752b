// The analyses that this browser has kept.
import { PROJECT_VERSION } from '../../formats/stored-header';
import { METHOD_NAMES } from '../../analyses/index';
import { InputError } from '../../base/input-error';
import { showProject } from '../state/load';
import { carryOut } from '../state/runs';
import { goTo } from '../state/view';
import { claimSlot, leaveSlot } from './autosave';
import { database, startingWith, useStorage, type Head } from './database';
import { putTogether } from './records';

const IN_ANOTHER_TAB = 'That analysis is open in another tab. Go on there, or close that tab and try again.';

/** The newest first. */
export async function savedAnalyses(): Promise<Head[]> {
  return (await (await database()).getAll('heads')).sort((a, b) => b.savedAt - a.savedAt);
}

/** Opens a saved analysis, and resumes any run that was cut short. */
export async function reopen(id: string): Promise<void> {
  if (useStorage.getState().slot?.id === id) return goTo('study');
  const slot = await claimSlot(id);
  if (!slot) throw new InputError(IN_ANOTHER_TAB);
  try {
    const transaction = (await database()).transaction(['heads', 'records']);
    const head = await transaction.objectStore('heads').get(id);
    if (!head) throw new InputError('That analysis has been erased.');
    if (head.version > PROJECT_VERSION) {
      throw new InputError('That analysis was saved by a newer alteqtl. Reload the page to update.');
    }
    const store = transaction.objectStore('records');
    const names = (await store.getAllKeys(startingWith(id))).filter((name) => name.length === 2);
    const records = new Map(await Promise.all(names.map(async (name) => [name[1], await store.get(name)] as const)));
    const { project, jobs } = putTogether(head, records);
    slot.stored = new Set(records.keys());
    await showProject(project, slot);
    for (const name of METHOD_NAMES) if (jobs[name]) void carryOut(name, jobs[name]);
  } catch (error) {
    slot.release();
    throw error;
  }
}

/** Erases one analysis, or without an ID all of them. A tab that has one open stops saving it. */
export async function erase(id?: string): Promise<void> {
  const { slot } = useStorage.getState();
  const isOwn = slot !== undefined && (id === undefined || slot.id === id);
  if (isOwn) await leaveSlot();
  const transaction = (await database()).transaction(['heads', 'records'], 'readwrite');
  const [heads, records] = [transaction.objectStore('heads'), transaction.objectStore('records')];
  await Promise.all([
    transaction.done,
    ...(id === undefined ? [heads.clear(), records.clear()] : [heads.delete(id), records.delete(startingWith(id))]),
  ]);
  useStorage.setState(({ revision }) => ({ revision: revision + 1, ...(isOwn && { status: 'off' }) }));
}
