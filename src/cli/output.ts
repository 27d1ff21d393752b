// A run's files change together or not at all. Each is written to a hidden folder, and all are moved into place at the end.
import { lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Table } from '../base/table';
import { tsvOf } from '../formats/writing/table';
import { failedOn } from '../library/files';
import { checkOutputs, type OutputPlan } from './check-outputs';

export const INTERRUPTIONS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export type Write = (path: string, content: Iterable<string | Uint8Array> | AsyncIterable<Uint8Array>) => Promise<void>;

export function tablePath(folder: string, name: string): string {
  return join(folder, `${name}.tsv`);
}

export async function writeTables(write: Write, folder: string, tables: Table[]): Promise<void> {
  for (const table of tables) await write(tablePath(folder, table.name), tsvOf(table));
}

interface Staged {
  path: string;
  /** In the same folder as `path`, so that a rename can move a file between them. */
  hidden: string;
}

/** Nothing is awaited here, so no signal is heard between two of the moves. If one fails, the others are undone. */
function moveIntoPlace(staged: Staged[]): void {
  const moved: [from: string, to: string][] = [];
  const move = (from: string, to: string): void => {
    renameSync(from, to);
    moved.unshift([from, to]);
  };
  for (const { path, hidden } of staged) {
    try {
      if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false) move(path, join(hidden, 'earlier'));
      move(join(hidden, 'new'), path);
    } catch (error) {
      for (const [from, to] of moved) renameSync(to, from);
      failedOn(path)(error as Error);
    }
  }
}

/** Checks the plan, does the work, and then puts its files in place, in the order in which they were written. */
export async function withOutputs<Value>(plan: OutputPlan, work: (write: Write) => Promise<Value>): Promise<Value> {
  await checkOutputs(plan);
  const staged: Staged[] = [];
  const cleanUp = (): void => {
    for (const signal of INTERRUPTIONS) process.off(signal, interrupted);
    for (const { hidden } of staged) rmSync(hidden, { recursive: true, force: true });
  };
  const interrupted = (signal: NodeJS.Signals): void => {
    cleanUp();
    process.kill(process.pid, signal);
  };
  const write: Write = async (path, content) => {
    if (!plan.paths.includes(path)) throw new Error(`${basename(path)} is not among the outputs that were checked.`);
    // A listener is heard only between tasks, so until there is something to clean up, a signal ends the process at once.
    if (staged.length === 0) for (const signal of INTERRUPTIONS) process.on(signal, interrupted);
    try {
      mkdirSync(dirname(path), { recursive: true });
      const hidden = mkdtempSync(join(dirname(path), '.writing-'));
      staged.push({ path, hidden });
      await writeFile(join(hidden, 'new'), content);
    } catch (error) {
      failedOn(path)(error as Error);
    }
  };
  try {
    const value = await work(write);
    moveIntoPlace(staged);
    return value;
  } finally {
    cleanUp();
  }
}
