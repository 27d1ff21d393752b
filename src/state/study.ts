import { create } from 'zustand';
import type { InputRecord } from '../formats/roles';
import type { Dataset } from '../study/dataset';
import type { Preparation, Study } from '../study/prepare';
import type { FileEntry } from './files';
import type { AllSettings } from './settings';

/** A study that is ready to analyse, with all that led to it. It is replaced whole, or not at all. */
export interface Loaded {
  inputs: InputRecord[];
  /** The example's title, if the data are simulated. */
  simulated?: string;
  settings: AllSettings['study'];
  dataset: Dataset;
  preparation: Preparation;
  study: Study;
}

export interface StudyState {
  /** The files as the user has them now, which may not yet make a study. */
  entries: FileEntry[];
  /** The files behind `loaded`. */
  loadedEntries: FileEntry[];
  loaded?: Loaded;
  activity?: { text: string; share?: number };
  /** Why the files, each readable, make no study. */
  problem?: string;
}

export const useStudy = create<StudyState>(() => ({ entries: [], loadedEntries: [] }));
