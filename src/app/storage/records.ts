// Puts a project's stored form in the browser's database, and takes it out again, one piece at a time.
import { METHODS } from '../../analyses';
import { damaged } from '../../project/container';
import { piecesOf, putTogether, takeApart, type Outline } from '../../project/pieces';
import type { Project } from '../../project/project';
import { restore } from '../../project/restore';
import { PROJECT_VERSION, type Stored } from '../../project/schema';
import { store } from '../../project/store';
import type { Study } from '../../study/study';
import { filesOnDisk, SHELF } from '../state/at-hand';
import { handleOf } from '../state/handles';
import type { SavedDraft, StoredDraft } from './drafts';
import { keyOf, keys, startingWith, type Saved, type Slot, type Transaction } from './database';

/** The bundle's name holds a hash of the code. */
const BUILD = import.meta.url;
const PIECE_BYTES = 1 << 22;

function titleOf({ simulated, inputs, cohort }: Study): string {
  const name = simulated
    ? `Example: ${simulated}`
    : inputs
        .slice(0, 2)
        .map((input) => input.name)
        .join(', ');
  return cohort ? name : `${name} (results only)`;
}

/** A run is told by its duration, to a fraction of a millisecond. The view is left out. */
function fingerprintOf(
  { study, runs, otherRuns = [], jobs = {}, referenceFiles }: Project,
  settings: object,
  draft?: SavedDraft,
): string {
  return JSON.stringify([
    [...study.inputs, ...referenceFiles].map(({ role, sha256, context = '' }) => role + sha256 + context),
    study.cohort !== undefined,
    settings,
    ...(draft?.entries.filter((entry) => typeof entry !== 'number').map(({ name }) => name) ?? []),
    METHODS.map(({ name }) => [
      runs[name]?.seconds,
      runs[name]?.control !== undefined,
      jobs[name] && keyOf(jobs[name]),
    ]),
    ...otherRuns.map(({ run }) => [run.seconds, run.control !== undefined]),
  ]);
}

function handlesOf(study: Study): Saved['handles'] {
  return Object.fromEntries(
    filesOnDisk(study).flatMap(({ sha256 }) => {
      const handle = handleOf(sha256);
      return handle ? [[sha256, handle]] : [];
    }),
  );
}

/** Writes the records that the slot lacks, and deletes those that it no longer needs. Gives the keys of them all. */
export async function writeRecords(
  transaction: Transaction<'readwrite'>,
  { id, stored }: Slot,
  project: Project,
  { draft, records: ofDraft }: StoredDraft,
  savedAt: number,
): Promise<Set<string>> {
  const { head, records: ofProject } = store(project, keyOf);
  const records = { ...ofProject, ...ofDraft };
  const table = transaction.objectStore('records');
  for (const key of stored) if (!(key in records)) await table.delete(startingWith(id, key));
  for (const [key, record] of Object.entries(records)) {
    if (stored.has(key)) continue;
    const { outline, bytes } = takeApart(record);
    await table.put(outline, [id, key]);
    let number = 0;
    // The browser would store all the memory behind a view, so each piece is copied out.
    for (const piece of piecesOf(bytes, PIECE_BYTES)) await table.put(piece.slice(), [id, key, 0, number++]);
  }
  const { study } = project;
  await transaction
    .objectStore('heads')
    .put({
      ...head,
      id,
      version: PROJECT_VERSION,
      build: BUILD,
      savedAt,
      draft,
      title: titleOf(study),
      fingerprint: fingerprintOf(project, head.settings, draft),
      sizes: study.sizes,
      handles: handlesOf(study),
    });
  return new Set(Object.keys(records));
}

async function readRecord(
  transaction: Transaction<'readonly'>,
  { id, version, title }: Saved,
  key: string,
): Promise<unknown> {
  const table = transaction.objectStore('records');
  const record = await table.get([id, key]);
  if (version === 1) return record;
  const { whole, bytes } = putTogether(record as Outline);
  let number = 0;
  for (const piece of piecesOf(bytes, PIECE_BYTES)) {
    const kept = await table.get([id, key, 0, number++]);
    if (!(kept instanceof Uint8Array) || kept.length !== piece.length) throw damaged(title);
    piece.set(kept);
  }
  return whole;
}

/** Gives the project, and the records that it came from with their keys. */
export async function readRecords(
  transaction: Transaction<'readonly'>,
  saved: Saved,
): Promise<{ project: Project; records: Stored['records']; stored: Set<string> }> {
  const names = await transaction.objectStore('records').getAllKeys(startingWith(saved.id));
  const stored = new Set(names.filter((name) => name.length === 2).map((name) => name[1]));
  const records: Stored['records'] = {};
  for (const key of stored) records[key] = await readRecord(transaction, saved, key);
  // What gets no key here gets a new one when it is next saved: an earlier version's records, and another build's jobs.
  const isJob = (key: string): boolean => Object.values(saved.jobs).some(({ parts }) => parts === key);
  const project = restore(saved.title, saved.version, { head: saved, records }, SHELF, (value, key) => {
    if (saved.version === PROJECT_VERSION && (saved.build === BUILD || !isJob(key))) keys.set(value, key);
  });
  return { project, records, stored };
}
