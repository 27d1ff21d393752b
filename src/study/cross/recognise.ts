// What the calls of two founders' offspring show of the cross: its type, how its genotypes are written, and whether the
// hidden Markov model can be trusted with them.
import { least, mean } from 'd3';
import { percent } from '../../base/words';
import { codingOf } from '../../formats/variants/coding';
import { correlation, observedMean } from '../../numerics/algebra/vectors';
import { evenlySpaced, firstIndex, indices, indicesWhere } from '../../numerics/arrays/indices';
import { readRow, rowsOfView, type MatrixView } from '../../numerics/matrices/matrix-view';
import { sexLinkedVariants } from '../covariates/sexes';
import { chromosomeOf, hasPositions } from '../genome/catalog';
import type { Dataset } from '../load/dataset';
import { autosomesOf } from './designs';
import { linkagesOf, type Linkage } from './grid';
import { MAP_FUNCTIONS } from './map-functions';
import type { CallValues } from './probabilities-task';

const MARKERS_JUDGED = 200;
/** Markers are compared over this distance, in centimorgans, so that errors in their calls matter little. */
const APART = { fewest: 8, most: 35 };
/** A genotype is one of the cross's own if it has this share of the calls. Inbred lines keep a few heterozygous ones. */
const USUAL_SHARE = 0.15;
/** Linked markers count different founders' alleles if their correlation is below `r`, and this share of them may. */
const OPPOSED = { r: -0.25, share: 0.1 };
/** A map is too short if markers lose this many times the correlation that it predicts, and this much more. */
const TOO_SHORT = { times: 2.5, more: 0.1 };
/** In a cross, this share of the markers has an allele frequency within so much of ½, and neighbours are so correlated. */
const LIKE_A_CROSS = { share: 0.8, within: 0.17, r: 0.4 };

/** What the autosomes' calls show. */
export interface Evidence {
  values: CallValues;
  /** Letters say which calls are heterozygous, where two numbers do not. */
  isFromLetters: boolean;
  /** The share of the calls with each of those values. */
  shares: number[];
  /** Linked markers: their recombination fraction on the map, and their correlation. */
  pairs: Record<'recombination' | 'r', number>[];
}

/** The dataset's own view has only the individuals with expression, and there may be none. */
function ofEveryone({ genotypes }: Dataset): MatrixView {
  return { ...genotypes, columns: indices(genotypes.values.columns) };
}

function judgedMarkers({ catalog }: Dataset): Int32Array {
  const onX = sexLinkedVariants(catalog);
  const hasAutosomes = onX.includes(0);
  const autosomal = indicesWhere(onX.length, (variant) => !onX[variant] || !hasAutosomes);
  return evenlySpaced(autosomal.length, MARKERS_JUDGED).map((i) => autosomal[i]);
}

function linkedPairs(genotypes: MatrixView, linkages: Linkage[], onX: Uint8Array): Evidence['pairs'] {
  const autosomes = linkages.filter(({ markers }) => !onX[markers[0]]);
  return autosomes.flatMap(({ markers, centimorgans }) =>
    Array.from(evenlySpaced(markers.length - 1, Math.ceil(MARKERS_JUDGED / autosomes.length))).flatMap((from) => {
      const far = firstIndex(markers.length, (i) => centimorgans[i] >= centimorgans[from] + APART.fewest);
      const to = Math.min(markers.length - 1, far);
      const distance = centimorgans[to] - centimorgans[from];
      const r = correlation(readRow(genotypes, markers[from]), readRow(genotypes, markers[to]));
      // A dominant marker has calls of one genotype only, and so no correlation.
      return distance <= APART.most && r !== 0 ? { recombination: MAP_FUNCTIONS.haldane(distance / 100), r } : [];
    }),
  );
}

/** Undefined unless the calls are of at most three genotypes, one copy apart. Calls from letters are always 0, 1 and 2. */
export function evidenceIn(dataset: Dataset, linkages: Linkage[], isFromLetters: boolean): Evidence | undefined {
  const [{ catalog, ploidy }, genotypes] = [dataset, ofEveryone(dataset)];
  const judged = rowsOfView(genotypes, judgedMarkers(dataset));
  const coding = codingOf(judged);
  if (ploidy || !coding.isWhole || ![0, 1, 2].includes(coding.most - coding.least)) return undefined;
  const zero = isFromLetters || (coding.least >= 0 && coding.most <= 1) ? 0 : coding.least;
  const counts = [0, 0, 0];
  for (const row of judged.rows.keys()) {
    for (const call of readRow(judged, row)) if (call >= zero) counts[call - zero]++;
  }
  const total = counts[0] + counts[1] + counts[2];
  return {
    values: [zero, zero + 1, zero + 2],
    isFromLetters,
    shares: counts.map((count) => count / total),
    pairs: linkedPairs(genotypes, linkages, sexLinkedVariants(catalog)),
  };
}

