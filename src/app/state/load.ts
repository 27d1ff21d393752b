// What the user can do to a study's files. Each action is one step of Undo, and then makes the study again.
import { ANALYSES } from '../../analyses';
import { explain } from '../../base/input-error';
import { agreeOn } from '../../base/setting';
import { Cancelled } from '../../engine/threads/thread';
import type { References } from '../../formats/references/references';
import type { Role } from '../../formats/roles';
import { READ_SETTINGS } from '../../formats/settings';
import { fileError } from '../../formats/files/source';
import { VARIANT_FILTERS } from '../../formats/variants/variant-filters';
import { openProject } from '../../project/file';
import { defaultSettings, type Project } from '../../project/project';
import { MEAN } from '../../study/contexts/names';
import { STUDY_SETTINGS, type StudySettings } from '../../study/settings';
import { isOfTraits } from '../../study/traits/set';
import { enterSlot, leaveSlot } from '../storage/autosave';
import type { Slot } from '../storage/database';
import { absentFiles, SHELF } from './at-hand';
import { buildStudy, presets, settle, type Preset } from './build';
import { hasWorkToLose, isAnotherStudy, withReference } from './drops';
import {
  asCompanions,
  contextsIn,
  holds,
  isMatrix,
  storedEntries,
  withAdded,
  withCorrected,
  withFiles,
  withoutRivals,
  withRole,
  type FileEntry,
} from './files';
import { asAnswer, asOneStep, forgetHistory, type Step } from './history';
import { inspectEntry, loader, readyThreads, stopThreads, updateEntry } from './loading';
import { addReferences, stopReadingReferences, useReferences } from './references';
import { isOnlyReturning } from './returning';
import { replaceRuns } from './runs';
import { useSettings } from './settings';
import { hasPendingChanges, useStudy, type StudyState } from './study';
import { useTableViews } from './table-views';
import { goTo, useView } from './view';

/** How files that were dropped on a study are meant. */
export type Meaning = 'additions' | 'corrections' | 'new analysis';

/** Files that were dropped, and have not yet found their place. A later change takes them along. */
let waiting: { files: File[]; expected?: keyof References; isInspected?: boolean } | undefined;
let attempts = 0;
let following = true;

/** Changes the study's settings without making it again. */
export function setQuietly(study: StudySettings): void {
  following = false;
  useSettings.setState({ study });
  following = true;
}

/** Ends any loading, and shows these files and settings as they are. */
function rest({ settings, entries, isNewAnalysis, problem }: NonNullable<StudyState['settled']>): void {
  stopThreads();
  waiting = undefined;
  setQuietly(settings);
  useStudy.setState({ entries, isNewAnalysis, problem, offered: undefined, joined: undefined, activity: undefined });
  settle();
}

/**
 * Puts a whole analysis in the place of what is open, which stays among those saved in the browser. `draftOf` gives the
 * list of files that was saved with it, from those behind its study.
 */
export async function showProject(
  { study, runs, otherRuns, referenceFiles, settings, view }: Project,
  slot?: Slot,
  draftOf?: (studyEntries: FileEntry[]) => StudyState['settled'],
): Promise<void> {
  void leaveSlot();
  const entries = storedEntries(study);
  if (study.simulated) for (const { file } of entries) presets.set(file, { design: study.simulated, settings });
  useReferences.setState({ files: referenceFiles, problem: undefined, unsure: undefined });
  useSettings.setState({ ...settings, study: useSettings.getState().study });
  const withResult = ANALYSES.find(({ name }) => runs[name])?.name ?? 'study';
  useView.setState({ ...view, screen: ['start', 'save'].includes(view.screen) ? withResult : view.screen });
  useTableViews.setState({}, true);
  replaceRuns({});
  useStudy.setState({ studyEntries: entries, study });
  replaceRuns(runs, otherRuns);
  rest(draftOf?.(entries) ?? { entries, settings: settings.study });
  forgetHistory();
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
  waiting = undefined;
  settle();
  useStudy.setState({ activity: undefined });
  return !hasPendingChanges(useStudy.getState());
}

function rebuild(): void {
  const isInterrupted = waiting !== undefined && waiting.files.length > 0 && !useReferences.getState().reading;
  void (isInterrupted ? addFiles([], undefined, waiting?.expected) : attempt(buildStudy));
}

