import { create } from 'zustand';
import type { Study } from '../../study/study';
import type { FileEntry } from './files';

export interface StudyState {
  /** The files as the user has them now, which may not yet make a study. */
  entries: FileEntry[];
  /** The files behind the study. */
  studyEntries: FileEntry[];
  study?: Study;
  activity?: { text: string; share?: number };
  /** Why the files, each readable, make no study. */
  problem?: string;
}

export const useStudy = create<StudyState>(() => ({ entries: [], studyEntries: [] }));
