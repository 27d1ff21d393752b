import type { Note, StudyContents } from '../study/contents';
import type { Format, Opened } from './format';
import { openFile } from './open';
import { ROLES, type Role } from './roles';
import type { ReadSettings } from './settings';
import { type Source, fileError } from './source';
import { table } from './table/format';

const FORMATS: Format[] = [table];
const PREVIEW = { rows: 6, columns: 9, characters: 40 };

/** What a file seems to be, from its beginning alone. */
export interface Inspection {
  format: string;
  /** The likeliest first. */
  roles: Role[];
  preview: string[][];
}

export interface ReadRequest {
  role: Role;
  settings: ReadSettings;
  companions?: Source[];
  onShare?: (share: number) => void;
}

function formatOf(file: Opened): Format {
  return FORMATS.find((format) => format.recognises(file)) ?? table;
}

export async function inspect(source: Source): Promise<Inspection> {
  const file = await openFile(source);
  const format = formatOf(file);
  const preview = format
    .preview(file)
    .slice(0, PREVIEW.rows)
    .map((cells) => cells.slice(0, PREVIEW.columns).map((cell) => cell.slice(0, PREVIEW.characters)));
  return { format: format.name, roles: format.roles(file), preview };
}

/** Reads a whole file, or throws: nothing is ever loaded in part. */
export async function readFile(
  source: Source,
  { role, settings, companions = [], onShare }: ReadRequest,
): Promise<Partial<StudyContents>> {
  const file = await openFile(source, onShare);
  const format = formatOf(file);
  const roles = format.roles(file);
  if (!roles.includes(role)) {
    const [given, held] = [role, roles[0]].map((name) => ROLES[name].label.toLowerCase());
    throw fileError(source.name, `was given as ${given}, but its format (${format.name}) holds ${held}.`);
  }
  const notes: Note[] = [];
  return { ...(await format.read(file, { role, settings, companions, notes })), notes };
}
