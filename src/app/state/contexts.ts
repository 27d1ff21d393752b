// What the user can say about contexts: which file is of which, and which phenotype set to analyse.
import { likelyLabelling, type Labelling } from '../../study/contexts/labels';
import { contextNamedIn, contextNamesFor, MEAN } from '../../study/contexts/names';
import { nameOfSet, type SetChoice } from '../../study/contexts/sets';
import { isSplit } from '../../study/contexts/split';
import { contentsOf } from '../../study/load/inputs';
import { FEWEST_SAMPLES } from '../../study/load/filters';
import { contextsIn, withRole, type FileEntry } from './files';
import { changeEntries, setQuietly } from './load';
import { useOtherRuns } from './other-runs';
import { changeSettings, useSettings } from './settings';
import { useStudy } from './study';

/** The files of expression that could be a context each, since they measure the same genes in many samples. */
export function likelyContextFiles(entries: FileEntry[]): FileEntry[] {
  const files = entries.filter(({ role, context }) => role === 'expression' && context === undefined);
  const [first, ...others] = files.map(({ read }) => read?.contents.expression?.[0]);
  const known = new Set([...(first?.ids ?? []), ...(first?.samples ?? [])]);
  const repeats = (names: string[]): boolean => 2 * names.filter((name) => known.has(name)).length > names.length;
  const areAlike = others.every((matrix) => matrix && matrix.samples.length >= FEWEST_SAMPLES && repeats(matrix.ids));
  return others.length > 0 && areAlike && contextsIn(entries).length === 0 ? files : [];
}

/** The columns of a sample sheet, or the names, that seem to say whose each sample is, and of which context. */
export function likelySettings(entries: FileEntry[]): Labelling | undefined {
  return isSplit(useSettings.getState().study) ? undefined : likelyLabelling(contentsOf(entries));
}

/** Makes a context of every file of expression, and of `added`. Covariates go to the context that their file is named after. */
export function makeContexts(added?: File): void {
  changeEntries((given) => {
    const entries = given.map((entry) => (entry.file === added ? withRole(entry, 'expression') : entry));
    const files = entries.filter(({ role }) => role === 'expression');
    const guessed = contextNamesFor(files.map(({ file }) => file.name));
    const names = files.map(({ context }, i) => context ?? guessed[i]);
    const contextOf = (entry: FileEntry): string | undefined =>
      entry.role === 'covariates'
        ? (entry.context ?? contextNamedIn(entry.file.name, names))
        : names[files.indexOf(entry)];
    return entries.map((entry) => ({ ...entry, context: contextOf(entry) }));
  }, added);
}

/** A context's covariates follow it to its new name. */
export function setContext(file: File, context: string | undefined): void {
  changeEntries((entries) => {
    const old = entries.find((entry) => entry.file === file && entry.role === 'expression')?.context;
    const isRenamed = old !== undefined && !contextsIn(entries.filter((entry) => entry.file !== file)).includes(old);
    return entries.map((entry) =>
      entry.file === file || (isRenamed && entry.context === old) ? { ...entry, context } : entry,
    );
  });
}

export function chooseSet(choice: SetChoice): void {
  if (useStudy.getState().study?.cohort) return changeSettings('study', { ...choice });
  // A results-only project can show only the sets that it has results of.
  const { study } =
    useOtherRuns.getState().runs.find(({ run }) => (run.study.set?.name ?? MEAN) === nameOfSet(choice))?.run ?? {};
  if (!study) return;
  setQuietly(study.settings);
  useStudy.setState({ study });
}
