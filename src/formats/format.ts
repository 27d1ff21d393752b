import type { Note, StudyContents } from '../study/contents';
import type { Role } from './roles';
import type { ReadSettings } from './settings';
import type { Source } from './source';
import type { Grid } from './table/grid';
import type { TextFile } from './text/lines';

/** A file, with its beginning already read. */
export interface Opened {
  source: Source;
  /** Its first bytes, inflated. */
  start: Uint8Array;
  text: TextFile;
  /** Its first lines; none if it is not text. */
  lines: string[];
  /** Its cells, if it is read as a table. */
  grid(delimiter?: string): Grid;
}

export interface ReadContext {
  role: Role;
  settings: ReadSettings;
  /** The files that came with this one. */
  companions: Source[];
  notes: Note[];
}

export interface Format {
  name: string;
  /** By content alone. Formats are tried in order, so one need only tell itself from those after it. */
  recognises(file: Opened): boolean;
  /** The roles that a file of this format can have, the likeliest first. */
  roles(file: Opened): Role[];
  /** A few rows of cells, for the user to check. */
  preview(file: Opened): string[][];
  read(file: Opened, context: ReadContext): Promise<Partial<StudyContents>>;
}
