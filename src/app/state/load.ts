// From dropped files to a loaded study. Each step is redone only when its own inputs have changed.
import { defaultSettings, FIRST_VIEW, GROUPS, loadedFrom, type AllSettings, type Project } from '../../project/project';
import type { Role } from '../../formats/roles';
import { READ_SETTINGS } from '../../formats/settings';
import { fileError } from '../../formats/source';
import type { DESIGNS } from '../../simulate/designs';
import { mergeContents } from '../../formats/contents';
import type { Dataset } from '../../study/load/dataset';
import { explain } from '../../base/input-error';
import { JOIN_SETTINGS } from '../../study/settings';
import { Cancelled } from '../../engine/threads/thread';
import { isMatrix, isWholeStudy, readFilesOf, storedEntries, withAdded, type FileEntry } from './files';
import { forgetHistory } from './history';
import {
  correctPositionRoles,
  inspectEntry,
  loader,
  readEntries,
  readyThreads,
  stopThreads,
  updateEntry,
} from './read-files';
import { addReferences, useReferences } from './references';
import { replaceRuns, reunite } from './runs';
import { agreeOn, useSettings } from './settings';
import { enterSlot, leaveSlot } from '../storage/autosave';
import type { Slot } from '../storage/database';
import { useStudy } from './study';
import { useView } from './view';

/** What an example brings with it. It applies only once the example has loaded. */
export interface Preset {
  design: keyof typeof DESIGNS;
  settings: AllSettings;
}

const presets = new WeakMap<File, Preset>();

async function datasetFor(entries: FileEntry[], settings: AllSettings['study']): Promise<Dataset> {
  const { loaded, loadedEntries } = useStudy.getState();
  if (loaded?.individuals && entries === loadedEntries && agreeOn(JOIN_SETTINGS, loaded.settings, settings)) {
    return loaded.individuals.dataset;
  }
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
  if (!loaded || entries === loadedEntries) return false;
  // A results-only project has no files, but knows their sizes; their checksums are compared later.
  if (!loaded.individuals) {
    return !entries.some(
      ({ file, role }) =>
        isMatrix(role) && loaded.inputs.some((input) => input.role === role && input.bytes === file.size),
    );
  }
  return !entries.some(({ file }) => loadedEntries.some((entry) => entry.file === file));
}

async function buildStudy(): Promise<void> {
  const settings = useSettings.getState().study;
  await readEntries(settings);
  correctPositionRoles();
  const { entries, loaded, loadedEntries } = useStudy.getState();
  const isUnchanged = loaded !== undefined && entries === loadedEntries;
  if (
    isUnchanged
      ? !loaded.individuals || agreeOn(GROUPS.study, loaded.settings, settings)
      : entries.some(({ problem }) => problem) || !isWholeStudy(entries)
  ) {
    return;
  }

  const dataset = await datasetFor(entries, settings);
  useStudy.setState({ activity: { text: 'Filtering variants and genes' } });
  const preparation = await loader.call((host) => host.prepare(dataset, settings));
  const preset = presets.get(entries[0]?.file);
  const isFresh = isNewStudy() || !loaded;
  if (isFresh) void leaveSlot();
  if (isNewStudy() || (preset && !loaded)) {
    replaceRuns({});
    useReferences.setState({ files: [] });
    useView.setState(FIRST_VIEW);
    useSettings.setState({ ...(preset?.settings ?? defaultSettings()), study: settings });
    forgetHistory();
  }
  const next = { ...loadedFrom(readFilesOf(entries), dataset, preparation, settings), simulated: preset?.design };
  useStudy.setState({ loadedEntries: entries, loaded: next });
  reunite(next);
  if (isFresh) await enterSlot();
}

/** Puts a whole analysis in the place of what is open, which stays among those saved in the browser. */
export async function showProject(
  { loaded, runs, referenceFiles, settings, view }: Project,
  slot?: Slot,
): Promise<void> {
  stopThreads();
  void leaveSlot();
  const entries = storedEntries(loaded);
  if (loaded.simulated) for (const { file } of entries) presets.set(file, { design: loaded.simulated, settings });
  replaceRuns(runs);
  useReferences.setState({ files: referenceFiles, problem: undefined });
  quietly(() => useSettings.setState(settings));
  forgetHistory();
  useView.setState({ ...view, screen: view.screen === 'start' ? 'study' : view.screen });
  useStudy.setState({ entries, loadedEntries: entries, loaded, activity: undefined, problem: undefined });
  await enterSlot(slot);
}

/** Runs `steps`, unless a later change cancels them. Says whether they came to an end without a problem. */
async function attempt(steps: () => Promise<void>): Promise<boolean> {
  readyThreads();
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

async function addToStudy(added: FileEntry[], preset?: Preset): Promise<void> {
  if (preset) for (const { file } of added) presets.set(file, preset);
  // Simulated and real matrices never belong together.
  const replacesAll =
    preset ??
    (useStudy.getState().entries.some(({ file }) => presets.has(file)) && added.some(({ role }) => isMatrix(role)));
  useStudy.setState(({ entries }) => ({ entries: replacesAll ? added : withAdded(entries, added) }));
  const { loaded } = useStudy.getState();
  const kept = loaded?.individuals ? undefined : loaded?.settings;
  const study = preset?.settings.study ?? (isNewStudy() ? defaultSettings().study : kept);
  if (study) quietly(() => useSettings.setState({ study }));
  await buildStudy();
}

/** Takes the user's files, whatever they are; or, with a preset, simulates an example's. */
export function addFiles(given: File[], preset?: Preset): Promise<boolean> {
  return attempt(async () => {
    useStudy.setState({ activity: { text: preset ? 'Simulating the study' : 'Looking at the files' } });
    const added: FileEntry[] = [];
    for (const file of preset ? await loader.call((host) => host.simulate(preset.design)) : given) {
      added.push(await inspectEntry(file));
    }

    const project = added.find(({ inspection }) => inspection?.isProject);
    if (project && added.length > 1) {
      throw fileError(project.file.name, 'is a project. Open it by itself, and then add any other files.');
    }
    if (project) {
      useStudy.setState({ activity: { text: `Opening ${project.file.name}` } });
      return showProject(await loader.call((host) => host.readProject(project.file)));
    }
    const references = added.flatMap(({ file, inspection }) =>
      inspection?.reference ? [{ file, kind: inspection.reference }] : [],
    );
    if (references.length < added.length) {
      await addToStudy(
        added.filter(({ inspection }) => !inspection?.reference),
        preset,
      );
    }
    if (references.length > 0) await addReferences(references);
  });
}

export function setRole(file: File, role: Role | undefined): void {
  updateEntry(file, { role, roleIsChosen: true, read: undefined, problem: undefined });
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
function quietly(change: () => void): void {
  following = false;
  change();
  following = true;
}

useSettings.subscribe(({ study }, before) => {
  if (!following || agreeOn(GROUPS.study, study, before.study)) return;
  // A file that was refused may be readable now, as when a region is given.
  if (!agreeOn(READ_SETTINGS, study, before.study)) {
    for (const { file, role, problem } of useStudy.getState().entries) {
      if (role && problem) updateEntry(file, { problem: undefined });
    }
  }
  void attempt(buildStudy);
});
