import type { Workers } from '../base/work';
import { outlineGenotypes, readFile } from '../formats/read';
import { readReferences } from '../formats/references/read';
import type { References } from '../formats/references/references';
import { ROLES, type Role } from '../formats/roles';
import type { ReadOptions } from '../formats/settings';
import { fileSource, type Source } from '../formats/source';
import type { ReferenceFile } from '../project/project';
import type { Input } from '../study/load/inputs';
import { joinContents } from '../study/load/join';
import type { Steps } from '../study/load/load';
import { prepare } from '../study/load/prepare';
import { checksumOf, pathSource } from './files';

/** A path, or a file in memory. */
export type PathOrFile = string | File;

export type InputFiles<Name extends string> = Partial<Record<Name, PathOrFile | PathOrFile[]>>;

function sourcesOf(given: PathOrFile | PathOrFile[] = []): Promise<Source[]> {
  return Promise.all(
    [given].flat().map(async (input) => (typeof input === 'string' ? pathSource(input) : fileSource(input))),
  );
}

export async function readReferenceFiles(files: InputFiles<keyof References>): Promise<ReferenceFile[]> {
  const read: ReferenceFile[] = [];
  for (const kind of ['truth', 'interactions'] as const) {
    for (const source of await sourcesOf(files[kind])) {
      read.push({
        role: kind,
        name: source.name,
        bytes: source.size,
        sha256: await checksumOf(source),
        references: await readReferences(kind, source),
      });
    }
  }
  return read;
}

/** Every file is found before any is read, so that a mistyped name costs no waiting. */
export async function findInputs(files: InputFiles<Role>): Promise<Input<Source>[]> {
  const byRole = await Promise.all(
    (Object.keys(ROLES) as Role[]).map(async (role) =>
      (await sourcesOf(files[role])).map((file) => ({ given: role, file })),
    ),
  );
  const inputs: Input<Source>[] = [];
  for (const { given, file } of byRole.flat()) {
    const { isCross, needs } = given === 'genotypes' ? await outlineGenotypes(file) : { isCross: false, needs: [] };
    const role = isCross && !files.expression ? 'cross' : given;
    const companions = await sourcesOf(needs);
    inputs.push(
      { file, role, roleIsChosen: true, inspection: { roles: [role], needs } },
      ...companions.map((companion) => ({ file: companion })),
    );
  }
  return inputs;
}

/** The loader's steps, on the calling thread. `workers` help to read; `holdsFor` lets a shard leave genotypes out. */
export function stepsHere(workers: Workers, holdsFor?: (file: Source) => ReadOptions['holds']): Steps<Source> {
  return {
    read: (file, request, onRead) =>
      readFile(file, { ...request, settings: { ...request.settings, holds: holdsFor?.(file) }, onRead, workers }),
    checksum: checksumOf,
    join: async (contents, settings) => joinContents(contents, settings),
    prepare: async (dataset, settings) => prepare(dataset, settings),
  };
}
