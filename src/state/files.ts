import type { Inspection } from '../formats/read';
import type { Role } from '../formats/roles';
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

export function holds(entries: FileEntry[], role: Role): boolean {
  return entries.some((entry) => entry.role === role);
}

export function isWholeStudy(entries: FileEntry[]): boolean {
  return holds(entries, 'genotypes') && holds(entries, 'expression');
}

/** A whole study replaces everything. Otherwise a file replaces those of its name, and a matrix those of its role. */
export function withAdded(entries: FileEntry[], added: FileEntry[]): FileEntry[] {
  if (isWholeStudy(added)) return added;
  const isReplaced = ({ file, role, problem }: FileEntry): boolean =>
    added.some((entry) => entry.file.name === file.name) ||
    (role !== undefined &&
      holds(added, role) &&
      (problem !== undefined || (isWholeStudy(entries) && (role === 'genotypes' || role === 'expression'))));
  return [...entries.filter((entry) => !isReplaced(entry)), ...added];
}
