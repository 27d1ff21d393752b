import { isNamed } from '../../formats/files/companion';
import { mergeContents, type StudyContents } from '../../formats/contents';
import type { Inspection } from '../../formats/read';
import type { Role } from '../../formats/roles';
import type { ReadSettings } from '../../formats/settings';
import type { ReadFile } from '../study';

/** A browser's File, or a path's Source. */
export interface Named {
  name: string;
  size: number;
}

/** A file that a study is to be made from, and what has come of it so far. */
export interface Input<F extends Named> {
  file: F;
  inspection?: Pick<Inspection, 'roles' | 'needs'>;
  /** None for a file that is not used, or that only travels with another. */
  role?: Role;
  /** Set for the expression or the covariates of one context. */
  context?: string;
  /** A role that the user set is never second-guessed. */
  roleIsChosen?: boolean;
  read?: { contents: Partial<StudyContents>; settings: ReadSettings; sieveKey?: string };
  sha256?: string;
  /** The size of a file that came inside a project. Only what was read from it is at hand, and `file` is empty. */
  storedBytes?: number;
  problem?: string;
}

export function isCompanion(inputs: Input<Named>[], { file }: Input<Named>): boolean {
  return inputs.some(({ role, inspection }) => role && inspection?.needs.some((needed) => isNamed(needed, file.name)));
}

export function bytesIn({ file, storedBytes }: Input<Named>): number {
  return storedBytes ?? file.size;
}

export function contentsOf(inputs: Input<Named>[]): StudyContents {
  return mergeContents(
    inputs.map(({ read: { contents = {} } = {}, context }) => ({
      ...contents,
      ...(context !== undefined && {
        expression: contents.expression?.map((matrix) => ({ ...matrix, context })),
        covariates: contents.covariates?.map((sheet) => ({ ...sheet, context })),
      }),
    })),
  );
}

export function readFilesOf(inputs: Input<Named>[]): ReadFile[] {
  return inputs.flatMap((input) => {
    const { file, sha256, read, context } = input;
    const role = input.role ?? (isCompanion(inputs, input) ? 'companion' : undefined);
    return role && sha256
      ? [{ role, name: file.name, bytes: bytesIn(input), sha256, context, contents: read?.contents }]
      : [];
  });
}
