import type { Inspection } from '../../formats/read';
import type { Role } from '../../formats/roles';
import { isCompanion, type Input } from '../../study/load/inputs';
import { isSieved, sieveKey } from '../../study/load/sieve';
import type { Study } from '../../study/study';

/** A file that the user has added. */
export interface FileEntry extends Input<File> {
  inspection?: Inspection;
  /** What it seems to be, where taking it for that could spoil the study. It has no role until the user has said. */
  seemsToBe?: Role;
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

/** A VCF or a .bed can only be genotypes. A plain table of numbers could be covariates too. */
function couldSpoil(entries: FileEntry[], { role, inspection }: FileEntry): boolean {
  return isMatrix(role) && isWholeStudy(entries) && (role !== 'genotypes' || (inspection?.roles.length ?? 0) > 1);
}

/** Both are the same bytes. Only a file whose checksum has been taken can be told to be so. */
export function isTwin(a: FileEntry, b: FileEntry): boolean {
  return a.sha256 !== undefined && a.sha256 === b.sha256;
}

/**
 * Files add to the study. A file that it has already changes nothing, one of the same name is a mended copy, and a whole
 * study with no matrix in common is another study. Where a matrix could be meant in several ways, the user is asked.
 */
export function withAdded(entries: FileEntry[], dropped: FileEntry[]): FileEntry[] {
  const added = dropped.filter((entry) => !entries.some((old) => isTwin(old, entry)));
  if (isWholeStudy(entries) && isWholeStudy(added)) return asCompanions(dropped);
  // A file that came inside a project gets its bytes back, and can be read again.
  const withFile = (old: FileEntry): FileEntry => {
    const twin =
      old.storedBytes === undefined
        ? undefined
        : dropped.find((entry) => isTwin(old, entry) && entry.file.name === old.file.name);
    return twin
      ? { ...old, file: twin.file, inspection: twin.inspection, storedBytes: undefined, problem: undefined }
      : old;
  };
  if (added.length === 0 && entries.every((old) => withFile(old) === old)) return entries;

  const isReplaced = ({ file, role, problem }: FileEntry): boolean =>
    added.some((entry) => entry.file.name === file.name) ||
    (role !== undefined && problem !== undefined && holds(added, role));
  // A file whose companion has just come, or changed, must be read again.
  const refreshed = (entry: FileEntry): FileEntry =>
    added.some((other) => isCompanion([entry], other)) ? { ...entry, read: undefined, problem: undefined } : entry;
  const staying = entries
    .map(withFile)
    .filter((entry) => !isReplaced(entry))
    .map(refreshed);
  const isMended = ({ file }: FileEntry): boolean => entries.some((old) => old.role && old.file.name === file.name);
  const asked = (entry: FileEntry): FileEntry =>
    couldSpoil(staying, entry) && !isMended(entry) ? { ...entry, role: undefined, seemsToBe: entry.role } : entry;
  return asCompanions([...staying, ...added.map(asked)]);
}

/** A file that another needs, such as a .bim or one of R/qtl2's tables, has no role of its own unless the user gave it one. */
function asCompanions(entries: FileEntry[]): FileEntry[] {
  const owners = entries.map((entry) => ({ ...entry, role: entry.role ?? entry.seemsToBe }));
  return entries.map((entry) =>
    (entry.role ?? entry.problem ?? entry.seemsToBe) && !entry.roleIsChosen && isCompanion(owners, entry)
      ? { ...entry, role: undefined, seemsToBe: undefined, read: undefined, problem: undefined }
      : entry,
  );
}

/** Without the files that `entry` takes the place of, or the companions that only they needed. */
export function withoutRivals(entries: FileEntry[], entry: FileEntry): FileEntry[] {
  const rivals = entries.filter(
    (other) =>
      other.file !== entry.file &&
      isMatrix(other.role) &&
      entry.role !== undefined &&
      (holds([other], entry.role) || entry.role === 'cross'),
  );
  const staying = entries.filter((other) => !rivals.includes(other));
  return staying.filter((other) => !isCompanion(rivals, other) || isCompanion(staying, other));
}

export function needsAttention({ problem, seemsToBe }: FileEntry): boolean {
  return problem !== undefined || seemsToBe !== undefined;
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
      inspection: {
        format: 'Saved with the analysis',
        roles,
        needs: ['genotypes', 'cross', 'kinship'].includes(role) ? needs : [],
        preview: [],
      },
      read: contents && { contents, settings, sieveKey: isSieved(settings) ? sieveKey(settings, files) : undefined },
    };
  });
}
