import type { Progress, Workers } from '../base/work';
import { mergeContents, type StudyContents } from '../formats/contents';
import { outlineGenotypes, readFile } from '../formats/read';
import { readReferences } from '../formats/references/read';
import type { References } from '../formats/references/references';
import { ROLES, type InputRecord, type Role } from '../formats/roles';
import type { ReadOptions } from '../formats/settings';
import { fileSource, type Source } from '../formats/source';
import type { ReadFile, ReferenceFile } from '../project/project';
import { pathSource, sha256Of } from './files';

/** A path, or a file in memory. */
export type Input = string | File;
export type InputFiles<Name extends string> = Partial<Record<Name, Input | Input[]>>;

/** A file that has been found, with those that it needs beside it. */
export interface FoundFile {
  role: Role;
  source: Source;
  companions: Source[];
  records: InputRecord[];
}

function sourcesOf(given: Input | Input[] = []): Promise<Source[]> {
  return Promise.all(
    [given].flat().map(async (input) => (typeof input === 'string' ? pathSource(input) : fileSource(input))),
  );
}

async function recordFor(role: InputRecord['role'], source: Source): Promise<InputRecord> {
  return { role, name: source.name, bytes: source.size, sha256: await sha256Of(source) };
}

/** Every file is found before any is read, so that a mistyped name costs no waiting. */
export async function findFiles(files: InputFiles<Role>): Promise<FoundFile[]> {
  const byRole = await Promise.all(
    (Object.keys(ROLES) as Role[]).map(async (role) =>
      (await sourcesOf(files[role])).map((source) => ({ given: role, source })),
    ),
  );
  const found: FoundFile[] = [];
  for (const { given, source } of byRole.flat()) {
    const { isCross, needs } = given === 'genotypes' ? await outlineGenotypes(source) : { isCross: false, needs: [] };
    const role = isCross && !files.expression ? 'cross' : given;
    const companions = await sourcesOf(needs);
    const records = await Promise.all([
      recordFor(role, source),
      ...companions.map((companion) => recordFor('companion', companion)),
    ]);
    found.push({ role, source, companions, records });
  }
  return found;
}

/** The file's record first, with what it holds, and then its companions'. */
export async function readFound(
  { role, source, companions, records }: FoundFile,
  settings: ReadOptions,
  onProgress: (progress: Progress) => void,
  workers: Workers,
): Promise<ReadFile[]> {
  const onRead = (done: number): void =>
    onProgress({ stage: `Reading ${ROLES[role].label.toLowerCase()}`, done, total: 1 });
  onRead(0);
  return [
    { ...records[0], contents: await readFile(source, { role, settings, companions, onRead, workers }) },
    ...records.slice(1),
  ];
}

export function contentsOf(files: ReadFile[]): StudyContents {
  return mergeContents(files.map(({ contents }) => contents ?? {}));
}

export async function readReferenceFiles(files: InputFiles<keyof References>): Promise<ReferenceFile[]> {
  const read: ReferenceFile[] = [];
  for (const kind of ['truth', 'interactions'] as const) {
    for (const source of await sourcesOf(files[kind])) {
      read.push({ ...(await recordFor(kind, source)), references: await readReferences(kind, source) });
    }
  }
  return read;
}
