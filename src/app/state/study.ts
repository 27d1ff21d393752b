import { create } from 'zustand';
import type { Dataset } from '../../study/load/dataset';
import type { Study } from '../../study/study';
import type { FileEntry } from './files';

export interface StudyState {
  /** The files as the user has them now, which may not yet make a study. */
  entries: FileEntry[];
  /** The files behind the study. */
  studyEntries: FileEntry[];
  study?: Study;
  /** The files as they were last joined, so that their covariates can be chosen although preparing has failed. */
  joined?: Dataset;
  activity?: { text: string; share?: number };
  /** Why the files, each readable, make no study. */
  problem?: string;
}

export const useStudy = create<StudyState>(() => ({ entries: [], studyEntries: [] }));
