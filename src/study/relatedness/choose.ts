// Decides what is done about relatives and ancestry, and says so.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { thousands } from '../../base/words';
import type { Basis } from '../../numerics/basis';
import { evenlySpaced, indicesWhere } from '../../numerics/indices';
import { rowsOfView, type MatrixView } from '../../numerics/matrix-view';
import { distinctIn } from '../../numerics/numbers';
import type { PrincipalComponent } from '../../numerics/principal-components';
import { rowTallier } from '../../numerics/tally';
import { sexLinkedVariants } from '../covariates/sexes';
import { chromosomeOf } from '../genome/catalog';
import type { Dataset } from '../load/dataset';
import type { Background } from '../load/filter-variants';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import { CLEAR_STRUCTURE, structureIn } from './structure';

/** Each kinship matrix takes time as the cube of this. A given one needs only one. */
const MOST_SAMPLES = { fromGenotypes: 2000, given: 4000 };
export const ANCESTRY_PCS = 10;
const MOST_VARIANTS = 20_000;
/** Two carriers of a rare variant would pass for relatives. */
const LEAST_CARRIER_SHARE = 0.05;

export interface RelatednessChoice {
  /** Absent where it could not be checked, or was not asked for. */
  structure?: number;
  remedy: 'none' | 'model' | 'components';
  /** The dataset's variants that kinship is made from. */
  variants: Int32Array;
}

/** A component that explains this many times what the next does stands clear of the noise, and of families. */
const CLEAR_GAP = 1.5;

/**
 * The leading components that tell populations apart. They are covariates beside the mixed model, which alone allows
 * only for differences as large as inheritance would give.
 */
export function ancestryAxes(components: PrincipalComponent[]): PrincipalComponent[] {
  const last = components.findLastIndex(({ explained }, k) => explained >= CLEAR_GAP * components[k + 1]?.explained);
  return components.slice(0, last + 1);
}

export function chooseRelatedness(
  dataset: Dataset,
  { variants: drawn, genotypes: view }: Background,
  covariates: Basis,
  { relatedness }: StudySettings,
): RelatednessChoice {
  const samples = view.columns.length;
  const none = new Int32Array(0);
  if (relatedness === 'ignore') return { remedy: 'none', variants: none };
  if (dataset.kinship) {
    if (samples <= MOST_SAMPLES.given) return { remedy: 'model', variants: none };
    throw new InputError(
      `The mixed model takes at most ${thousands(MOST_SAMPLES.given)} samples. Remove the kinship matrix, and genotype PCs are adjusted for instead.`,
    );
  }
  const { variants: features, chromosomes } = dataset.catalog;
  const [onX, isHaploid] = [sexLinkedVariants(dataset.catalog), chromosomes.map((name) => /^(Y|W|MT)$/.test(name))];
  if (relatedness === 'auto' && distinctIn(features.loci.chromosome).length < 2) {
    return { remedy: 'none', variants: none };
  }
  const tallyAt = rowTallier(view);
  const common = indicesWhere(
    drawn.length,
    (row) =>
      !onX[drawn[row]] &&
      !isHaploid[chromosomeOf(features, drawn[row])] &&
      tallyAt(row).carriers >= LEAST_CARRIER_SHARE * samples,
  );
  const rows = evenlySpaced(common.length, MOST_VARIANTS).map((i) => common[i]);
  const variants = rows.map((row) => drawn[row]);
  const present = [...new Set(variants.map((variant) => chromosomeOf(features, variant)))]
    .filter((chromosome) => chromosome >= 0)
    .sort((a, b) => a - b);
  const halfOf = (parity: number): MatrixView =>
    rowsOfView(
      view,
      rows.filter((row) => present.indexOf(chromosomeOf(features, drawn[row])) % 2 === parity),
    );
  const structure = present.length < 2 ? undefined : structureIn([halfOf(0), halfOf(1)], covariates);
  const isNeeded = variants.length > 0 && (relatedness === 'model' || (structure ?? 0) >= CLEAR_STRUCTURE);
  return {
    structure,
    variants,
    remedy: !isNeeded ? 'none' : samples <= MOST_SAMPLES.fromGenotypes ? 'model' : 'components',
  };
}

export function describeRelatedness(
  { structure, remedy, variants }: RelatednessChoice,
  settings: StudySettings,
): string {
  const setting = mention(STUDY_SETTINGS, 'relatedness');
  if (settings.relatedness === 'ignore') return 'The samples are taken as unrelated, as was asked.';
  const score = `a structure score of ${structure?.toFixed(1)}, where ${CLEAR_STRUCTURE} is clear`;
  if (remedy === 'none') {
    return structure === undefined
      ? 'Relatedness cannot be checked without variants placed on two chromosomes. If the samples may be related, add a kinship matrix.'
      : `The genotypes show no relatives or mixed ancestry (${score}), so no mixed model is needed.`;
  }
  const why = (structure ?? 0) >= CLEAR_STRUCTURE ? `The genotypes show relatives or mixed ancestry (${score}). ` : '';
  const source =
    variants.length === 0
      ? 'the kinship matrix given'
      : structure === undefined
        ? 'kinship from all the variants'
        : 'kinship from the other chromosomes';
  const what =
    remedy === 'model'
      ? `Every method uses a mixed model, with ${source}.`
      : `A mixed model would be too slow past ${thousands(MOST_SAMPLES.fromGenotypes)} samples, so genotype PCs are adjusted for. They allow for ancestry, but not for close relatives.`;
  return `${why}${what} To turn this off, set ${setting} to ignore.`;
}
