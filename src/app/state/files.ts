import type { Inspection } from '../../formats/read';
import type { Role } from '../../formats/roles';
import type { Input } from '../../study/load/inputs';
import type { Study } from '../../study/study';

/** A file that the user has added. */
export interface FileEntry extends Input<File> {
  inspection?: Inspection;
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

/** The entries of a study that was saved. */
export function storedEntries({ origin, settings }: Study): FileEntry[] {
  const files = origin?.files ?? [];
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
