import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted, someOf } from '../../base/words';
import { indices, indicesWhere, pick } from '../../numerics/arrays/indices';
import { narrow, rowsOfView, type MatrixView } from '../../numerics/matrices/matrix-view';
import { ALL_CONTEXTS, TRAITS } from '../contexts/names';
import { allCovariates, settingsWithin, unknownSamples } from '../contexts/sets';
import { isLabel, isWanted, levelsOf } from '../covariates/adjustment';
import { refuseCostlyCovariates } from '../covariates/cost';
import { sexGroupsFromCalls, sexGroupsIn, sexLinkedVariants } from '../covariates/sexes';
import { crossChecksOf, crossWarnings } from '../cross/checks';
import { perMillion } from '../expression/counts';
import { measuredScaleOf } from '../expression/scale';
import { hasPositions, selectLoci } from '../genome/catalog';
import { cisDistanceOf, cisSpansFrom, isFragmentedAssembly } from '../genome/cis';
import { positionWarnings } from '../genome/position-warnings';
import type { Shelf } from '../genotypes/on-disk';
import { isMixed } from '../relatedness/choose';
import { repeatWarnings } from '../samples/repeats';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import { adjustmentOf, countsIn } from './adjust';
import { genotypeSourceOf, probabilitySourceOf, type Covariate, type Dataset } from './dataset';
import { filterVariants, type Background, type KeptVariants } from './filter-variants';
import { FEWEST_SAMPLES, filterGenes, filterTraits, samplesWithValues } from './filters';
import type { Kept } from './kept';
import { keepUnless, type Removal } from './removals';

function covariateNamed(dataset: Dataset, name: string, setting: string): Covariate {
  const covariates = allCovariates(dataset);
  const found = covariates.find((covariate) => covariate.name === name);
  if (found) return found;
  const known = covariates.map((covariate) => covariate.name);
  throw new InputError(
    `There is no covariate named ${quoted(name)}, which the setting "${setting}" asks for. The study has ${known.length > 0 ? someOf(known, 8) : 'none'}.`,
  );
}

/** Refuses a setting that names a covariate or a sample which the study lacks. */
export function refuseUnknownNames(dataset: Dataset, settings: StudySettings): void {
  for (const key of ['ignoreCovariates', 'adjustFor', 'categorical'] as const) {
    for (const name of settings[key]) covariateNamed(dataset, name, STUDY_SETTINGS[key].label);
  }
  const unknown = unknownSamples(dataset, settings.dropSamples);
  if (unknown.length > 0) {
    throw new InputError(
      `The study has no sample named ${someOf(unknown)}, which ${mention(STUDY_SETTINGS, 'dropSamples')} lists.`,
    );
  }
}

function chooseCovariates(dataset: Dataset, settings: StudySettings, removals: Removal[]): Covariate[] {
  const wanted = dataset.covariates
    .filter((covariate) => isWanted(covariate, settings))
    .map((covariate) => ({
      ...covariate,
      numeric: covariate.numeric && !settings.categorical.includes(covariate.name),
    }));
  const names = wanted.map(({ name }) => name);
  const kept = keepUnless('covariate', names, removals, (i) => {
    const { cells, isOfExpression } = wanted[i];
    if (isOfExpression) return 'it describes the assay of expression';
    const levels = levelsOf(wanted[i]).length;
    if (levels === 0) return 'no values';
    // Neither of these may cost the samples that it lacks.
    if (2 * cells.filter(Boolean).length < cells.length) return 'blank for most samples';
    if (levels === 1 && cells.includes('')) return 'one value, or else blank';
    return isLabel(wanted[i]) ? 'a label: nearly every sample has its own value' : undefined;
  });
  return pick(wanted, kept);
}

function chooseSamples(
  dataset: Dataset,
  covariates: Covariate[],
  { subset, dropSamples }: StudySettings,
  removals: Removal[],
): Int32Array {
  const by = subset && covariateNamed(dataset, subset.covariate, STUDY_SETTINGS.subset.label);
  const inSubset = (cell: string): boolean => cell.toLowerCase() === subset?.value.toLowerCase();
  if (by && !by.cells.some(inSubset)) {
    throw new InputError(
      `No sample has ${quoted(subset.value)} for ${quoted(by.name)}. Its values are ${someOf(levelsOf(by), 8)}.`,
    );
  }
  const [genotyped, measured] = [dataset.genotypes, dataset.expression].map(samplesWithValues);
  return keepUnless('sample', dataset.samples, removals, (sample) => {
    if (dropSamples.includes(dataset.samples[sample])) return 'left out, as was asked';
    if (!genotyped[sample]) return 'no genotype calls at all';
    if (!measured[sample] && !dataset.set?.isDerived) {
      return `no ${dataset.set?.name === TRAITS ? 'trait' : 'expression'} values at all`;
    }
    if (by && !inSubset(by.cells[sample])) return 'outside the subset';
    const lacking = covariates.find(({ cells }) => cells[sample] === '');
    return lacking && `no value for the covariate ${quoted(lacking.name)}`;
  });
}

