import { pick } from '../../numerics/arrays/indices';
import { looksLikeProbabilities } from '../cross/founder-probabilities';
import { INTRON_ID } from '../expression/leafcutter';
import { baseName } from '../files/companion';
import type { Role } from '../roles';
import type { TableLayout } from './layout';
import { holdsLetterCalls } from './letters';
import { longColumns } from './long';
import { isTextColumn, matrixColumns } from './matrix-columns';
import { NumberReader, isMissing, looksNumeric } from './numbers';
import { oneSampleIn } from './one-sample';
import { positionColumns } from './positions';

const WIDEST_POSITIONS = 16;
const COVARIATE =
  /^(sex|gender|age|batch|male|female|treatment|tissue|strain|population|rin|bmi|pcr|platform|(pc|peer|sv|inferredcov|factor)[_.]?\d+)$/i;

const TRAIT =
  /weight|length|height|mass|yield|chol|hdl|ldl|trigly|glucose|insulin|leptin|fat\b|fat_|bmd|lesion|growth|flower/i;
const FEWEST_TRAITS_NAMED = 3;

const MAP_HEADING = /^(dna|rna|genotype|expression)/i;

/** Ensembl's, Arabidopsis's, yeast's, the fly's and the worm's. */
const GENE_ID = /^(ENS[A-Z]*[GT]\d{11}|AT[1-5CM]G\d{5}|Y[A-P][LR]\d{3}[WC]|FBgn\d{7}|WBGene\d{8})/;

const NAME_HINTS: [Role, RegExp][] = [
  ['covariates', /cov(ar|s?\b|_)|cvrt|sample.?(sheet|info)|^samples\b|metadata|eigenvec|peer|\.cov$/i],
  ['traits', /(^|[^a-z])(traits?|clinical)([^a-z][^/\\]*)?$/i],
  ['genotypes', /geno(?!m)|snps?(\b|_)|dosage|marker|variant|cnv/i],
  ['expression', /expr|pheno|counts?(\b|_)|tpm|[rf]pkm|^ge\b|rna/i],
];

/** Few distinct small values, or dosages that crowd at 0, 1 and 2. */
function looksLikeGenotypes(values: number[]): boolean {
  const calls = values.filter((value) => value !== -9 && value !== -1);
  const shareOf = (test: (value: number) => boolean): number => calls.filter(test).length / calls.length;
  if (calls.every((value) => value >= 0 && value <= 2)) {
    // Calls may also be written as fractions of the ploidy, such as 0, 0.5 and 1.
    return !(shareOf((value) => Math.abs(value - Math.round(value)) <= 0.1 || Number.isInteger(4 * value)) < 0.5);
  }
  // Copy numbers centre on two, and a tetraploid stops at four. Sparse counts fall away from zero, with a long tail.
  const areSparseCounts =
    calls.some((value) => value > 4) && shareOf((value) => value === 0) > shareOf((value) => value === 2);
  return (
    calls.every((value) => Number.isInteger(value) && value >= 0 && value <= 20) &&
    shareOf((value) => value <= 4) >= 0.9 &&
    !areSparseCounts
  );
}

/** From the content where that is plain, and else from the file's name. */
export function guessRole(layout: TableLayout): Role {
  const { grid, header, head } = layout;
  const width = header.cells.length;
  const hints = NAME_HINTS.filter(([, hint]) => hint.test(grid.name)).map(([role]) => role);
  if (looksLikeProbabilities(layout)) return 'genotypeProbabilities';
  const long = longColumns(layout);
  if (long) return /snp|variant|marker|^rs/i.test(header.cells[long.feature]) ? 'genotypes' : 'expression';
  if (hints[0] !== 'covariates' && holdsLetterCalls(layout)) return 'genotypes';
  const valueColumns = matrixColumns(layout).values;
  const rows = head.map(({ cells }) => pick(cells, valueColumns.subarray(0, 200)));

  const columns = width <= WIDEST_POSITIONS ? positionColumns(layout) : undefined;
  if (columns?.evident && valueColumns.length < 8) {
    const ofGenes = columns.end !== columns.start && !hints.includes('genotypes');
    return ofGenes || /gene|probe/i.test(grid.name) ? 'genePositions' : 'variantPositions';
  }
  const allDistinct = (column: number): boolean => new Set(head.map(({ cells }) => cells[column])).size === head.length;
  // The name may be the whole study's, as in clinical_expression.tsv.
  const isNamedAsTraits =
    hints[0] === 'traits' && !hints.includes('genotypes') && !/expr|counts?|tpm|rna/i.test(baseName(grid.name));
  const hasTraits = width <= 100 && header.cells.filter((name) => TRAIT.test(name)).length >= FEWEST_TRAITS_NAMED;
  if (isNamedAsTraits || (hasTraits && hints[0] !== 'covariates')) return 'traits';
  if (hints[0] === 'traits') hints.shift();
  if (width === 2) {
    const areFeatures = head.every(({ cells: [id] }) => GENE_ID.test(id) || INTRON_ID.test(id));
    const isNamedAsGroups = /phenotype.?groups?|tx2gene|t2g/i.test(baseName(grid.name));
    if (isTextColumn(head, 1) && allDistinct(0) && (isNamedAsGroups || (areFeatures && !allDistinct(1)))) {
      return 'phenotypeGroups';
    }
    const isNamedAsMap = /map|key|link/i.test(baseName(grid.name));
    if (allDistinct(0) && allDistinct(1) && (isTextColumn(head, 1) || isNamedAsMap)) return 'sampleMap';
    // With several samples of an individual, only the names of the file or its columns tell a map from a covariate.
    const isMap = isNamedAsMap || header.cells.every((name) => MAP_HEADING.test(name));
    if (isMap && hints[0] !== 'covariates' && isTextColumn(head, 0) && isTextColumn(head, 1)) return 'sampleMap';
  }

  if (hints[0] !== 'covariates' && oneSampleIn(layout)) return 'expression';

  const names = [...header.cells.slice(1), ...head.map(({ cells }) => cells[0])];
  const hasTextRow = rows.some(
    (cells) => cells.length > 1 && !cells.some((cell) => looksNumeric(cell) || isMissing(cell)),
  );
  const hasTextColumns = 2 * valueColumns.length < width && width <= 100;
  const fewNames = Math.min(width - 1, head.length) <= 100;
  if (hints[0] === 'covariates') return 'covariates';
  if (
    hints.length === 0 &&
    (hasTextColumns || hasTextRow || (fewNames && names.some((name) => COVARIATE.test(name))))
  ) {
    return 'covariates';
  }

  if (2 * head.filter(({ cells: [id] }) => GENE_ID.test(id)).length > head.length && !hints.includes('genotypes')) {
    return 'expression';
  }
  const cells = rows.flat();
  const numbers = new NumberReader(cells, grid.delimiter);
  const values = cells.map((cell) => numbers.read(cell) ?? NaN).filter((value) => !Number.isNaN(value));
  if (hints.length === 1 && (hints[0] === 'expression' || values.every((value) => value <= 100))) return hints[0];
  return looksLikeGenotypes(values) ? 'genotypes' : 'expression';
}
