// A cross file keeps cholesterol among its transcripts. Left there, it would be judged with them.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { someOf } from '../../base/words';
import { pickPhenotypes, type StudyContents } from '../../formats/contents';
import { asSheet } from '../../formats/table/as-sheet';
import { transpose } from '../../formats/table/transpose';
import { indicesWhere } from '../../numerics/arrays/indices';
import { JOIN_SETTINGS, type JoinSettings } from '../settings';

/** Moves the phenotypes that the user has named from the expression to the traits. */
export function withTraitsMoved(contents: StudyContents, { traitPhenotypes }: JoinSettings): StudyContents {
  if (traitPhenotypes.length === 0) return contents;
  const [named, unknown] = [new Set(traitPhenotypes), new Set(traitPhenotypes)];
  const moved: StudyContents = { ...contents, expression: [], traitTables: [...contents.traitTables] };
  for (const given of contents.expression) {
    const matrix = given.mayBeTransposed && given.samples.some((name) => named.has(name)) ? transpose(given) : given;
    const [leaving, staying] = [true, false].map((isNamed) =>
      indicesWhere(matrix.ids.length, (row) => named.has(matrix.ids[row]) === isNamed),
    );
    for (const row of leaving) unknown.delete(matrix.ids[row]);
    if (leaving.length > 0) moved.traitTables.push(asSheet({ ...matrix, traits: [] }, leaving));
    if (staying.length > 0) moved.expression.push(leaving.length > 0 ? pickPhenotypes(matrix, staying) : given);
  }
  if (unknown.size === 0) return moved;
  throw new InputError(
    `The expression has no phenotype named ${someOf([...unknown])}, which ${mention(JOIN_SETTINGS, 'traitPhenotypes')} lists.`,
  );
}
