// Keeps the whole list of files in the browser, and not just those behind the study: a file that is refused, in
// question or not used, and changes that have yet to make a study. A project file holds none of this.
import * as v from 'valibot';
import type { Role } from '../../formats/roles';
import { READ_SETTINGS } from '../../formats/settings';
import { parsed } from '../../project/restore';
import { CONTENTS, type Stored } from '../../project/schema';
import { textsOf } from '../../project/store';
import { bytesIn } from '../../study/load/inputs';
import { STUDY_SETTINGS } from '../../study/settings';
import { isSameFile, lastReading, withRole, type FileEntry } from '../state/files';
import type { StudyState } from '../state/study';

/** Of a larger file that is not behind the study, only what has been read from it is kept. */
const MOST_BYTES_COPIED = 64e6;

type Described = Pick<
  FileEntry,
  'inspection' | 'role' | 'context' | 'roleIsChosen' | 'seemsToBe' | 'sha256' | 'problem' | 'isMisfit'
>;

/** `copy` and `contents` are the keys of records. */
interface SavedEntry extends Described {
  name: string;
  bytes: number;
  copy?: string;
  reading?: { role: Role; contents: string; settings: Record<string, string>; sieveKey?: string };
}

export interface SavedDraft {
  /** A number stands for that one of the study's files. */
  entries: (number | SavedEntry)[];
  settings: Record<string, string>;
  isNewAnalysis?: boolean;
  problem?: string;
}

export interface StoredDraft {
  draft?: SavedDraft;
  records: Stored['records'];
}

const copies = new WeakMap<File, Uint8Array>();

function canBeCopied({ file, storedBytes }: FileEntry): boolean {
  return storedBytes === undefined && file.size <= MOST_BYTES_COPIED;
}

/** The files that a reload would forget, or ask for again. */
export function unsavedFiles({ entries, studyEntries, offered = [] }: StudyState): FileEntry[] {
  const isKept = (entry: FileEntry): boolean =>
    canBeCopied(entry) ||
    (entry.problem ?? lastReading(entry)) !== undefined ||
    studyEntries.some((old) => isSameFile(old, entry));
  return [...offered, ...entries.filter((entry) => !isKept(entry))];
}

async function copyOf(entry: FileEntry): Promise<Uint8Array | undefined> {
  const { file } = entry;
  if (canBeCopied(entry) && !copies.has(file)) {
    // A file that has changed on disk can no longer be read, and is asked for after a reload.
    await file.arrayBuffer().then(
      (buffer) => copies.set(file, new Uint8Array(buffer)),
      () => {},
    );
  }
  return copies.get(file);
}

export async function storeDraft(
  { settled, studyEntries }: StudyState,
  keyOf: (value: object) => string,
): Promise<StoredDraft> {
  const records: Stored['records'] = {};
  if (!settled) return { records };
  function put(record: object): string {
    records[keyOf(record)] = record;
    return keyOf(record);
  }
  async function saved(entry: FileEntry): Promise<number | SavedEntry> {
    const { file, inspection, role, context, roleIsChosen, seemsToBe, sha256, problem, isMisfit } = entry;
    const inStudy = problem ? -1 : studyEntries.findIndex((old) => isSameFile(old, entry));
    if (inStudy >= 0) return inStudy;
    const copy = await copyOf(entry);
    const last = copy ? undefined : lastReading(entry);
    const reading = last && {
      role: last.role,
      contents: put(last.read.contents),
      settings: textsOf(READ_SETTINGS, last.read.settings),
      sieveKey: last.read.sieveKey,
    };
    const described = { inspection, role, context, roleIsChosen, seemsToBe, sha256, problem, isMisfit };
    return { ...described, name: file.name, bytes: bytesIn(entry), copy: copy && put(copy), reading };
  }
  const { isNewAnalysis, problem } = settled;
  const entries = await Promise.all(settled.entries.map(saved));
  return { draft: { entries, settings: textsOf(STUDY_SETTINGS, settled.settings), isNewAnalysis, problem }, records };
}

/** `onRecord` hears which key each large object was stored under. */
export function restoreDraft(
  { draft, records }: StoredDraft,
  studyEntries: FileEntry[],
  onRecord: (value: object, key: string) => void,
): StudyState['settled'] {
  function restored({ name, bytes, copy, reading, ...described }: SavedEntry): FileEntry {
    if (copy !== undefined) {
      const content = records[copy] as Uint8Array<ArrayBuffer>;
      const file = new File([content], name);
      copies.set(file, content);
      onRecord(content, copy);
      return { ...described, file };
    }
    const entry = { ...described, file: new File([], name), storedBytes: bytes };
    const contents = v.safeParse(CONTENTS, reading && records[reading.contents]);
    if (!reading || !contents.success) {
      const problem = described.problem ?? `${name} was not saved in this browser. Add it again, or remove it.`;
      return { ...entry, problem, roleIsChosen: true, seemsToBe: undefined, isMisfit: undefined };
    }
    onRecord(contents.output, reading.contents);
    const read = {
      contents: contents.output,
      settings: parsed(READ_SETTINGS, reading.settings),
      sieveKey: reading.sieveKey,
    };
    return { ...withRole({ ...entry, role: reading.role, read }, described.role), ...described };
  }
  return (
    draft && {
      ...draft,
      entries: draft.entries.map((entry) => (typeof entry === 'number' ? studyEntries[entry] : restored(entry))),
      settings: parsed(STUDY_SETTINGS, draft.settings),
    }
  );
}
