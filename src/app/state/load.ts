// From dropped files to a loaded study.
import { ANALYSES } from '../../analyses';
import { explain } from '../../base/input-error';
import { agreeOn } from '../../base/setting';
import { Cancelled } from '../../engine/threads/thread';
import type { References } from '../../formats/references/references';
import type { Role } from '../../formats/roles';
import { READ_SETTINGS } from '../../formats/settings';
import { fileError } from '../../formats/source';
import { VARIANT_FILTERS } from '../../formats/variant-filters';
import { openProject } from '../../project/file';
import { defaultSettings, FIRST_VIEW, type AllSettings, type Project } from '../../project/project';
import { loadStudy, readInputs } from '../../study/load/load';
import { STUDY_SETTINGS } from '../../study/settings';
import { enterSlot, leaveSlot } from '../storage/autosave';
import type { Slot } from '../storage/database';
import { absentFiles, SHELF } from './at-hand';
import {
  isMatrix,
  isTwin,
  isWholeStudy,
  needsAttention,
  storedEntries,
  withAdded,
  withoutRivals,
  type FileEntry,
} from './files';
import { forgetHistory } from './history';
import { inspectEntry, loader, LOADING, readyThreads, stopThreads, updateEntry } from './loading';
import { addReferences, useReferences } from './references';
import { isOnlyReturning } from './returning';
import { replaceRuns, reunite } from './runs';
import { useSettings } from './settings';
import { useStudy } from './study';
import { useTableViews } from './table-views';
import { goTo, useView } from './view';

/** What an example brings with it. It applies only once the example has loaded. */
export interface Preset {
  design: string;
  settings: AllSettings;
}

/** An edge list has two names, and perhaps a score or two. */
const WIDEST_LIST = 4;

const presets = new WeakMap<File, Preset>();
/** Files that were dropped, and have not yet found their place. A second drop takes them along. */
let waiting: File[] = [];
/** The files as they were when the last change had run its course. Cancel goes back to these. */
let settled: FileEntry[] = [];
let attempts = 0;

/** Files that share none with the loaded study start afresh, without its settings or results. */
function isNewStudy(): boolean {
  const { entries, studyEntries, study } = useStudy.getState();
  if (!study || entries === studyEntries) return false;
  // A results-only project has no files, but knows their sizes; their checksums are compared later.
  if (!study.cohort) {
    return !entries.some(
      ({ file, role }) =>
        isMatrix(role) && study.inputs.some((input) => input.role === role && input.bytes === file.size),
    );
  }
  return !entries.some(
    (entry) => isMatrix(entry.role) && studyEntries.some((old) => old.file === entry.file || isTwin(old, entry)),
  );
}

async function buildStudy(): Promise<void> {
  const settings = useSettings.getState().study;
  await readInputs(useStudy.getState().entries, settings, LOADING);
  const { entries, study, studyEntries } = useStudy.getState();
  const isUnchanged = study !== undefined && entries === studyEntries;
  if (
    isUnchanged
      ? !study.cohort || agreeOn(STUDY_SETTINGS, study.settings, settings)
      : entries.some(needsAttention) || !isWholeStudy(entries)
  ) {
    return;
  }

  const made = await loadStudy(entries, settings, LOADING, isUnchanged ? study : undefined);
  const preset = presets.get(entries[0]?.file);
  const isFresh = isNewStudy() || !study;
  if (isFresh) void leaveSlot();
  if (isNewStudy() || (preset && !study)) {
    replaceRuns({});
    useReferences.setState({ files: [] });
    useView.setState(FIRST_VIEW);
    useTableViews.setState({}, true);
    useSettings.setState({ ...(preset?.settings ?? defaultSettings()), study: settings });
  }
  const next = { ...made, simulated: preset?.design };
  useStudy.setState({ studyEntries: entries, study: next });
  if (isFresh) forgetHistory();
  reunite(next);
  if (isFresh) await enterSlot();
}

/** Puts a whole analysis in the place of what is open, which stays among those saved in the browser. */
export async function showProject(
  { study, runs, referenceFiles, settings, view }: Project,
  slot?: Slot,
): Promise<void> {
  stopThreads();
  void leaveSlot();
  const entries = storedEntries(study);
  if (study.simulated) for (const { file } of entries) presets.set(file, { design: study.simulated, settings });
  replaceRuns(runs);
  useReferences.setState({ files: referenceFiles, problem: undefined });
  quietly(() => useSettings.setState(settings));
  const withResult = ANALYSES.find(({ name }) => runs[name])?.name ?? 'study';
  useView.setState({ ...view, screen: ['start', 'save'].includes(view.screen) ? withResult : view.screen });
  useTableViews.setState({}, true);
  useStudy.setState({
    entries,
    studyEntries: entries,
    study,
    joined: undefined,
    activity: undefined,
    problem: undefined,
  });
  forgetHistory();
  settled = entries;
  await enterSlot(slot);
}

/** Runs `steps`, unless a later change cancels them. Says whether they came to an end without a problem. */
async function attempt(steps: () => Promise<void>): Promise<boolean> {
  const number = ++attempts;
  readyThreads();
  useStudy.setState({ problem: undefined });
  try {
    await steps();
  } catch (error) {
    if (error instanceof Cancelled) return false;
    useStudy.setState({ problem: explain(error) });
  }
  // Reading a reference file outlasts a later change, whose threads must not be stopped.
  if (number !== attempts) return false;
  stopThreads();
  waiting = [];
  useStudy.setState({ activity: undefined });
  const { entries, studyEntries, problem } = useStudy.getState();
  settled = entries;
  return entries === studyEntries && !problem;
}

