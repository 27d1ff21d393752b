import { METHODS } from '../../analyses';
import type { Project } from '../../project/project';
import { useOtherRuns } from '../state/other-runs';
import { useReferences } from '../state/references';
import { useRuns } from '../state/runs';
import { useSettings } from '../state/settings';
import { currentProject } from '../state/snapshot';
import { useStudy, type StudyState } from '../state/study';
import { useView } from '../state/view';
import { database, deleteSaved, keyOf, randomKey, useStorage, type Slot, type StorageState } from './database';
import { storeDraft, type StoredDraft } from './drafts';
import { writeRecords } from './records';

const DELAY_MS = 400;
/** After a reload, the page before may hold its slot for a moment. */
const HANDOVER_MS = 1500;

let timer: ReturnType<typeof setTimeout> | undefined;
let queue = Promise.resolve();
let waitingSaves = 0;

/** A slot for this tab alone, or undefined if another tab has it. The browser frees it when a tab closes or crashes. */
export function claimSlot(id: string): Promise<Slot | undefined> {
  return new Promise((claimed) => {
    const hold = (): Promise<void> => new Promise((release) => claimed({ id, stored: new Set(), release }));
    // Locks exist only in secure contexts.
    const request = navigator.locks?.request(`alteqtl-slot-${id}`, { signal: AbortSignal.timeout(HANDOVER_MS) }, hold);
    (request ?? hold()).catch(() => claimed(undefined));
  });
}

/** Erases the other copies of what has just been saved, as when a project is opened twice. One that is open stays. */
async function eraseCopies({ id }: Slot): Promise<void> {
  // Without locks there is no telling which are open.
  if (!navigator.locks) return;
  const heads = await (await database()).getAll('heads');
  const { fingerprint } = heads.find((head) => head.id === id) ?? {};
  for (const copy of heads.filter((head) => fingerprint && head.id !== id && head.fingerprint === fingerprint)) {
    const claimed = await claimSlot(copy.id);
    if (claimed && (await (await database()).get('heads', copy.id))?.fingerprint === fingerprint) {
      await deleteSaved(copy.id);
    }
    claimed?.release();
  }
}

/** One transaction, so a save that fails leaves the one before it whole. False if the slot has been erased. */
async function write(slot: Slot, project: Project, draft: StoredDraft): Promise<boolean> {
  const transaction = (await database()).transaction(['heads', 'records'], 'readwrite');
  const savedAt = Date.now();
  async function change(): Promise<Set<string>> {
    const head = await transaction.objectStore('heads').get(slot.id);
    if (slot.stored.size > 0 && !head) return new Set();
    // Without locks, another tab can open the same analysis. Once that has saved it, this one goes on in a copy.
    if (head && head.savedAt !== slot.savedAt) Object.assign(slot, { id: randomKey(), stored: new Set() });
    return writeRecords(transaction, slot, project, draft, savedAt);
  }
  const abort = (error: unknown): never => {
    if (!transaction.error) transaction.abort();
    throw error;
  };
  [, slot.stored] = await Promise.all([transaction.done, change().catch(abort)]);
  slot.savedAt = savedAt;
  return slot.stored.size > 0;
}

function problemOf(error: unknown): string {
  const cause =
    (error as Error | null)?.name === 'QuotaExceededError'
      ? 'This browser has no room left'
      : 'This browser would not store it';
  return `Your latest work is not saved. ${cause}. What was saved before is intact. Save a project file, or erase older analyses.`;
}

async function save(slot: Slot, project: Project, files: StudyState): Promise<void> {
  const [id, isFirst] = [slot.id, slot.stored.size === 0];
  const outcome = await write(slot, project, await storeDraft(files, keyOf)).then(
    (isWritten): Partial<StorageState> => ({ status: isWritten ? 'saved' : 'off', problem: undefined }),
    (error: unknown): Partial<StorageState> => ({ status: 'failed', problem: problemOf(error) }),
  );
  // A copy that cannot be erased does no harm.
  if (isFirst && outcome.status === 'saved') await eraseCopies(slot).catch(() => {});
  const { slot: current, revision } = useStorage.getState();
  // A change made meanwhile has yet to be saved.
  const isBehind = --waitingSaves > 0 || timer !== undefined;
  if (current === slot) useStorage.setState(outcome.status === 'saved' && isBehind ? { problem: undefined } : outcome);
  if (isFirst || slot.id !== id) useStorage.setState({ revision: revision + 1 });
}

function saveNow(): void {
  clearTimeout(timer);
  timer = undefined;
  const { slot } = useStorage.getState();
  const project = currentProject();
  if (!slot || !project) return;

  const files = useStudy.getState();
  waitingSaves++;
  queue = queue.then(() => save(slot, project, files));
}

function schedule(): void {
  const { slot, status } = useStorage.getState();
  if (!slot || status === 'off') return;
  if (status === 'saved') useStorage.setState({ status: 'unsaved' });
  timer ??= setTimeout(saveNow, DELAY_MS);
}

/** Saves what is open, and lets go of its slot. Call it just before another analysis takes its place. */
export function leaveSlot(): Promise<void> {
  const { slot } = useStorage.getState();
  if (timer) saveNow();
  useStorage.setState({ slot: undefined, status: 'unsaved', problem: undefined });
  return (queue = queue.then(() => slot?.release()));
}

/** Starts saving what is open, in the given slot or a new one. */
export async function enterSlot(given?: Slot): Promise<void> {
  const slot = given ?? (await claimSlot(randomKey()));
  useStorage.getState().slot?.release();
  useStorage.setState({ slot, status: 'unsaved' });
  schedule();
}

useSettings.subscribe(schedule);
useView.subscribe(schedule);
useOtherRuns.subscribe(schedule);
useStudy.subscribe((now, before) => (now.study !== before.study || now.settled !== before.settled) && schedule());
useReferences.subscribe((now, before) => now.files !== before.files && schedule());
useRuns.subscribe(
  (now, before) =>
    METHODS.some(({ name }) => now[name].run !== before[name].run || now[name].job !== before[name].job) && schedule(),
);

addEventListener('visibilitychange', () => timer && saveNow());
addEventListener('beforeunload', (event) => useStorage.getState().status === 'failed' && event.preventDefault());
