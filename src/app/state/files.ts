import type { Inspection } from '../../formats/read';
import type { Role } from '../../formats/roles';
import { contextNamedIn } from '../../study/contexts/names';
import { isCompanion, type Input } from '../../study/load/inputs';
import { isSieved, sieveKey } from '../../study/load/sieve';
import type { Study } from '../../study/study';

/** A file that the user has added. */
export interface FileEntry extends Input<File> {
  inspection?: Inspection;
  /** What it seems to be, where taking it for that could spoil the study. It has no role until the user has said. */
  seemsToBe?: Role;
  /** Its `problem` is that it does not fit the other files, so it is tried again whenever the study changes. */
  isMisfit?: boolean;
  /** What was read from it in the role that it had before, which may be all that is left of a saved file. */
  earlier?: Reading;
}

interface Reading {
  role: Role;
  read: NonNullable<FileEntry['read']>;
}

export function lastReading({ role, read, earlier }: FileEntry): Reading | undefined {
  return role && read ? { role, read } : earlier;
}

/** In the role that the user has chosen. */
export function withRole(entry: FileEntry, role: Role | undefined): FileEntry {
  const earlier = lastReading(entry);
  const read = earlier && earlier.role === role ? earlier.read : undefined;
  const mended = { seemsToBe: undefined, problem: undefined, isMisfit: undefined };
  return {
    ...entry,
    ...mended,
    role,
    roleIsChosen: true,
    read,
    earlier,
    context: role === entry.role ? entry.context : undefined,
  };
}

export function isMatrix(role: Role | undefined): boolean {
  return role === 'genotypes' || role === 'genotypeProbabilities' || role === 'expression' || role === 'cross';
}

export function holds(entries: FileEntry[], role: Role): boolean {
  return entries.some((entry) => entry.role === role || (entry.role === 'cross' && isMatrix(role)));
}

export function contextsIn(entries: FileEntry[]): string[] {
  return [...new Set(entries.flatMap(({ role, context }) => (role === 'expression' && context) || []))];
}

export function isWholeStudy(entries: FileEntry[]): boolean {
  const hasGenotypes = holds(entries, 'genotypes') || holds(entries, 'genotypeProbabilities');
  return hasGenotypes && (holds(entries, 'expression') || holds(entries, 'traits'));
}

/** A VCF or a .bed can only be genotypes. A plain table of numbers could be covariates too. */
function couldSpoil(entries: FileEntry[], { role, inspection }: FileEntry): boolean {
  const isTaken = role === 'expression' ? holds(entries, role) : isMatrix(role);
  return isTaken && isWholeStudy(entries) && (role !== 'genotypes' || (inspection?.roles.length ?? 0) > 1);
}

/** Both are the same bytes. Only a file whose checksum has been taken can be told to be so. */
export function isTwin(a: FileEntry, b: FileEntry): boolean {
  return a.sha256 !== undefined && a.sha256 === b.sha256;
}

/** Both are the same bytes in the same role and context. */
export function isSameFile(a: FileEntry, b: FileEntry): boolean {
  return a.role === b.role && a.context === b.context && (a.file === b.file || isTwin(a, b));
}

export function areSameFiles(a: FileEntry[], b: FileEntry[]): boolean {
  return a.length === b.length && a.every((entry, i) => isSameFile(entry, b[i]));
}

/** The files that a study would be made from. */
export function usedIn(entries: FileEntry[]): FileEntry[] {
  const sound = entries.filter((entry) => !needsAttention(entry));
  return sound.filter((entry) => entry.role ?? isCompanion(sound, entry));
}

/** A file that came inside a project gets its bytes back from its twin among `given`, and can be read again. */
export function withFiles(entries: FileEntry[], given: FileEntry[]): FileEntry[] {
  const restored = entries.map((old) => {
    if (old.storedBytes === undefined) return old;
    const twin = given.find(
      (entry) => entry.storedBytes === undefined && isTwin(old, entry) && entry.file.name === old.file.name,
    );
    if (!twin) return old;
    return { ...old, file: twin.file, inspection: twin.inspection, storedBytes: undefined, problem: undefined };
  });
  return restored.every((entry, i) => entry === entries[i]) ? entries : restored;
}

/**
 * Files add to the study. A file that it has already changes nothing, and one of the same name is a mended copy, which
 * keeps the place and the chosen role of the first. Where a matrix could be meant in several ways, the user is asked.
 * `known` are files that may have left the list, and take up their roles again if they come back.
 */