/** The correlation that linked markers lose, on average: as observed, and as this type of cross and the map predict. */
function lossesOf(type: string, { pairs }: Evidence, generations?: number): Record<'observed' | 'predicted', number> {
  const inheritance = autosomesOf(type, generations);
  return {
    observed: 1 - (mean(pairs, ({ r }) => r) ?? 1),
    predicted: 1 - (mean(pairs, ({ recombination }) => inheritance?.stay(recombination)) ?? 1),
  };
}

/** With two genotypes that may both be homozygous, the type is the one whose recombination best fits the map. */
export function likeliestType(evidence: Evidence, hasDominantCalls: boolean): string {
  const [first, heterozygous, second] = evidence.shares.map((share) => share >= USUAL_SHARE);
  if (hasDominantCalls || (first && heterozygous && second)) return 'f2';
  if (heterozygous && evidence.isFromLetters) return 'bc';
  const misfit = (type: string): number => {
    const { observed, predicted } = lossesOf(type, evidence);
    return Math.abs(observed - predicted);
  };
  return least([heterozygous ? 'bc' : 'dh', 'riself', 'risib'], misfit) as string;
}

/** A backcross may be to either founder, and two homozygotes may be written as neighbouring numbers. */
export function valuesFor(type: string, { values, shares }: Evidence): CallValues {
  const { partner } = autosomesOf(type) ?? {};
  if (partner === 0 && shares[2] > shares[0]) return [values[2], values[1], values[0]];
  if (partner !== 'same' || Math.min(shares[0], shares[2]) > 0) return values;
  const lower = shares[0] > 0 ? values[0] : values[1];
  return shares[1] > 0 ? [lower, lower + 0.5, lower + 1] : values;
}

/** Why the model would misread these calls as this type of cross, if it would. */
export function misfitOf(type: string, evidence: Evidence, generations?: number): string | undefined {
  const { pairs, shares } = evidence;
  const { partner } = autosomesOf(type) ?? {};
  const usual = shares.filter((share) => share >= USUAL_SHARE).length;
  if (partner !== 'independent' && usual === 3) return 'the calls are of three genotypes, and it has two';
  const opposed = pairs.filter(({ r }) => r < OPPOSED.r).length / pairs.length;
  if (opposed > OPPOSED.share) {
    return `the calls must count the same founder’s allele at every marker, and ${percent(opposed)} of the linked markers count opposite ones`;
  }
  const { observed, predicted } = lossesOf(type, evidence, generations);
  return observed > TOO_SHORT.times * predicted + TOO_SHORT.more
    ? 'the markers recombine far more often than the genetic map allows, as if it were not in centimorgans'
    : undefined;
}

/** The type of cross that a study with no declared type looks like, if any. */
export function typeToOffer(dataset: Dataset): string | undefined {
  const [{ catalog, files, cross }, genotypes] = [dataset, ofEveryone(dataset)];
  if (cross || files || !hasPositions(catalog.variants)) return undefined;
  const evidence = evidenceIn(dataset, catalog.variants.centimorgans ? linkagesOf(catalog, null) : [], false);
  if (!evidence) return undefined;
  const { values, shares } = evidence;
  const used = values.filter((_, i) => shares[i] >= USUAL_SHARE);
  const [low, high] = [Math.min(...used), Math.max(...used)];
  const markers = Array.from(judgedMarkers(dataset));
  const isEven = (marker: number): boolean =>
    Math.abs((observedMean(readRow(genotypes, marker)) - low) / (high - low) - 0.5) <= LIKE_A_CROSS.within;
  const neighbours = markers
    .filter((marker) => chromosomeOf(catalog.variants, marker) === chromosomeOf(catalog.variants, marker + 1))
    .map((marker) => correlation(readRow(genotypes, marker), readRow(genotypes, marker + 1)));
  const isLikeOne =
    markers.filter(isEven).length >= LIKE_A_CROSS.share * markers.length && (mean(neighbours) ?? 0) >= LIKE_A_CROSS.r;
  const type = likeliestType(evidence, false);
  return isLikeOne && !misfitOf(type, evidence) ? type : undefined;
}
