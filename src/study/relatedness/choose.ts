// Decides what is done about relatives and ancestry.
import { InputError } from '../../base/input-error';
import { once } from '../../base/once';
import { thousands } from '../../base/words';
import type { Basis } from '../../numerics/algebra/basis';
import { evenlySpaced, indicesWhere } from '../../numerics/arrays/indices';
import { rowsOfView, type MatrixView } from '../../numerics/matrices/matrix-view';
import { rowTallier } from '../../numerics/matrices/tally';
import { sexLinkedVariants } from '../covariates/sexes';
import type { CrossData } from '../cross/probabilities';
import { chromosomeOf } from '../genome/catalog';
import { byPlace } from '../genome/locus-index';
import type { Dataset } from '../load/dataset';
import type { Background } from '../load/filter-variants';
import type { StudySettings } from '../settings';
import { ANCESTRY_PCS, beforeLastGap, clearComponents, genotypeAxes } from './ancestry';
import { clearStructure, structureIn } from './structure';
import { hasTwins } from './twins';
import { inLinkageGroups, unlinkedRows } from './unlinked';

/** Each kinship matrix takes time as the cube of the samples, and a given one needs only one. Finding relatives takes the square. */
export const MOST_SAMPLES = { fromGenotypes: 2000, given: 4000, byFamily: 20_000 };
/** For a score without two chromosomes. */
export const FEWEST_UNLINKED = 100;
const MOST_VARIANTS = 20_000;
/** Two carriers of a rare variant would pass for relatives. */
const LEAST_CARRIER_SHARE = 0.05;

/**
 * `model` is the mixed model with the kinship of all pairs, and `families` that with the kinship of close relatives, beside
 * genotype PCs. `components` is PCs alone, in a study too large for `model`. `ancestry` is the PCs that stand clear of chance.
 */
export const REMEDIES = ['none', 'model', 'families', 'components', 'ancestry'] as const;

export interface RelatednessChoice {
  /** Absent where it could not be checked, or was not asked for. */
  structure?: number;
  /** Whether the score is from the two ends of the variants, for want of two chromosomes. */
  isByEnds?: boolean;
  /** Whether samples were found to have the same genotypes. That is looked for only where it would change the remedy. */
  hasTwins?: boolean;
  /** Set for a multi-parent population. */
  isOfFounders?: boolean;
  remedy: (typeof REMEDIES)[number];
  /** The dataset's variants that kinship is made from. */
  variants: Int32Array;
}

export function isMixed(choice: RelatednessChoice | undefined): choice is RelatednessChoice {
  return choice?.remedy === 'model' || choice?.remedy === 'families';
}

/** The background's rows for common variants on the autosomes. */
function commonRows({ catalog }: Dataset, { variants, genotypes }: Background): Int32Array {
  const [onX, isHaploid] = [sexLinkedVariants(catalog), catalog.chromosomes.map((name) => /^(Y|W|MT)$/.test(name))];
  const tallyAt = rowTallier(genotypes);
  const common = indicesWhere(
    variants.length,
    (row) =>
      !onX[variants[row]] &&
      !isHaploid[chromosomeOf(catalog.variants, variants[row])] &&
      tallyAt(row).carriers >= LEAST_CARRIER_SHARE * genotypes.columns.length,
  );
  return evenlySpaced(common.length, MOST_VARIANTS).map((i) => common[i]);
}

/** What structure is judged by, in order along the genome. */
interface Markers {
  common: MatrixView;
  unlinked: () => MatrixView;
  /** Two sets that are not linked to each other. Absent if there are none. */
  halves?: MatrixView[];
  /** Where those are the outer thirds of the variants: the same, with the middle shared between them. */
  touching?: MatrixView[];
  /** Counts the unlinked variants of each chromosome. Absent without two chromosomes. */
  sizes?: () => number[];
}

function markersOf({ catalog }: Dataset, variants: Int32Array, view: MatrixView): Markers {
  const { loci } = catalog.variants;
  const chromosomes = variants.map((variant) => chromosomeOf(catalog.variants, variant));
  const present = [...new Set(chromosomes)].filter((chromosome) => chromosome >= 0).sort((a, b) => a - b);
  const order = byPlace(
    variants.length,
    (row) => chromosomes[row],
    (row) => (chromosomes[row] < 0 ? 0 : loci.start[loci.first[variants[row]]]),
  ).filter((row) => present.length < 2 || chromosomes[row] >= 0);
  const common = rowsOfView(view, order);
  const pruned = once(() => unlinkedRows(common).map((i) => order[i]));
  const unlinked = (): MatrixView => rowsOfView(view, pruned());
  if (present.length < 2) {
    if (pruned().length < FEWEST_UNLINKED) return { common, unlinked };
    const rows = chromosomes.includes(-1) ? inLinkageGroups(unlinked()).map((i) => pruned()[i]) : pruned();
    const ends = (share: number): MatrixView[] => {
      const count = Math.floor(share * rows.length);
      return [rows.subarray(0, count), rows.subarray(-count)].map((end) => rowsOfView(view, end));
    };
    return { common, unlinked, halves: ends(1 / 3), touching: ends(1 / 2) };
  }
  const parityOf = new Map(present.map((chromosome, i) => [chromosome, i % 2]));
  return {
    common,
    unlinked,
    halves: [0, 1].map((parity) =>
      rowsOfView(
        view,
        indicesWhere(variants.length, (row) => parityOf.get(chromosomes[row]) === parity),
      ),
    ),
    sizes() {
      const sizes = new Map<number, number>();
      for (const row of pruned()) sizes.set(chromosomes[row], (sizes.get(chromosomes[row]) ?? 0) + 1);
      return [...sizes.values()];
    },
  };
}

