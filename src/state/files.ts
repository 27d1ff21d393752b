import type { Inspection } from '../formats/read';
import type { InputRecord, Role } from '../formats/roles';
import type { ReadSettings } from '../formats/settings';
import type { StudyContents } from '../study/contents';

/** A file that the user has added, and what has come of it so far. */
export interface FileEntry {
  file: File;
  inspection?: Inspection;
  /** None for a file that is not used. */
  role?: Role;
  /** A role that the user set is never second-guessed. */
  roleIsChosen?: boolean;
  read?: { contents: Partial<StudyContents>; settings: ReadSettings };
  sha256?: string;
  problem?: string;
}

export function isMatrix(role: Role | undefined): boolean {
  return role === 'genotypes' || role === 'expression' || role === 'cross';
}

export function holds(entries: FileEntry[], role: Role): boolean {
  return entries.some((entry) => entry.role === role || (entry.role === 'cross' && isMatrix(role)));
}

export function isWholeStudy(entries: FileEntry[]): boolean {
  return holds(entries, 'genotypes') && holds(entries, 'expression');
}

/** A whole study replaces a whole study. Otherwise a file replaces those of its name, and a matrix those of its role. */
export function withAdded(entries: FileEntry[], added: FileEntry[]): FileEntry[] {
  const wasWhole = isWholeStudy(entries);
  if (wasWhole && isWholeStudy(added)) return added;
  const isReplaced = ({ file, role, problem }: FileEntry): boolean =>
    added.some((entry) => entry.file.name === file.name) ||
    (role !== undefined && holds(added, role) && (problem !== undefined || (wasWhole && isMatrix(role))));
  // A file whose companion has just come, or changed, must be read again.
  const refreshed = (entry: FileEntry): FileEntry =>
    added.some(({ file }) => entry.inspection?.needs.includes(file.name))
      ? { ...entry, read: undefined, problem: undefined }
      : entry;
  return [...entries.filter((entry) => !isReplaced(entry)).map(refreshed), ...added];
}

export function isCompanion(entries: FileEntry[], { file }: FileEntry): boolean {
  return entries.some(({ role, inspection }) => role && inspection?.needs.includes(file.name));
}

export function inputsOf(entries: FileEntry[]): InputRecord[] {
  return entries.flatMap((entry) => {
    const role = entry.role ?? (isCompanion(entries, entry) ? 'companion' : undefined);
    return role && entry.sha256 ? [{ role, name: entry.file.name, bytes: entry.file.size, sha256: entry.sha256 }] : [];
  });
}
