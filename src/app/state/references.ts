import { create } from 'zustand';
import type { ReferenceFile } from '../../project/project';
import { explain } from '../../base/input-error';
import type { References } from '../../formats/references/references';
import { Latest } from '../workers/latest';
import { spawnBrowserWorker } from '../workers/spawn-browser';
import type { StudyHost } from '../workers/study-host';
import { Cancelled } from '../../engine/threads/thread';

export const useReferences = create<{ files: ReferenceFile[]; reading?: string; problem?: string }>(() => ({
  files: [],
}));

const reader = new Latest<StudyHost>(spawnBrowserWorker);

/** A file replaces one of its name, and a truth table replaces another. If one is refused, none is added. */
export async function addReferences(added: { file: File; kind: keyof References }[]): Promise<void> {
  const read: ReferenceFile[] = [];
  try {
    for (const { file, kind } of added) {
      useReferences.setState({ reading: `Reading ${file.name}`, problem: undefined });
      const references = await reader.call((host) => host.readReferences(kind, file));
      read.push({
        role: kind,
        name: file.name,
        bytes: file.size,
        sha256: await reader.call((host) => host.checksum(file)),
        references,
      });
    }
    const stays = (old: ReferenceFile): boolean =>
      !read.some(({ name, role }) => name === old.name || (role === 'truth' && old.role === role));
    useReferences.setState(({ files }) => ({ files: [...files.filter(stays), ...read] }));
  } catch (error) {
    if (error instanceof Cancelled) return;
    useReferences.setState({ problem: explain(error) });
  }
  stopReadingReferences();
}

export function stopReadingReferences(): void {
  reader.stop();
  useReferences.setState({ reading: undefined });
}

export function removeReference(removed: ReferenceFile): void {
  useReferences.setState(({ files }) => ({ files: files.filter((file) => file !== removed), problem: undefined }));
}
