import { InputError } from '../../base/input-error';
import type { Workers } from '../../base/work';
import type { Matrix, StudyContents } from '../../formats/contents';
import { joinLists, packList } from '../../formats/disk/variant-list';
import type { VariantList } from '../../formats/disk/file-index';
import { indices, pick } from '../../numerics/arrays/indices';
import type { MatrixView } from '../../numerics/matrices/matrix-view';
import { rowCount } from '../../numerics/matrices/packed-rows';
import { contextNamesIn, joinContexts } from '../contexts/join';
import { isSplit, splitByContext } from '../contexts/split';
import { withProbabilities } from '../cross/join';
import { annotate } from '../genome/annotate';
import { inAlleleCopies } from '../genotypes/copies';
import { joinKinship } from '../relatedness/given';
import { rePaired } from '../samples/repair';
import type { JoinSettings } from '../settings';
import { withTraitsMoved } from '../traits/from-expression';
import { joinTraits, standInFor, withoutExpression } from '../traits/join';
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

function joinPhenotypes(genotypes: Matrix, joining: Joining): Phenotypes {
  const names = contextNamesIn(joining.contents);
  if (joining.contents.expression.length === 0) return withoutExpression();
  return names.length > 1 ? joinContexts(names, genotypes, joining) : joinOneMatrix(genotypes, joining);
}

/** Kinship goes with the genotypes, whoever they have been paired with. */
function kinshipOf(
  { samples, byName, inGenotypes }: Pick<Phenotypes, 'samples' | 'byName' | 'inGenotypes'>,
  genotypes: Matrix,
  { contents, sampleMap }: Joining,
): MatrixView | undefined {
  if (contents.kinships.length === 0 || samples.length === 0) return undefined;
  const owners = inGenotypes.map((column) => byName.indexOf(column));
  const namings = [pick(genotypes.samples, inGenotypes), pick(samples, owners)];
  return joinKinship(contents.kinships, namings, inGenotypes, genotypes.samples.length, sampleMap);
}

/** Joins what the files hold into one dataset, by sample ID. Its genotypes come too, as one matrix. */
export function joinContents(given: StudyContents, settings: JoinSettings): { dataset: Dataset; genotypes: Matrix } {
  if (given.genotypes.length === 0) throw new InputError('A study needs a file of genotypes, and none was given.');
  if (given.expression.length + given.traitTables.length === 0) {
    throw new InputError('A study needs a file of expression or of traits, and none was given.');
  }
  // A file that is given in two roles is read twice.
  const notes = [...new Map(given.notes.map((note) => [`${note.source} ${note.text}`, note])).values()];
  const read = withTraitsMoved(given, settings);
  const { contents, repairs } =
    isSplit(settings) && read.expression.length > 0
      ? splitByContext(read, settings, notes)
      : { contents: read, repairs: [] };
  const sampleMap = contents.sampleMaps.flatMap((sheet) => sheet.rows);
  const joining = { contents, settings, sampleMap, notes, repairs };
  const measured = contents.expression.at(0) ?? standInFor(contents.traitTables[0]);
  const { matrices: ofGenotypes, ploidy } = inAlleleCopies(
    orientAgainst(contents.genotypes, 'genotypes', measured, joining),
    notes,
  );
  const genotypes = stackMatrices(ofGenotypes, 'genotypes');
  const phenotypes = joinPhenotypes(genotypes, joining);
  const { expression, inExpression, samples, inGenotypes, lists, contexts } = phenotypes;
  const { traits, covariates } =
    contents.traitTables.length > 0
      ? joinTraits(genotypes, phenotypes, joining)
      : { traits: undefined, covariates: phenotypes.covariates };

  const isOnDisk = ofGenotypes.some(({ index }) => index);
  const listed = isOnDisk ? joinLists(ofGenotypes.map(listOfVariants)) : undefined;
  const dataset = {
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
    kinship: kinshipOf(phenotypes, genotypes, joining),
    traits: traits && {
      samples: traits.samples,
      columns: traits.inGenotypes,
      covariates: traits.covariates,
      kinship: kinshipOf(traits, genotypes, joining),
    },
    sampleLists: [
      sampleListOf(genotypes, Int32Array.from([...inGenotypes, ...(traits?.inGenotypes ?? [])])),
      ...lists,
      ...(traits?.lists ?? []),
    ],
    repairs,
    notes,
  };
  return { dataset, genotypes };
}

/** The whole of joining, with a cross's genotype probabilities, which the workers compute. */
export async function joinStudy(given: StudyContents, settings: JoinSettings, workers: Workers): Promise<Dataset> {
  const { dataset, genotypes } = joinContents(given, settings);
  return withProbabilities(dataset, genotypes, settings, workers);
}