async function addToStudy(added: FileEntry[], preset?: Preset): Promise<void> {
  if (preset) for (const { file } of added) presets.set(file, preset);
  // Simulated and real matrices never belong together.
  const replacesAll =
    preset ??
    (useStudy.getState().entries.some(({ file }) => presets.has(file)) && added.some(({ role }) => isMatrix(role)));
  useStudy.setState(({ entries }) => ({ entries: replacesAll ? added : withAdded(entries, added) }));
  const { study } = useStudy.getState();
  const kept = study?.cohort ? undefined : study?.settings;
  const settings = preset?.settings.study ?? (isNewStudy() ? defaultSettings().study : kept);
  if (settings) quietly(() => useSettings.setState({ study: settings }));
  await buildStudy();
}

/** A bare list of names could be anything, so on a screen that takes one, a plain narrow table is taken for that. */
function withReference(added: FileEntry[], kind: keyof References | undefined): FileEntry[] {
  const isOfStudy = ({ role, inspection }: FileEntry): boolean =>
    inspection !== undefined &&
    !inspection.reference &&
    (inspection.roles.length < 2 ||
      role === 'variantPositions' ||
      role === 'genePositions' ||
      (isMatrix(role) && inspection.preview.some((cells) => cells.length > WIDEST_LIST)));
  if (!kind || added.some(isOfStudy)) return added;
  return added.map(({ file, inspection }) => ({
    file,
    inspection: { format: '', roles: [], needs: [], preview: [], reference: inspection?.reference ?? kind },
  }));
}

/** Takes the user's files, whatever they are; or, with a preset, simulates an example's. */
export function addFiles(given: File[], preset?: Preset, expected?: keyof References): Promise<boolean> {
  const files = (waiting = preset ? [] : [...waiting, ...given]);
  return attempt(async () => {
    useStudy.setState({ activity: { text: preset ? 'Simulating the study' : 'Looking at the files' } });
    const inspected: FileEntry[] = [];
    for (const file of preset ? await loader.call((host) => host.simulate(preset.design)) : files) {
      inspected.push(await inspectEntry(file));
    }
    // A change of settings may have been waiting for the file.
    if (isOnlyReturning(inspected)) return buildStudy();
    if (!expected && absentFiles(useStudy.getState().study).length > 0) goTo('study');
    const added = withReference(inspected, expected);

    const project = added.find(({ inspection }) => inspection?.isProject);
    if (project && added.length > 1) {
      goTo('study');
      throw fileError(project.file.name, 'is a project. Open it by itself, and then add any other files.');
    }
    const references = added.flatMap(({ file, inspection }) =>
      inspection?.reference ? [{ file, kind: inspection.reference }] : [],
    );
    if (expected && references.length < added.length) goTo('study');
    waiting = references.map(({ file }) => file);
    if (project) {
      useStudy.setState({ activity: { text: `Opening ${project.file.name}` } });
      return showProject(
        openProject(project.file.name, await loader.call((host) => host.unpackProject(project.file)), SHELF),
      );
    }
    if (references.length < added.length) {
      await addToStudy(
        added.filter(({ inspection }) => !inspection?.reference),
        preset,
      );
    }
    if (references.length > 0) await addReferences(references);
  });
}

/** With `replaces`, the files that had the role leave the study. */
export function setRole(file: File, role: Role | undefined, replaces = false): void {
  updateEntry(file, { role, roleIsChosen: true, seemsToBe: undefined, read: undefined, problem: undefined });
  if (replaces) useStudy.setState(({ entries }) => ({ entries: withoutRivals(entries, { file, role }) }));
  void attempt(buildStudy);
}

/** Goes back to files and settings that made a study before. */
export function returnTo(entries: FileEntry[], settings: AllSettings): void {
  quietly(() => useSettings.setState(settings));
  useStudy.setState({ entries });
  void attempt(buildStudy);
}

export function removeFile(file: File): void {
  useStudy.setState(({ entries }) => ({ entries: entries.filter((entry) => entry.file !== file) }));
  void attempt(buildStudy);
}

function goBackTo(entries: FileEntry[]): void {
  stopThreads();
  [waiting, settled] = [[], entries];
  const { study } = useStudy.getState();
  useStudy.setState({ entries, joined: undefined, activity: undefined, problem: undefined });
  if (study) quietly(() => useSettings.setState({ study: study.settings }));
}

/** Stops what is under way. The files that were added before it stay. */
export function cancelLoading(): void {
  goBackTo(settled);
}

/** Goes back to the files and settings of the loaded study, if there is one. */
export function discardChanges(): void {
  goBackTo(useStudy.getState().studyEntries);
}

let following = true;

/** Changes the settings without preparing the study again. */
function quietly(change: () => void): void {
  following = false;
  change();
  following = true;
}

useSettings.subscribe(({ study }, before) => {
  if (!following || agreeOn(STUDY_SETTINGS, study, before.study)) return;
  // A file that was refused may be readable now, as when a region is given.
  if (!agreeOn({ ...READ_SETTINGS, ...VARIANT_FILTERS }, study, before.study)) {
    for (const { file, role, problem } of useStudy.getState().entries) {
      if (role && problem) updateEntry(file, { problem: undefined });
    }
  }
  void attempt(buildStudy);
});
