// Inspects and reads the user's files, on two threads: one reads while the other takes the checksum.
import { proxy } from 'comlink';
import { positionsRole } from '../../study/load/position-roles';
import { type AllSettings } from '../../project/project';
import { READ_SETTINGS } from '../../formats/settings';
import { fileError } from '../../formats/source';
import { mergeContents } from '../../formats/contents';
import { explain } from '../../base/input-error';
import { valuesFor } from '../../base/setting';
import { Latest } from '../workers/latest';
import { spawnBrowserWorker } from '../workers/spawn-browser';
import type { StudyHost } from '../workers/study-host';
import { Cancelled } from '../../engine/threads/thread';
import { isCompanion, type FileEntry } from './files';
import { agreeOn } from './settings';
import { useStudy } from './study';

export const loader = new Latest<StudyHost>(spawnBrowserWorker);
const summer = new Latest<StudyHost>(spawnBrowserWorker);

export function readyThreads(): void {
  loader.ready();
  summer.ready();
}

export function stopThreads(): void {
  loader.stop();
  summer.stop();
}

export function updateEntry(file: File, change: Partial<FileEntry>): void {
  useStudy.setState(({ entries }) => ({
    entries: entries.map((entry) => (entry.file === file ? { ...entry, ...change } : entry)),
  }));
}

function problemOf(error: unknown): string {
  if (error instanceof Cancelled) throw error;
  return explain(error);
}

export async function readEntries(settings: AllSettings['study']): Promise<void> {
  const readSettings = valuesFor(READ_SETTINGS, settings);
  const { entries } = useStudy.getState();
  const companions = entries.filter((entry) => isCompanion(entries, entry)).map(({ file }) => file);
  for (const { file, role, read, problem, sha256, storedBytes } of entries) {
    if (problem || (!role && !companions.includes(file))) continue;
    const isCurrent = read && (role !== 'genotypes' || agreeOn(READ_SETTINGS, read.settings, settings));
    const text = `Reading ${file.name}`;
    const onRead = (share: number): void =>
      useStudy.setState(({ activity }) => (activity?.text === text ? { activity: { text, share } } : {}));
    try {
      // The checksum is taken on another thread, at the same time.
      const checksum = sha256 ? undefined : summer.call((host) => host.checksum(file));
      checksum?.catch(() => {});
      if (role && !isCurrent) {
        if (storedBytes !== undefined) {
          throw fileError(
            file.name,
            'was saved as it had been read. To read it another way, add the file itself again.',
          );
        }
        useStudy.setState({ activity: { text, share: 0 } });
        const contents = await loader.call((host) => host.read(file, role, readSettings, companions, proxy(onRead)));
        updateEntry(file, { read: { contents, settings: readSettings } });
      }
      if (checksum) updateEntry(file, { sha256: await checksum });
    } catch (error) {
      updateEntry(file, { read: storedBytes === undefined ? undefined : read, problem: problemOf(error) });
    }
  }
}

/** Once the matrices are read, the IDs in a table of positions show what it is of. */
export function correctPositionRoles(): void {
  const { entries } = useStudy.getState();
  const { genotypes, expression } = mergeContents(entries.map(({ read }) => read?.contents ?? {}));
  for (const { file, read, role, roleIsChosen, inspection } of entries) {
    if (!read || roleIsChosen || (role !== 'variantPositions' && role !== 'genePositions')) continue;
    const tables = read.contents[role] ?? [];
    const better = positionsRole(tables[0], genotypes, expression);
    if (better && better !== role && inspection?.roles.includes(better)) {
      updateEntry(file, {
        role: better,
        read: { ...read, contents: { [better]: tables, notes: read.contents.notes } },
      });
    }
  }
}

export async function inspectEntry(file: File): Promise<FileEntry> {
  try {
    const inspection = await loader.call((host) => host.inspect(file));
    return { file, inspection, role: inspection.roles[0] };
  } catch (error) {
    return { file, problem: problemOf(error) };
  }
}
