// The large files that studies read from. A browser forgets them at a reload, and the user is then asked for them.
import { create } from 'zustand';
import type { FileIndex } from '../../formats/disk/file-index';
import { FileLost, fileSource, type Source } from '../../formats/source';
import { shelfOf } from '../../study/genotypes/on-disk';
import { indexesIn } from '../../study/load/dataset';
import type { Study } from '../../study/study';

/** By SHA-256. */
export const FILES_AT_HAND = new Map<string, File>();

/** `returns` counts the times that files have come back. `losses` says, by SHA-256, why one can no longer be read. */
export const useAtHand = create<{ returns: number; losses: Partial<Record<string, string>> }>(() => ({
  returns: 0,
  losses: {},
}));

function lose(file: File, why: string): void {
  for (const [sha256, known] of FILES_AT_HAND) {
    if (known !== file) continue;
    FILES_AT_HAND.delete(sha256);
    useAtHand.setState(({ losses }) => ({ losses: { ...losses, [sha256]: why } }));
  }
}

/** A file that fails is no longer at hand. */
export function watchedSource(file: File): Source {
  const source = fileSource(file);
  return {
    ...source,
    slice: (from, to) =>
      source.slice(from, to).catch((error: unknown) => {
        if (error instanceof FileLost) lose(file, error.message);
        throw error;
      }),
  };
}

export const SHELF = shelfOf(FILES_AT_HAND, watchedSource);

export function filesOnDisk(study: Study | undefined): FileIndex[] {
  return study?.origin ? indexesIn(study.origin.dataset) : [];
}

export function absentFiles(study: Study | undefined): FileIndex[] {
  return filesOnDisk(study).filter(({ sha256 }) => !FILES_AT_HAND.has(sha256));
}

export function takeBack(files: [sha256: string, file: File][]): void {
  if (files.length === 0) return;
  for (const [sha256, file] of files) FILES_AT_HAND.set(sha256, file);
  useAtHand.setState(({ returns, losses }) => ({
    returns: returns + 1,
    losses: { ...losses, ...Object.fromEntries(files.map(([sha256]) => [sha256, undefined])) },
  }));
}
