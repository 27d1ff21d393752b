import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Workers } from '../base/work';
import { prepareStudy } from '../engine/contexts/derive';
import { runnerOn } from '../engine/running/runner';
import { outlineOf, readFile, type Outline } from '../formats/read';
import { CONTEXT_ROLES, ROLES, type Role } from '../formats/roles';
import { fileSource, type Source } from '../formats/files/source';
import { shelfOf } from '../study/genotypes/on-disk';
import type { Input } from '../study/load/inputs';
import { joinStudy } from '../study/load/join';
import type { Loading } from '../study/load/load';
import { readOptionsFor } from '../study/load/sieve';
import { checksumOf, pathSource } from './files';

/** A path, or a file in memory. */
export type PathOrFile = string | File;

export type InputFiles<Name extends string> = Partial<Record<Name, PathOrFile | PathOrFile[]>>;

/** By the name of each context: its expression, and its own covariates. */
export type ContextFiles = Partial<Record<keyof typeof CONTEXT_ROLES, Record<string, PathOrFile | PathOrFile[]>>>;

export function sourcesOf(given: PathOrFile | PathOrFile[] = []): Promise<Source[]> {
  return Promise.all(
    [given].flat().map(async (input) => (typeof input === 'string' ? pathSource(input) : fileSource(input))),
  );
}

const COME_IN_SETS: Role[] = ['genotypes', 'cross', 'kinship', 'traits'];
const ALONE: Outline = { isCross: false, isCompanion: false, needs: [] };

/** Every file is found before any is read, so that a mistyped name costs no waiting. */
export async function findInputs(files: InputFiles<Role> & ContextFiles): Promise<Input<Source>[]> {
  const groups = (Object.keys(ROLES) as Role[]).flatMap((given) => [
    { given, paths: files[given], context: undefined },
    ...Object.entries(CONTEXT_ROLES).flatMap(([key, { role }]) =>
      role === given
        ? Object.entries(files[key as keyof ContextFiles] ?? {}).map(([context, paths]) => ({ given, paths, context }))
        : [],
    ),
  ]);
  const byRole = await Promise.all(
    groups.map(async ({ paths, ...rest }) => (await sourcesOf(paths)).map((file) => ({ ...rest, file }))),
  );
  const listed = byRole.flat();
  const outlines: Outline[] = [];
  for (const { given, file } of listed) outlines.push(COME_IN_SETS.includes(given) ? await outlineOf(file) : ALONE);
  const inputs: Input<Source>[] = [];
  for (const [at, { given, file, context }] of listed.entries()) {
    const { isCross, isCompanion, needs } = outlines[at];
    // A shell's study.* also gives PLINK's log, or the index of a VCF.
    if (isCompanion && listed.some((other, i) => other.given === given && !outlines[i].isCompanion)) continue;
    // A cross that is also given as traits has no phenotypes left to be expression.
    const isOfTraits = listed.some((other) => other.given === 'traits' && other.file.name === file.name);
    const isWhole = isCross && !isOfTraits && !listed.some((other) => other.given === 'expression');
    const role = isWhole ? 'cross' : given === 'cross' && isOfTraits ? 'genotypes' : given;
    const inMemory = listed.filter((other) => needs.includes(other.file.name) && !existsSync(other.file.name));
    const companions = [
      ...inMemory.map((other) => other.file),
      ...(await sourcesOf(needs.filter((path) => existsSync(path)))),
    ];
    inputs.push(
      { file, role, context, roleIsChosen: true, inspection: { roles: [role], needs } },
      ...companions.map((companion) => ({ file: companion })),
    );
  }
  // A shell's study.* gives the .bim and .fam as genotypes too.
  const found = new Set(inputs.filter(({ role }) => !role).map(({ file }) => resolve(file.name)));
  return inputs.filter(({ role, file }) => !(role && COME_IN_SETS.includes(role) && found.has(resolve(file.name))));
}

/** The loader's steps, on the calling thread. `workers` help to read. */
export function loadingHere(workers: Workers): Loading<Source> {
  const atHand = new Map<string, Source>();
  const shelf = shelfOf(atHand, (source) => source, workers);
  return {
    shelf,
    shelve: (sha256, file) => atHand.set(sha256, file),
    steps: {
      read: (file, { settings, surroundings, ...request }, onRead) =>
        readFile(file, { ...request, settings: readOptionsFor(settings, surroundings), onRead, workers }),
      checksum: checksumOf,
      join: (contents, settings) => joinStudy(contents, settings, workers),
      prepare: (dataset, settings) => prepareStudy(dataset, settings, shelf, runnerOn(workers)),
    },
  };
}
