import { InputError } from '../../base/input-error';
import type { Matrix, StudyContents } from '../../formats/contents';
import { joinLists, packList } from '../../formats/disk/variant-list';
import type { VariantList } from '../../formats/disk/file-index';
import { indices, pick } from '../../numerics/arrays/indices';
import type { MatrixView } from '../../numerics/matrices/matrix-view';
import { rowCount } from '../../numerics/matrices/packed-rows';
import { contextNamesIn, joinContexts } from '../contexts/join';
import { isSplit, splitByContext } from '../contexts/split';
import { annotate } from '../genome/annotate';
import { inAlleleCopies } from '../genotypes/copies';
import { joinKinship } from '../relatedness/given';
import { rePaired } from '../samples/repair';
import type { JoinSettings } from '../settings';
import type { Dataset } from './dataset';
import { covariatesFrom, orientAgainst, pairExpression, sampleListOf, type Joining, type Phenotypes } from './pair';
import { columnsIn, stackMatrices } from './stack';

function viewOf(matrix: Matrix, columns: Int32Array): MatrixView {
  return { values: matrix.values, rows: indices(rowCount(matrix.values)), columns };
}

/** Beside positions in bases, those in centimorgans are no place. */
function listOfVariants({ index, positions, ...matrix }: Matrix): VariantList {
  return index?.variants ?? packList({ ...matrix, positions: positions?.unit === 'bp' ? positions : undefined });
}

function joinOneMatrix(genotypes: Matrix, joining: Joining): Phenotypes {
  const { contents, settings } = joining;
  const { expression, inExpression, inGenotypes: byName } = pairExpression(contents.expression, genotypes, joining);
  const samples = pick(expression.samples, inExpression);
  const inGenotypes = rePaired(byName, samples, settings.pairSamples);
  const { covariates, lists } = covariatesFrom(
    contents.covariates,
    [
      [expression, inExpression],
      [genotypes, inGenotypes],
    ],
    [samples, pick(genotypes.samples, byName)],
    joining,
  );
  return {
    expression,
    inExpression,
    samples,
    byName,
    inGenotypes,
    covariates,
    lists: [sampleListOf(expression, inExpression), ...lists],
  };
}

/** Joins what the files hold into one dataset, by sample ID. */
export function joinContents(read: StudyContents, settings: JoinSettings): Dataset {
  for (const kind of ['genotypes', 'expression'] as const) {
    if (read[kind].length === 0) throw new InputError(`A study needs a file of ${kind}, and none was given.`);
  }
  const notes = [...read.notes];
  const { contents, repairs } = isSplit(settings)
    ? splitByContext(read, settings, notes)
    : { contents: read, repairs: [] };
  const sampleMap = contents.sampleMaps.flatMap((sheet) => sheet.rows);
  const joining = { contents, settings, sampleMap, notes, repairs };
  const { matrices: ofGenotypes, ploidy } = inAlleleCopies(
    orientAgainst(contents.genotypes, 'genotypes', contents.expression[0], joining),
    notes,
  );
  const genotypes = stackMatrices(ofGenotypes, 'genotypes');
  const names = contextNamesIn(contents);
  const { expression, inExpression, samples, byName, inGenotypes, covariates, lists, contexts } =
    names.length > 1 ? joinContexts(names, genotypes, joining) : joinOneMatrix(genotypes, joining);

  const isOnDisk = ofGenotypes.some(({ index }) => index);
  const listed = isOnDisk ? joinLists(ofGenotypes.map(listOfVariants)) : undefined;
  return {
    catalog: annotate(genotypes, expression, contents, notes, listed),
    samples,
    files: isOnDisk
      ? ofGenotypes.map((own) => ({
          rows: own.index?.records ?? own.values,
          columns: columnsIn(own.samples, genotypes.samples),
        }))
      : undefined,
    genotypes: viewOf(genotypes, inGenotypes),
    ploidy,
    expression: viewOf(expression, inExpression),
    contexts,
    quantity: expression.quantity,
    covariates,
    // Kinship goes with the genotypes, whoever they have been paired with.
    kinship:
      contents.kinships.length > 0
        ? joinKinship(
            contents.kinships,
            [
              pick(genotypes.samples, inGenotypes),
              pick(
                samples,
                inGenotypes.map((column) => byName.indexOf(column)),
              ),
            ],
            inGenotypes,
            genotypes.samples.length,
            sampleMap,
          )
        : undefined,
    sampleLists: [sampleListOf(genotypes, inGenotypes), ...lists],
    repairs,
    notes,
  };
}