function requireSome(kept: Int32Array, fewest: number, what: Removal['what'], removals: Removal[]): void {
  if (kept.length >= fewest) return;
  const reasons = removals
    .filter((removal) => removal.what === what)
    .map(({ count, reason }) => `${counted(count, what)}: ${reason}`);
  const removed = reasons.length > 0 ? ` Removed were ${reasons.join('; ')}.` : '';
  throw new InputError(
    `The study has ${counted(kept.length, what)} to analyse, and needs at least ${fewest}.${removed}`,
  );
}

function sexGroupsOf(
  dataset: Dataset,
  samples: Int32Array,
  { variants, genotypes }: Background,
): Int32Array | undefined {
  const onX = sexLinkedVariants(dataset.catalog);
  if (!onX.includes(1)) return undefined;
  const rows = indicesWhere(variants.length, (row) => onX[variants[row]] === 1);
  // Only in an F2 does the direction of the cross decide which genotypes a female can have.
  const isDirected = !dataset.cross || dataset.catalog.cross?.type === 'f2';
  const covariates = dataset.covariates.filter(({ name }) => isDirected || !/^pgm$/i.test(name));
  return sexGroupsIn(covariates, samples) ?? sexGroupsFromCalls(rowsOfView(genotypes, rows));
}

/** The genotypes of the samples that `prepare` will keep; or, with contexts, of all the individuals. */
export function chosenGenotypes(dataset: Dataset, settings: StudySettings): MatrixView {
  if (dataset.contexts) return dataset.genotypes;
  return narrow(dataset.genotypes, chooseSamples(dataset, chooseCovariates(dataset, settings, []), settings, []));
}

/** The covariates to adjust for, and the samples that have them all and are in the subset. */
export function samplesAndCovariates(
  dataset: Dataset,
  settings: StudySettings,
  removals: Removal[],
): { samples: Int32Array; covariates: Covariate[] } {
  const covariates = chooseCovariates(dataset, settings, removals);
  const samples = chooseSamples(dataset, covariates, settings, removals);
  if (!settings.dropIncomplete && covariates.some(({ cells }) => cells.includes(''))) {
    refuseCostlyCovariates(covariates, chooseSamples(dataset, [], settings, []));
  }
  requireSome(samples, FEWEST_SAMPLES, 'sample', removals);
  return { samples, covariates };
}

/**
 * Takes the subset, filters variants and genes on those samples, and builds the covariates. The dataset has one
 * matrix. With `fixed`, those are the variants.
 */
export async function prepare(
  dataset: Dataset,
  given: StudySettings,
  shelf: Shelf,
  fixed?: KeptVariants,
): Promise<Kept> {
  const settings = settingsWithin(dataset, given);
  const removals: Removal[] = [];
  refuseUnknownNames(dataset, settings);
  const { samples, covariates: chosen } = samplesAndCovariates(dataset, settings, removals);
  const { variants, markers, background } = await filterVariants(dataset, shelf, samples, settings, removals, fixed);
  requireSome(variants, 1, 'variant', removals);
  const expression = narrow(dataset.expression, samples);
  const { libraries, warnings: countWarnings } = countsIn(expression, dataset.quantity, settings);
  const setName = dataset.set?.name;
  const genes =
    setName === ALL_CONTEXTS
      ? indices(expression.rows.length)
      : setName === TRAITS
        ? filterTraits(dataset.catalog.genes, expression, removals)
        : filterGenes(dataset.catalog.genes, expression, settings, removals, libraries !== undefined);
  requireSome(genes, 1, setName === TRAITS ? 'trait' : 'gene', removals);

  const adjusted = adjustmentOf(dataset, chosen, { samples, libraries, removals }, background, settings);
  const { catalog } = dataset;
  const isFragmented = isFragmentedAssembly(catalog);
  const cisDistance = cisDistanceOf(catalog, settings.cisDistance, isFragmented);
  const warnings = [
    ...countWarnings,
    ...positionWarnings(catalog, cisDistance),
    ...crossWarnings(crossChecksOf(dataset, samples)),
  ];
  // The mixed model allows for repeated samples, as it does for identical twins.
  if (!isMixed(adjusted.relatedness) && markers?.length !== 0) {
    warnings.push(...repeatWarnings(pick(dataset.samples, samples), background.genotypes));
  }
  const followsLinkage =
    settings.cisDistance === null &&
    catalog.unit === 'bp' &&
    hasPositions(catalog.variants) &&
    hasPositions(catalog.genes);
  const cisSpans = followsLinkage
    ? await cisSpansFrom(
        selectLoci(catalog.variants.loci, variants),
        selectLoci(catalog.genes.loci, genes),
        dataset.cross
          ? probabilitySourceOf(dataset, dataset.cross, samples, variants)
          : genotypeSourceOf(dataset, shelf, samples, variants),
        cisDistance,
      )
    : undefined;
  const scale = measuredScaleOf(perMillion(expression, libraries), settings, dataset.quantity);
  return {
    samples,
    variants,
    ...(markers && { markers }),
    genes,
    ...adjusted,
    removals,
    warnings,
    cisSpans,
    isFragmented,
    isTransByChromosome: true,
    scale,
    sexGroups: sexGroupsOf(dataset, samples, background),
    libraries,
  };
}
