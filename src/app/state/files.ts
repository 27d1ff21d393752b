import type { Loaded, ReadFile } from '../../project/project';
import type { Inspection } from '../../formats/read';
import type { Role } from '../../formats/roles';
import type { ReadSettings } from '../../formats/settings';
import type { StudyContents } from '../../formats/contents';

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
  /** The size of a file that came inside a project. Only what was read from it is at hand, and `file` is empty. */
  storedBytes?: number;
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

export function bytesIn({ file, storedBytes }: FileEntry): number {
  return storedBytes ?? file.size;
}

export function readFilesOf(entries: FileEntry[]): ReadFile[] {
  return entries.flatMap((entry) => {
    const { file, sha256, read } = entry;
    const role = entry.role ?? (isCompanion(entries, entry) ? 'companion' : undefined);
    return role && sha256 ? [{ role, name: file.name, bytes: bytesIn(entry), sha256, contents: read?.contents }] : [];
  });
}

/** The entries of a study that was saved. */
export function storedEntries({ individuals, settings }: Loaded): FileEntry[] {
  const files = individuals?.files ?? [];
  const needs = files.filter(({ role }) => role === 'companion').map(({ name }) => name);
  return files.map(({ role, name, bytes, sha256, contents }) => {
    const roles = contents ? [role as Role] : [];
    return {
      file: new File([], name),
      storedBytes: bytes,
      sha256,
      role: roles.at(0),
      roleIsChosen: true,
      inspection: { format: 'Saved with the analysis', roles, needs: role === 'genotypes' ? needs : [], preview: [] },
      read: contents && { contents, settings },
    };
  });
}
