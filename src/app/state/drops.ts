// What a drop of files may mean for the study that is open.
import { agreeOn } from '../../base/setting';
import type { References } from '../../formats/references/references';
import { defaultSettings, GROUPS } from '../../project/project';
import { isMatrix, isTwin, isWholeStudy, type FileEntry } from './files';
import { useOtherRuns } from './other-runs';
import { useReferences } from './references';
import { useRuns } from './runs';
import { useSettings } from './settings';
import { useStudy } from './study';

/** An edge list has two names, and perhaps a score or two. */
const WIDEST_LIST = 4;

/** A bare list of names could be anything, so on a screen that takes one, a plain narrow table is taken for that. */
export function withReference(added: FileEntry[], kind: keyof References | undefined): FileEntry[] {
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

/** Whether these are both genotypes and expression, and neither is the open study's. */
export function isAnotherStudy(added: FileEntry[]): boolean {
  const { entries, studyEntries, study } = useStudy.getState();
  if (!study && !isWholeStudy(entries)) return false;
  // A results-only project has no files, but knows their sizes; their checksums are compared once they have been read.
  const isNamedByProject = ({ file }: FileEntry): boolean =>
    !study?.cohort && (study?.inputs.some(({ bytes }) => bytes === file.size) ?? false);
  const isKnown = (entry: FileEntry): boolean =>
    [...entries, ...studyEntries].some((old) => isTwin(old, entry)) || isNamedByProject(entry);
  return isWholeStudy(added.filter((entry) => !isKnown(entry)));
}

/** Whether starting afresh would leave behind anything but the genotypes and expression themselves. */
export function hasWorkToLose(): boolean {
  const [settings, usual] = [useSettings.getState(), defaultSettings()];
  const { entries } = useStudy.getState();
  return (
    Object.values(useRuns.getState()).some(({ run, job }) => run ?? job) ||
    useOtherRuns.getState().runs.length > 0 ||
    useReferences.getState().files.length > 0 ||
    entries.some(({ role }) => role && !isMatrix(role)) ||
    entries.filter(({ role }) => isMatrix(role)).length > 2 ||
    Object.keys(GROUPS).some((group) => !agreeOn(GROUPS[group], settings[group], usual[group]))
  );
}
