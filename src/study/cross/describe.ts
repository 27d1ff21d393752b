// A cross's genotype probabilities, in words.
import { mention } from '../../base/setting';
import { listOf } from '../../base/words';
import type { Catalog } from '../genome/catalog';
import { designOf } from './designs';
import { CROSS_SETTINGS, type CrossSettings } from './settings';

export const CROSS_CITATIONS = [
  'Haley and Knott (1992). A simple regression method for mapping quantitative trait loci in line crosses using flanking markers. Heredity 69, 315–324.',
  'Broman and others (2019). R/qtl2: software for mapping quantitative trait loci with high-dimensional data and multiparent populations. Genetics 211, 495–502.',
];

/** Whether its variants are positions, which are tested on their probabilities. */
export function hasProbabilities({ cross }: Pick<Catalog, 'cross'>): boolean {
  return cross !== undefined && !cross.isOnMarkers;
}

/** What a test is of, to follow "by". Undefined where it is of called genotypes. */
export function regressionText(catalog: Catalog, byClass: boolean): string | undefined {
  if (!hasProbabilities(catalog)) return undefined;
  const terms = catalog.cross?.founders
    ? 'the founders’ probabilities'
    : byClass
      ? 'the genotypes’ probabilities'
      : 'the expected allele dosage';
  return `regression on ${terms} (Haley and Knott, 1992)`;
}

/** For a paper's methods. */
export function crossMethod(
  { cross }: Pick<Catalog, 'cross'>,
  { step, errorRate, mapFunction, cmPerMb }: CrossSettings,
): string | undefined {
  if (!cross) return undefined;
  const design = designOf(cross.type ?? '');
  if (!design) return `The probabilities of the founders ${listOf(cross.founders ?? [])} were given.`;
  const where = step > 0 ? `at the markers and on a grid of ${step} cM` : 'at the markers';
  const map = `the ${CROSS_SETTINGS.mapFunction.choices?.[mapFunction]} map function${cmPerMb === null ? '' : `, at ${cmPerMb} cM per Mb where there was no genetic map`}`;
  return `The individuals were taken as ${design.label}. Their ${cross.founders ? 'founder' : 'genotype'} probabilities were computed ${where}, by a hidden Markov model like that of R/qtl2 (Broman and others, 2019), with an error rate of ${errorRate} and ${map}. Methods that need genotypes took the markers, where a missing call became the likeliest genotype.`;
}

/** For the user, who may not have asked for it. */
export function describeCross({ cross }: Pick<Catalog, 'cross'>, { step }: CrossSettings): string | undefined {
  if (!cross) return undefined;
  const design = designOf(cross.type ?? '');
  if (!design) return `Each position is tested on the probabilities of its founders, ${listOf(cross.founders ?? [])}.`;
  return `The individuals are taken as ${design.label}, and scans test ${cross.founders ? 'the founders’' : 'genotype'} probabilities at the markers${step > 0 ? ` and every ${step} cM between them` : ''}. The Lasso, mRMR, fine-mapping and the other methods that need genotypes take the markers, with their missing calls filled. To change the type, or keep to the markers, set ${mention(CROSS_SETTINGS, 'crossType')}.`;
}