/**
 * Leaving out the middle third lowers the score of real structure by at most a third. Where it falls by over half, the
 * region is so short that its ends are linked, and it has no score.
 */
function scoreOf({ halves, touching }: Markers, covariates: Basis): number | undefined {
  if (!halves) return undefined;
  const score = structureIn(halves, covariates);
  const isLinked = touching && score >= clearStructure(true) && 2 * score < structureIn(touching, covariates);
  return isLinked ? undefined : score;
}

/** The genotype PCs that are to join the covariates. */
type WithAxes<Choice> = Choice & { axes: Basis };

function remedyFor(
  { common, unlinked, halves, sizes }: Markers,
  structure: number,
  covariates: Basis,
  { relatedness, genotypePcs }: StudySettings,
): WithAxes<Pick<RelatednessChoice, 'remedy' | 'hasTwins'>> {
  const samples = common.columns.length;
  const clear = clearStructure(!sizes);
  const [isClear, isAsked] = [structure >= clear, relatedness === 'model'];
  const fitsFamilies = samples <= MOST_SAMPLES.byFamily;
  const twins = once(() => fitsFamilies && hasTwins(common, unlinked()));
  if (!isClear && !isAsked && !twins()) {
    const count = sizes ? clearComponents(unlinked(), sizes(), covariates) : 0;
    if (count === 0) return { remedy: 'none', axes: [] };
    return { remedy: 'ancestry', axes: genotypeAxes(common, covariates, () => count) };
  }
  // On one chromosome, a long block of linkage would be the leading component.
  const axesBy = (countOf: (values: Float64Array) => number): Basis =>
    genotypeAxes(sizes ? common : unlinked(), covariates, countOf);
  if (samples <= MOST_SAMPLES.fromGenotypes) {
    return { remedy: 'model', hasTwins: !isClear && !isAsked, axes: isClear ? axesBy(beforeLastGap) : [] };
  }
  // The components of a small region would take its eQTLs with them.
  const axes = isClear || (isAsked && halves) ? axesBy(() => Math.max(0, ANCESTRY_PCS - genotypePcs)) : [];
  if (!fitsFamilies) return { remedy: 'components', axes };
  if (isAsked || (isClear && halves && structureIn(halves, covariates, ANCESTRY_PCS) >= clear)) {
    return { remedy: 'families', axes };
  }
  return { remedy: twins() ? 'families' : 'components', hasTwins: twins(), axes };
}

/**
 * A multi-parent population always has the mixed model, with kinship from the founders' probabilities. With one autosome,
 * that kinship would take each locus's own effect with it.
 */
function amongFounders(
  { catalog }: Dataset,
  { positions, width }: CrossData,
  { genotypes }: Background,
): RelatednessChoice {
  const [onX, samples] = [sexLinkedVariants(catalog), genotypes.columns.length];
  const autosomal = indicesWhere(positions.length, (variant) => positions[variant] >= 0 && !onX[variant]);
  const chromosomes = new Set(autosomal.map((variant) => chromosomeOf(catalog.variants, variant)));
  if (chromosomes.size < 2 || samples > MOST_SAMPLES.byFamily) return { remedy: 'none', variants: new Int32Array(0) };
  const variants = evenlySpaced(autosomal.length, Math.floor(MOST_VARIANTS / width)).map((i) => autosomal[i]);
  return { remedy: samples <= MOST_SAMPLES.fromGenotypes ? 'model' : 'families', variants };
}

export function chooseRelatedness(
  dataset: Dataset,
  background: Background,
  covariates: Basis,
  settings: StudySettings,
): WithAxes<RelatednessChoice> {
  const unchecked = { variants: new Int32Array(0), axes: [] };
  if (settings.relatedness === 'ignore') return { remedy: 'none', ...unchecked };
  if (dataset.kinship) {
    if (background.genotypes.columns.length <= MOST_SAMPLES.given) return { remedy: 'model', ...unchecked };
    throw new InputError(
      `A kinship matrix can have at most ${thousands(MOST_SAMPLES.given)} samples. Remove it, and relatives and ancestry are found from the genotypes instead.`,
    );
  }
  if (dataset.cross?.ofFounders) {
    return { ...amongFounders(dataset, dataset.cross, background), isOfFounders: true, axes: [] };
  }
  const rows = commonRows(dataset, background);
  if (rows.length === 0) return { remedy: 'none', ...unchecked };
  const variants = rows.map((row) => background.variants[row]);
  const markers = markersOf(dataset, variants, rowsOfView(background.genotypes, rows));
  const structure = scoreOf(markers, covariates);
  return {
    structure,
    isByEnds: markers.halves && !markers.sizes,
    variants,
    ...remedyFor(markers, structure ?? 0, covariates, settings),
  };
}
