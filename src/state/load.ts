// From dropped files to a loaded study. Each step is redone only when its own inputs have changed.
import { proxy } from 'comlink';
import { positionsRole } from '../formats/place-positions';
import type { Role } from '../formats/roles';
import { READ_SETTINGS } from '../formats/settings';
import { mergeContents } from '../study/contents';
import type { Dataset } from '../study/dataset';
import { explain } from '../study/input-error';
import { studyFrom } from '../study/prepare';
import { valuesFor } from '../study/setting';
import { JOIN_SETTINGS } from '../study/settings';
import { Latest } from '../workers/latest';
import { spawnBrowserWorker } from '../workers/spawn-browser';
import type { StudyHost } from '../workers/study-host';
import { Cancelled } from '../workers/thread';
import { type FileEntry, inputsOf, isCompanion, isMatrix, isWholeStudy, withAdded } from './files';
import { clearRuns } from './runs';
import { type AllSettings, GROUPS, agreeOn, defaultSettings, useSettings } from './settings';
import { useStudy } from './study';
import { FIRST_VIEW, useView } from './view';

const loader = new Latest<StudyHost>(spawnBrowserWorker);
const summer = new Latest<StudyHost>(spawnBrowserWorker);

function stopThreads(): void {
  loader.stop();
  summer.stop();
}

/** What an example brings with it. It applies only once the example has loaded. */
export interface Preset {
  title: string;
  settings: AllSettings;
}

const presets = new WeakMap<File, Preset>();

function update(file: File, change: Partial<FileEntry>): void {
  useStudy.setState(({ entries }) => ({
    entries: entries.map((entry) => (entry.file === file ? { ...entry, ...change } : entry)),
  }));
}

function problemOf(error: unknown): string {
  if (error instanceof Cancelled) throw error;
  return explain(error);
}

async function readEntries(settings: AllSettings['study']): Promise<void> {
  const readSettings = valuesFor(READ_SETTINGS, settings);
  const { entries } = useStudy.getState();
  const companions = entries.filter((entry) => isCompanion(entries, entry)).map(({ file }) => file);
  for (const { file, role, read, problem, sha256 } of entries) {
    if (problem || (!role && !companions.includes(file))) continue;
    const isCurrent = read && (role !== 'genotypes' || agreeOn(READ_SETTINGS, read.settings, settings));
    const text = `Reading ${file.name}`;
    const onShare = (share: number): void =>
      useStudy.setState(({ activity }) => (activity?.text === text ? { activity: { text, share } } : {}));
    try {
      // The checksum is taken on another thread, at the same time.
      const checksum = sha256 ? undefined : summer.call((host) => host.checksum(file));
      checksum?.catch(() => {});
      if (role && !isCurrent) {
        useStudy.setState({ activity: { text, share: 0 } });
        const contents = await loader.call((host) => host.read(file, role, readSettings, companions, proxy(onShare)));
        update(file, { read: { contents, settings: readSettings } });
      }
      if (checksum) update(file, { sha256: await checksum });
    } catch (error) {
      update(file, { read: undefined, problem: problemOf(error) });
    }
  }
}

/** Once the matrices are read, the IDs in a table of positions show what it is of. */
function correctPositionRoles(): void {
  const { entries } = useStudy.getState();
  const { genotypes, expression } = mergeContents(entries.map(({ read }) => read?.contents ?? {}));
  for (const { file, read, role, roleIsChosen, inspection } of entries) {
    if (!read || roleIsChosen || (role !== 'variantPositions' && role !== 'genePositions')) continue;
    const tables = read.contents[role] ?? [];
    const better = positionsRole(tables[0], genotypes, expression);
    if (better && better !== role && inspection?.roles.includes(better)) {
      update(file, { role: better, read: { ...read, contents: { [better]: tables, notes: read.contents.notes } } });
    }
  }
}

async function datasetFor(entries: FileEntry[], settings: AllSettings['study']): Promise<Dataset> {
  const { loaded, loadedEntries } = useStudy.getState();
  if (loaded && entries === loadedEntries && agreeOn(JOIN_SETTINGS, loaded.settings, settings)) return loaded.dataset;
  useStudy.setState({ activity: { text: 'Matching samples' } });
  const contents = mergeContents(entries.map(({ read }) => read?.contents ?? {}));
  const joined = await loader.call((host) => host.join(contents, settings));
  loader.stop();
  return {
    ...joined,
    genotypes: { ...joined.genotypes, values: joined.genotypes.values ?? contents.genotypes[0].values },
    expression: { ...joined.expression, values: joined.expression.values ?? contents.expression[0].values },
  };
}

