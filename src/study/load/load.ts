// The one way from files to a study, for the explorer, the command and the library.
// Each step is done only if its own inputs have changed.
import { agreeOn, valuesFor, type Settings } from '../../base/setting';
import type { StudyContents } from '../../formats/contents';
import type { Role } from '../../formats/roles';
import { CALL_SETTINGS, POSITION_SETTINGS, READ_SETTINGS } from '../../formats/settings';
import { fileError } from '../../formats/files/source';
import { nameOfSet, type SetChoice } from '../contexts/sets';
import type { Shelf } from '../genotypes/on-disk';
import { JOIN_SETTINGS, type JoinSettings, type StudySettings } from '../settings';
import { joinedOf, originOf, studyFrom, type Study, type WholeStudy } from '../study';
import { isOfTraits } from '../traits/set';
import type { Dataset } from './dataset';
import { bytesIn, contentsOf, isCompanion, readFilesOf, type Input, type Named } from './inputs';
import { positionsRole } from './position-roles';
import type { Kept } from './kept';
import { isSieved, sieveKey, type Surroundings } from './sieve';
import { whyStranger } from './strangers';

/** The slow steps. The command does them on its own thread, and the explorer sends them to a worker. */
export interface Steps<F extends Named> {
  read(
    file: F,
    request: { role: Role; settings: StudySettings; companions: F[]; surroundings?: Surroundings },
    onRead: (share: number) => void,
  ): Promise<Partial<StudyContents>>;
  /** Stops reading once `signal` is aborted. */
  checksum(file: F, signal?: AbortSignal): Promise<string>;
  join(contents: StudyContents, settings: JoinSettings): Promise<Dataset>;
  prepare: (dataset: Dataset, settings: StudySettings) => Promise<Kept>;
}

type Learnt = Pick<Input<Named>, 'role' | 'read' | 'sha256' | 'problem'>;

export interface Loading<F extends Named> {
  steps: Steps<F>;
  /** Hears of each file that stays on disk, which the shelf must then be able to find. */
  shelve(sha256: string, file: F): void;
  shelf: Shelf;
  /** `share` runs from 0 to 1, where that can be told. */
  onProgress?(stage: string, share?: number): void;
  /** Hears each thing that is learnt of a file, as soon as it is. */
  onInput?(file: F, change: Learnt): void;
  /** Words a file's fault as its `problem`, so that the other files are still read. Without this, a fault is thrown. */
  problemOf?(error: unknown): string;
}

const READ_BY: Partial<Record<Role, Settings>> = {
  genotypes: CALL_SETTINGS,
  cross: CALL_SETTINGS,
  variantPositions: POSITION_SETTINGS,
};

function isCurrent({ role, read }: Input<Named>, settings: StudySettings, key: string): boolean {
  if (!role || !read) return !role;
  const isComplete =
    read.sieveKey === undefined ||
    (read.contents.genotypes ?? []).every((matrix) => matrix.isComplete ?? !matrix.positions);
  return agreeOn(READ_BY[role] ?? {}, read.settings, settings) && (isComplete || read.sieveKey === key);
}

/** Genotypes of fewer bytes than this seldom stay on disk, and are then tallied in a pass of their own. */
const FEWEST_BYTES_TO_TALLY = 4e6;

function surroundingsOf(input: Input<Named>, inputs: Input<Named>[], settings: StudySettings): Surroundings {
  const bytes = inputs.reduce((total, other) => total + (other.role === 'genotypes' ? bytesIn(other) : 0), 0);
  const needsOthers = isSieved(settings) || settings.keepGenotypes === 'disk' || bytes >= FEWEST_BYTES_TO_TALLY;
  return {
    studyOverFile: bytes / bytesIn(input),
    others: needsOthers ? { ...contentsOf(inputs), genotypes: [] } : undefined,
  };
}

