import { areSameFiles, travel, type Step } from './history';
import { returnTo } from './load';
import { useSettings } from './settings';
import { useStudy } from './study';

function arrive({ settings, entries }: Step): void {
  const { entries: present, studyEntries, activity } = useStudy.getState();
  const isThere = areSameFiles(entries, studyEntries);
  // Files that have yet to make a study are no step, and stay.
  if (isThere && (!activity || present === studyEntries)) useSettings.setState(settings);
  else returnTo(isThere ? studyEntries : entries, settings);
}

export const undo = (): void => travel('past', 'future', arrive);
export const redo = (): void => travel('future', 'past', arrive);