/** Files that share none with the loaded study start afresh, without its settings or results. */
function isNewStudy(): boolean {
  const { entries, loadedEntries, loaded } = useStudy.getState();
  return (
    loaded !== undefined &&
    entries !== loadedEntries &&
    !entries.some(({ file }) => loadedEntries.some((entry) => entry.file === file))
  );
}

async function buildStudy(): Promise<void> {
  const settings = useSettings.getState().study;
  await readEntries(settings);
  correctPositionRoles();
  const { entries, loaded, loadedEntries } = useStudy.getState();
  const isUnchanged = loaded !== undefined && entries === loadedEntries;
  if (
    isUnchanged
      ? agreeOn(GROUPS.study, loaded.settings, settings)
      : entries.some(({ problem }) => problem) || !isWholeStudy(entries)
  )
    return;

  const dataset = await datasetFor(entries, settings);
  useStudy.setState({ activity: { text: 'Filtering variants and genes' } });
  const preparation = await loader.call((host) => host.prepare(dataset, settings));
  const preset = presets.get(entries[0]?.file);
  if (isNewStudy() || (preset && !loaded)) {
    clearRuns();
    useView.setState(FIRST_VIEW);
    useSettings.setState({ ...(preset?.settings ?? defaultSettings()), study: settings });
  }
  const origin = isUnchanged
    ? loaded
    : {
        inputs: inputsOf(entries),
        simulated: entries.some(({ file }) => presets.has(file)) ? preset?.title : undefined,
      };
  const study = studyFrom(dataset, preparation, settings);
  useStudy.setState({
    loadedEntries: entries,
    loaded: { inputs: origin.inputs, simulated: origin.simulated, settings, dataset, preparation, study },
  });
}

/** Runs `steps`, unless a later change cancels them. Says whether they came to an end without a problem. */
async function attempt(steps: () => Promise<void>): Promise<boolean> {
  stopThreads();
  useStudy.setState({ problem: undefined });
  try {
    await steps();
  } catch (error) {
    if (error instanceof Cancelled) return false;
    useStudy.setState({ problem: explain(error) });
  }
  stopThreads();
  useStudy.setState({ activity: undefined });
  const { entries, loadedEntries, problem } = useStudy.getState();
  return entries === loadedEntries && !problem;
}

async function inspectEntry(file: File): Promise<FileEntry> {
  try {
    const inspection = await loader.call((host) => host.inspect(file));
    return { file, inspection, role: inspection.roles[0] };
  } catch (error) {
    return { file, problem: problemOf(error) };
  }
}

export function addFiles(files: File[], preset?: Preset): Promise<boolean> {
  return attempt(async () => {
    useStudy.setState({ activity: { text: 'Looking at the files' } });
    const added: FileEntry[] = [];
    for (const file of files) added.push(await inspectEntry(file));
    if (preset) for (const file of files) presets.set(file, preset);
    // Simulated and real matrices never belong together.
    const replacesAll =
      preset ??
      (useStudy.getState().entries.some(({ file }) => presets.has(file)) && added.some(({ role }) => isMatrix(role)));
    useStudy.setState(({ entries }) => ({ entries: replacesAll ? added : withAdded(entries, added) }));
    if (preset || isNewStudy())
      quietly(() => useSettings.setState({ study: (preset?.settings ?? defaultSettings()).study }));
    await buildStudy();
  });
}

export function setRole(file: File, role: Role | undefined): void {
  update(file, { role, roleIsChosen: true, read: undefined, problem: undefined });
  void attempt(buildStudy);
}

export function removeFile(file: File): void {
  useStudy.setState(({ entries }) => ({ entries: entries.filter((entry) => entry.file !== file) }));
  void attempt(buildStudy);
}

/** Goes back to the files and settings of the loaded study, if there is one. */
export function discardChanges(): void {
  stopThreads();
  const { loaded, loadedEntries } = useStudy.getState();
  useStudy.setState({ entries: loadedEntries, activity: undefined, problem: undefined });
  if (loaded) quietly(() => useSettings.setState({ study: loaded.settings }));
}

let following = true;

/** Changes the settings without preparing the study again. */
export function quietly(change: () => void): void {
  following = false;
  change();
  following = true;
}

useSettings.subscribe(({ study }, before) => {
  if (!following || agreeOn(GROUPS.study, study, before.study)) return;
  // A file that was refused may be readable now, as when a region is given.
  if (!agreeOn(READ_SETTINGS, study, before.study)) {
    for (const { file, role, problem } of useStudy.getState().entries)
      if (role && problem) update(file, { problem: undefined });
  }
  void attempt(buildStudy);
});