function enlist(added: FileEntry[], meaning: Meaning, preset?: Preset): void {
  const { entries: before, studyEntries, study, offered } = useStudy.getState();
  const asStep = (change: () => void): void =>
    asAnswer((step) => meaning !== 'additions' && !preset && offered !== undefined && !step.offered, change);
  if (meaning === 'new analysis') {
    return asStep(() => {
      const isNewAnalysis = preset !== undefined || study !== undefined;
      useStudy.setState({ entries: asCompanions(added), isNewAnalysis, offered: undefined });
      setQuietly((preset?.settings ?? defaultSettings()).study);
    });
  }
  const entries = meaning === 'corrections' ? withCorrected(before, added) : withAdded(before, added, studyEntries);
  const change = (): void => useStudy.setState({ entries, offered: undefined });
  // A saved file that only gets its bytes back is no step.
  if (entries.length === before.length && entries.every(({ sha256 }, i) => sha256 && sha256 === before[i].sha256)) {
    change();
  } else asStep(change);
}

/** The study's own files go first, since a GWAS is read against its variants. */
async function place(added: FileEntry[], meaning: Meaning, preset?: Preset): Promise<void> {
  const references = added.flatMap(({ file, inspection }) =>
    inspection?.reference ? [{ file, kind: inspection.reference }] : [],
  );
  waiting = { files: references.map(({ file }) => file), expected: waiting?.expected, isInspected: true };
  const ofStudy = added.filter(({ inspection }) => !inspection?.reference);
  if (ofStudy.length > 0) enlist(ofStudy, meaning, preset);
  await buildStudy();
  if (references.length > 0) await addReferences(references);
}

async function open(project: FileEntry, added: FileEntry[]): Promise<void> {
  const { file } = project;
  if (added.length > 1) {
    goTo('study');
    throw fileError(file.name, 'is a project. Open it by itself, and then add any other files.');
  }
  useStudy.setState({ activity: { text: `Opening ${file.name}` } });
  await showProject(openProject(file.name, await loader.call((host) => host.unpackProject(file)), SHELF));
}

/** The files of a drop that are left to be placed. A drop that is refused whole is a step, so that Undo takes back just that. */
async function sortOut(inspected: FileEntry[], expected?: keyof References): Promise<FileEntry[]> {
  try {
    if (isOnlyReturning(inspected)) return [];
    if (!expected && absentFiles(useStudy.getState().study).length > 0) goTo('study');
    const added = withReference(inspected, expected);
    const project = added.find(({ inspection }) => inspection?.isProject);
    if (!project) return added;
    await open(project, added);
    return [];
  } catch (error) {
    if (!(error instanceof Cancelled)) asOneStep(() => {});
    throw error;
  }
}

/** Takes the user's files, whatever they are; or, with a preset, simulates an example's. */
export function addFiles(given: File[], preset?: Preset, expected?: keyof References): Promise<boolean> {
  const files = preset ? [] : [...(waiting?.files ?? []), ...given];
  waiting = { files, expected };
  return attempt(async () => {
    useStudy.setState({ activity: { text: preset ? 'Simulating the study' : 'Looking at the files' } });
    const inspected: FileEntry[] = [];
    for (const file of preset ? await loader.call((host) => host.simulate(preset.design)) : files) {
      inspected.push(await inspectEntry(file));
      if (preset) presets.set(file, preset);
    }
    if (preset) return place(inspected, 'new analysis', preset);

    const dropped = await sortOut(inspected, expected);
    if (dropped.every(({ inspection }) => inspection?.reference)) return place(dropped, 'additions');
    if (expected) goTo('study');
    const { entries, offered = [] } = useStudy.getState();
    const added = [...offered.filter((old) => !dropped.some(({ file }) => file.name === old.file.name)), ...dropped];
    // Simulated and real matrices never belong together.
    if (entries.some(({ file }) => presets.has(file)) && added.some(({ role }) => isMatrix(role))) {
      return place(added, 'new analysis');
    }
    if (!isAnotherStudy(added)) return place(added, 'additions');
    if (!hasWorkToLose()) return place(added, 'new analysis');
    asOneStep(() => useStudy.setState({ offered: added }));
    return place([], 'additions');
  });
}

/** Answers the question that `offered` files raise. With no meaning, they are put aside. */
export function takeOffered(meaning?: Meaning): void {
  const { offered = [] } = useStudy.getState();
  if (meaning) void attempt(() => place(offered, meaning));
  else asOneStep(() => useStudy.setState({ offered: undefined }));
}