export function withAdded(entries: FileEntry[], dropped: FileEntry[], known: FileEntry[] = []): FileEntry[] {
  const added = dropped.filter((entry) => !entries.some((old) => isTwin(old, entry)));
  const present = withFiles(entries, dropped);
  if (added.length === 0) return present;

  const copyOf = ({ file }: FileEntry): FileEntry | undefined => added.find((entry) => entry.file.name === file.name);
  // Under another name, a file stands in for a refused one only where no sound file has that role.
  const isSuperseded = ({ role, problem }: FileEntry): boolean =>
    role !== undefined && problem !== undefined && holds(added, role) && !holds(usedIn(present), role);
  const staying = present.filter((old) => !copyOf(old) && !isSuperseded(old));
  function inItsRole(entry: FileEntry): FileEntry {
    const before =
      present.find((old) => old.role && old.file.name === entry.file.name) ?? known.find((old) => isTwin(old, entry));
    if (before?.roleIsChosen && before.role && entry.inspection?.roles.includes(before.role)) {
      return { ...withRole(entry, before.role), context: before.context };
    }
    if (before?.context !== undefined && before.role === entry.role) return { ...entry, context: before.context };
    if (entry.role === 'covariates') return { ...entry, context: contextNamedIn(entry.file.name, contextsIn(staying)) };
    const isAsked = couldSpoil(staying, entry) && before?.role !== entry.role;
    return isAsked ? { ...entry, role: undefined, seemsToBe: entry.role } : entry;
  }
  // A file whose companion has just come, or changed, must be read again.
  const refreshed = (entry: FileEntry): FileEntry =>
    added.some((other) => isCompanion([entry], other))
      ? { ...entry, read: undefined, earlier: undefined, problem: undefined }
      : entry;
  const inPlace = present.flatMap((old) => copyOf(old) ?? (staying.includes(old) ? old : []));
  return asCompanions(
    [...new Set([...inPlace, ...added])].map((entry) => (added.includes(entry) ? inItsRole(entry) : refreshed(entry))),
  );
}

/**
 * The matrices that corrected ones replace: their namesakes, or all of a role in which some new file has no namesake.
 * So one corrected chromosome leaves the others alone.
 */
export function replacedBy(entries: FileEntry[], corrected: FileEntry[]): FileEntry[] {
  const hasNamesake = (among: FileEntry[], { file }: FileEntry): boolean =>
    among.some((other) => other.file.name === file.name);
  const renamed = corrected.filter(
    (entry) => isMatrix(entry.role) && !hasNamesake(entries, entry) && !entries.some((old) => isTwin(old, entry)),
  );
  return entries.filter(
    (old) =>
      isMatrix(old.role) &&
      !corrected.some((entry) => isTwin(old, entry)) &&
      (hasNamesake(corrected, old) || renamed.some((entry) => areRivals(old, entry))),
  );
}

export function withCorrected(entries: FileEntry[], corrected: FileEntry[]): FileEntry[] {
  const others = replacedBy(entries, corrected).filter(
    ({ file }) => !corrected.some((entry) => entry.file.name === file.name),
  );
  return withAdded(without(entries, others), corrected);
}

/** A file that another needs, such as a .bim or one of R/qtl2's tables, has no role of its own unless the user gave it one. */
export function asCompanions(entries: FileEntry[]): FileEntry[] {
  const owners = entries.map((entry) => ({ ...entry, role: entry.role ?? entry.seemsToBe }));
  return entries.map((entry) =>
    (entry.role ?? entry.problem ?? entry.seemsToBe) && !entry.roleIsChosen && isCompanion(owners, entry)
      ? { ...entry, role: undefined, seemsToBe: undefined, read: undefined, problem: undefined }
      : entry,
  );
}

function areRivals(old: FileEntry, { role }: FileEntry): boolean {
  return isMatrix(old.role) && role !== undefined && (holds([old], role) || role === 'cross');
}

/** Without these files, or the companions that only they needed. */
function without(entries: FileEntry[], leaving: FileEntry[]): FileEntry[] {
  const staying = entries.filter((other) => !leaving.includes(other));
  return staying.filter((other) => !isCompanion(leaving, other) || isCompanion(staying, other));
}

/** Without the files that `entry` takes the place of. */
export function withoutRivals(entries: FileEntry[], entry: FileEntry): FileEntry[] {
  return without(
    entries,
    entries.filter((other) => other.file !== entry.file && areRivals(other, entry)),
  );
}

export function needsAttention({ problem, seemsToBe }: FileEntry): boolean {
  return problem !== undefined || seemsToBe !== undefined;
}

/** The entries of a study that was saved. */
export function storedEntries({ origin, settings }: Study): FileEntry[] {
  const files = origin?.files ?? [];
  const needs = files.filter(({ role }) => role === 'companion').map(({ name }) => name);
  return files.map(({ role, name, bytes, sha256, context, contents }) => {
    const roles = contents ? [role as Role] : [];
    return {
      file: new File([], name),
      storedBytes: bytes,
      sha256,
      role: roles.at(0),
      context,
      roleIsChosen: true,
      inspection: {
        format: 'Saved with the analysis',
        roles,
        needs: ['genotypes', 'cross', 'kinship', 'traits'].includes(role) ? needs : [],
        preview: [],
      },
      read: contents && { contents, settings, sieveKey: isSieved(settings) ? sieveKey(settings, files) : undefined },
    };
  });
}