async function readInput<F extends Named>(
  input: Input<F>,
  inputs: Input<F>[],
  settings: StudySettings,
  loading: Loading<F>,
): Promise<Learnt | undefined> {
  const { file, role, sha256, storedBytes } = input;
  const key = sieveKey(settings, inputs);
  if (!role || isCurrent(input, settings, key)) {
    return sha256 ? undefined : { sha256: await loading.steps.checksum(file) };
  }
  if (storedBytes !== undefined) {
    throw fileError(file.name, 'was saved as it had been read. To read it another way, add the file itself again.');
  }
  const onRead = (share: number): void => loading.onProgress?.(`Reading ${file.name}`, share);
  onRead(0);
  const refused = new AbortController();
  const checksum = Promise.resolve(sha256 ?? loading.steps.checksum(file, refused.signal));
  // The reader's fault comes first, since it can name the line.
  checksum.catch(() => {});
  const companions = inputs.filter((other) => isCompanion([input], other)).map((other) => other.file);
  const surroundings = role === 'genotypes' ? surroundingsOf(input, inputs, settings) : undefined;
  const contents = await loading.steps
    .read(file, { role, settings, companions, surroundings }, onRead)
    .catch((error: unknown) => {
      refused.abort();
      throw error;
    });
  for (const { index } of contents.genotypes ?? []) {
    if (index) loading.shelve((index.records.sha256 = await checksum), file);
  }
  const isInPart = surroundings && isSieved(settings);
  return {
    read: { contents, settings: valuesFor(READ_SETTINGS, settings), sieveKey: isInPart ? key : undefined },
    sha256: await checksum,
  };
}

/** Once the matrices are read, the IDs in a table of positions show what it is of. */
function betterRole(
  { read, role, roleIsChosen, inspection }: Input<Named>,
  { genotypes, expression }: StudyContents,
): Learnt | undefined {
  if (!read || roleIsChosen || (role !== 'variantPositions' && role !== 'genePositions')) return undefined;
  const tables = read.contents[role] ?? [];
  const better = positionsRole(tables[0], genotypes, expression);
  if (!better || better === role || !inspection?.roles.includes(better)) return undefined;
  return { role: better, read: { ...read, contents: { [better]: tables, notes: read.contents.notes } } };
}

/** Reads each file that has not yet been read under these settings. */
export async function readInputs<F extends Named>(
  given: Input<F>[],
  settings: StudySettings,
  loading: Loading<F>,
): Promise<Input<F>[]> {
  const inputs = [...given];
  const learn = (at: number, change?: Learnt): void => {
    if (!change) return;
    inputs[at] = { ...inputs[at], ...change };
    loading.onInput?.(inputs[at].file, change);
  };
  // Genotypes come last, since the other files say what a sieve may leave out of them.
  const inOrder = [...given.entries()].sort(
    ([, a], [, b]) => Number(a.role === 'genotypes') - Number(b.role === 'genotypes'),
  );
  for (const [at, input] of inOrder) {
    if (input.problem || (!input.role && !isCompanion(given, input))) continue;
    try {
      learn(at, await readInput(input, inputs, settings, loading));
    } catch (error) {
      if (!loading.problemOf) throw error;
      learn(at, { read: input.storedBytes === undefined ? undefined : input.read, problem: loading.problemOf(error) });
    }
  }
  const contents = contentsOf(inputs);
  inputs.forEach((input, at) => learn(at, betterRole(input, contents)));
  inputs.forEach((input, at) => {
    const problem = !input.problem && whyStranger(input, contents);
    if (problem) learn(at, { problem });
  });
  return inputs;
}

/** Reads, matches and filters. `earlier` is a study of these very inputs, whose matching may still serve. */
export async function loadStudy<F extends Named>(
  given: Input<F>[],
  settings: StudySettings,
  loading: Loading<F>,
  earlier?: Study,
): Promise<WholeStudy> {
  const inputs = await readInputs(given, settings, loading);
  const wasJoined = ({ read }: Input<F>): boolean =>
    !read || (earlier?.origin?.files.some(({ contents }) => contents === read.contents) ?? false);
  const matched =
    earlier?.origin && agreeOn(JOIN_SETTINGS, earlier.settings, settings) && inputs.every(wasJoined)
      ? joinedOf(earlier.origin)
      : undefined;
  loading.onProgress?.('Matching samples');
  const dataset = matched ?? (await loading.steps.join(contentsOf(inputs), settings));
  loading.onProgress?.('Filtering variants and genes');
  const kept = await loading.steps.prepare(dataset, settings);
  return studyFrom(originOf({ files: readFilesOf(inputs), dataset, kept, shelf: loading.shelf }), settings);
}

/** The same files and settings, with another phenotype set. */
export async function withSet(
  study: WholeStudy,
  choice: SetChoice,
  prepare: Steps<Named>['prepare'],
): Promise<WholeStudy> {
  if (study.set ? study.set.name === nameOfSet(choice) : !isOfTraits(choice)) return study;
  const [{ files, shelf }, dataset, settings] = [
    study.origin,
    joinedOf(study.origin),
    { ...study.settings, ...choice },
  ];
  const kept = await prepare(dataset, settings);
  return { ...studyFrom(originOf({ files, dataset, kept, shelf }), settings), simulated: study.simulated };
}