/** One step of Undo. Where it answers the question about the file `asked`, it is part of that file's adding. */
export function changeEntries(change: (entries: FileEntry[]) => FileEntry[], asked?: File): void {
  const { entries } = useStudy.getState();
  const [changed, settings] = [change(entries), useSettings.getState().study];
  const wasAsked = entries.some((entry) => entry.file === asked && entry.seemsToBe);
  const gone = contextsIn(entries).filter(
    (name) => contextsIn(changed).length < 2 || !contextsIn(changed).includes(name),
  );
  asAnswer(
    (step) => wasAsked && !step.entries.some((entry) => entry.file === asked),
    () => {
      useStudy.setState({ entries: changed });
      if (gone.length > 0 && [settings.in, settings.minus].some((name) => name === MEAN || gone.includes(name ?? ''))) {
        setQuietly({ ...settings, in: null, minus: null });
      }
      // What was ticked in a table of traits leaves with it.
      if (holds(entries, 'traits') && !holds(changed, 'traits')) {
        const now = useSettings.getState().study;
        setQuietly({ ...now, ignoreTraits: [], addTraits: [], in: isOfTraits(now) ? null : now.in });
      }
    },
  );
  rebuild();
}

/** With `replaces`, the files that had the role leave the study. */
export function setRole(file: File, role: Role | undefined, replaces = false): void {
  changeEntries((entries) => {
    const changed = entries.map((entry) => (entry.file === file ? withRole(entry, role) : entry));
    return replaces ? withoutRivals(changed, { file, role }) : changed;
  }, file);
}

export function removeFile(file: File): void {
  changeEntries((entries) => entries.filter((entry) => entry.file !== file));
}

/** Puts a step of Undo or Redo into effect. */
export function returnTo(step: Step): void {
  const { settings, references, study, studyEntries, entries, isNewAnalysis, problem, offered } = step;
  const now = useStudy.getState();
  useReferences.setState({ files: references.files, problem: references.problem, unsure: references.unsure });
  useSettings.setState({ ...settings, study: useSettings.getState().study });
  useStudy.setState({ offered });
  const isSameStudy = agreeOn(STUDY_SETTINGS, settings.study, useSettings.getState().study);
  if (isSameStudy && entries === now.entries && problem === now.problem) return;
  setQuietly(settings.study);
  if (study) useStudy.setState({ study, studyEntries: withFiles(studyEntries, now.entries), joined: undefined });
  useStudy.setState({ entries: withFiles(entries, now.entries), isNewAnalysis });
  waiting = undefined;
  void attempt(() => buildStudy(studyEntries));
}

/** Gives up files that have been dropped but are in no list yet. Says whether there were any. */
export function abandonDrop(): boolean {
  if (useReferences.getState().reading) stopReadingReferences();
  else if (!waiting || waiting.isInspected) return false;
  waiting = undefined;
  rebuild();
  return true;
}

/** Stops what is under way. The files that were added before it stay. */
export function cancelLoading(): void {
  const { settled = { entries: [], settings: useSettings.getState().study } } = useStudy.getState();
  asOneStep(() => rest(settled));
}

/** Goes back to the files and settings of the loaded study, if there is one. */
export function discardChanges(): void {
  const { study, studyEntries, entries } = useStudy.getState();
  const settings = study?.settings ?? useSettings.getState().study;
  const isPutAside = ({ file, role, roleIsChosen }: FileEntry): boolean =>
    study !== undefined && !role && roleIsChosen === true && !studyEntries.some((old) => old.file.name === file.name);
  asOneStep(() => rest({ entries: [...withFiles(studyEntries, entries), ...entries.filter(isPutAside)], settings }));
}

useSettings.subscribe(({ study }, before) => {
  if (!following || agreeOn(STUDY_SETTINGS, study, before.study)) return;
  // A file that was refused may be readable now, as when a region is given; and what was saved of one may serve again.
  const isReadOtherwise = !agreeOn({ ...READ_SETTINGS, ...VARIANT_FILTERS }, study, before.study);
  for (const { file, role, problem, read, storedBytes } of useStudy.getState().entries) {
    const mayServe = storedBytes === undefined ? isReadOtherwise : read !== undefined;
    if (role && problem && mayServe) updateEntry(file, { problem: undefined });
  }
  rebuild();
});
