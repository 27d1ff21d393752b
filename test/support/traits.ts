import { randomStream } from '../../src/numerics/statistics/random';
import { simulateCholesterol } from '../../src/simulate/cholesterol';
import { intercrossCalls, markerMap, placeAt } from '../../src/simulate/markers';
import { sharedPath } from './shared-data';
import { sampleNames, simulatedFiles, studyAt, tsv } from './studies';

/** `texts` are by role. */
export function studyWithTraits(texts, settings) {
  const files = Object.entries(texts).map(([role, text]) => [role, new File([text], `${role}.tsv`)]);
  return studyAt(Object.fromEntries(files), settings);
}

/** The mediator is SIM31. */
export const cholesterolTexts = (seed = 1) =>
  simulatedFiles(simulateCholesterol({ samples: 200, variants: 60, genes: 120 }, seed));

export const cholesterolStudy = (settings) => studyWithTraits(cholesterolTexts(), settings);

export const BXH = Object.fromEntries(
  Object.entries({
    genotypes: 'genotypes',
    expression: 'expression',
    traits: 'traits',
    variantPositions: 'variant-positions-cM',
    genePositions: 'genes',
  }).map(([role, name]) => [role, sharedPath(`bxh-f2-traits/${name}.tsv.gz`)]),
);

/** A table with a row for each sample, from its columns by name. */
export function tableText(columns) {
  const [names, values] = [Object.keys(columns), Object.values(columns)];
  return tsv([
    ['id', ...names],
    ...sampleNames(values[0].length).map((id, i) => [
      id,
      ...values.map((own) => (Number.isNaN(own[i]) ? 'NA' : own[i])),
    ]),
  ]);
}

/** An F2 with ten chromosomes, whose markers are v0, v1 and so on. */
export function intercross(samples, variants, seed) {
  const random = randomStream([seed, 'intercross']);
  const map = markerMap(variants, 10, () => 1000 / variants);
  return { calls: intercrossCalls(map, samples, random), places: map.map((own) => placeAt(own)) };
}

export const positionsText = (places) =>
  tsv([['id', 'chr', 'pos'], ...places.map(({ chromosome, start }, i) => [`v${i}`, chromosome, start])]);
