import { constants, existsSync, rmSync } from 'node:fs';
import { access, mkdir, mkdtemp, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { fileError } from '../formats/source';
import { tsvOf } from '../formats/write-table';
import type { Table } from '../base/table';
import { failedOn } from '../library/files';

const INTERRUPTIONS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export type OutputFiles = Record<string, Iterable<string> | AsyncIterable<Uint8Array>>;

export function tableFiles(tables: Table[]): OutputFiles {
  return Object.fromEntries(tables.map((table) => [`${table.name}.tsv`, tsvOf(table)]));
}

/** Fails now, rather than after hours of work, if the folder cannot be made or written. */
export async function checkWritable(folder: string): Promise<void> {
  let existing = resolve(folder);
  while (!existsSync(existing)) existing = dirname(existing);
  if (!(await stat(existing)).isDirectory()) throw fileError(existing, 'is a file, where --out needs a folder.');
  await access(existing, constants.W_OK).catch(failedOn(folder));
}

/** Refuses to write over any of `inputs`, under whatever name or link. */
export async function checkSpares(
  inputs: { name: string }[],
  tables: string[],
  { out, project }: { out: string; project?: string },
): Promise<void> {
  const outputs = [...tables.map((table) => join(out, `${table}.tsv`)), ...(project ? [project] : [])];
  const identityOf = (path: string): Promise<string | undefined> =>
    stat(path).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => undefined,
    );
  const written = await Promise.all(outputs.map(identityOf));
  for (const { name: input } of inputs) {
    if (written.includes((await identityOf(input)) ?? '')) {
      throw fileError(input, 'is an input, and would be written over. Choose another --out or --project.');
    }
  }
}

/** Writes every file under a hidden name first, so that a failure or an interruption leaves no half-written output. */
export async function writeOutput(folder: string, files: OutputFiles): Promise<void> {
  await mkdir(folder, { recursive: true }).catch(failedOn(folder));
  const staging = await mkdtemp(join(folder, '.writing-')).catch(failedOn(folder));
  const interrupted = (signal: NodeJS.Signals): void => {
    rmSync(staging, { recursive: true, force: true });
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTIONS) process.once(signal, interrupted);
  try {
    for (const [name, content] of Object.entries(files)) {
      await writeFile(join(staging, name), content).catch(failedOn(join(folder, name)));
    }
    for (const name of Object.keys(files)) {
      await rename(join(staging, name), join(folder, name)).catch(failedOn(join(folder, name)));
    }
  } finally {
    for (const signal of INTERRUPTIONS) process.off(signal, interrupted);
    await rm(staging, { recursive: true, force: true });
  }
}
