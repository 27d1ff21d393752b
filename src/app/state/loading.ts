// The loader's steps as the explorer takes them, on two threads: one reads while the other takes the checksum.
import { proxy, transfer } from 'comlink';
import { explain } from '../../base/input-error';
import { Cancelled } from '../../engine/threads/thread';
import type { Dataset } from '../../study/load/dataset';
import { bytesIn } from '../../study/load/inputs';
import type { Loading, Steps } from '../../study/load/load';
import { Latest } from '../workers/latest';
import { buffersIn, withKnownArrays, withOwnArrays } from '../workers/long-arrays';
import { spawnBrowserWorker } from '../workers/spawn-browser';
import type { StudyHost } from '../workers/study-host';
import { FILES_AT_HAND, SHELF } from './at-hand';
import type { FileEntry } from './files';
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

export async function inspectEntry(file: File): Promise<FileEntry> {
  try {
    const inspection = await loader.call((host) => host.inspect(file));
    const { entries, studyEntries } = useStudy.getState();
    // Only a file of the same size can be one that the study has already.
    const mayBeKnown = [...entries, ...studyEntries].some((entry) => entry.sha256 && bytesIn(entry) === file.size);
    const sha256 = mayBeKnown ? await summer.call((host) => host.checksum(file)) : undefined;
    return { file, inspection, role: inspection.roles[0], sha256 };
  } catch (error) {
    return { file, problem: problemOf(error) };
  }
}

/** A message would copy its long arrays twice. */
function handedOver<Value extends object>(value: Value): Value {
  const copy = withOwnArrays(value);
  return transfer(copy, buffersIn(copy));
}

export function preparingOn(thread: Latest<StudyHost>): Steps<File>['prepare'] {
  return (dataset, settings) => thread.call((host) => host.prepare(handedOver(dataset), settings, FILES_AT_HAND));
}

const steps: Steps<File> = {
  read: (file, request, onRead) => loader.call((host) => host.read(file, handedOver(request), proxy(onRead))),
  checksum(file, signal) {
    const stop = (): void => summer.stop();
    signal?.addEventListener('abort', stop);
    return summer.call((host) => host.checksum(file)).finally(() => signal?.removeEventListener('abort', stop));
  },
  async join(contents, settings) {
    // Ending a thread frees at once what it has left behind.
    if (contents.genotypes.some(({ index }) => index)) loader.stop();
    const joined = await loader.call((host) => host.join(handedOver(contents), settings));
    loader.stop();
    const dataset = withKnownArrays(joined, contents) as Dataset;
    useStudy.setState({ joined: dataset });
    return dataset;
  },
  prepare: preparingOn(loader),
};

export const LOADING: Loading<File> = {
  steps,
  shelf: SHELF,
  shelve: (sha256, file) => FILES_AT_HAND.set(sha256, file),
  onInput: updateEntry,
  problemOf,
  // Word of a reading's progress comes by a channel of its own, and may arrive after the reading has ended.
  onProgress: (text, share) =>
    useStudy.setState(({ activity }) => (!share || activity?.text === text ? { activity: { text, share } } : {})),
};
