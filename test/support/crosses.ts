// Crosses that are bred meiosis by meiosis, with causes that no marker types.
import { randomStream } from '../../src/numerics/statistics/random';
import { simulatedFiles } from '../../src/simulate/files';
import { markerMap, placeAt } from '../../src/simulate/markers';
import { inbred, offspring } from '../../src/simulate/meiosis';
import { copiesAt, outbredMice, simulateOutbred } from '../../src/simulate/outbred';
import { normal, times, withNoise } from '../../src/simulate/simulation';
import { studyAt } from './studies';

const LENGTH = 75;

/** By type: how an individual is bred from the two parents and their F1. */
const BREEDING = {
  f2: (mate, [, f1]) => mate(f1, f1),
  bc: (mate, [parent, f1]) => mate(f1, parent),
  riself: (mate, [, f1]) => times(12, () => 0).reduce((line) => mate(line, line), f1),
};

export function twoFounders(type, { samples, chromosomes, spacing }, random) {
  const mate = (mother, father) => offspring(mother, father, LENGTH, random);
  const parents = [inbred(0, chromosomes), mate(inbred(0, chromosomes), inbred(1, chromosomes))];
  const genomes = times(samples, () => BREEDING[type](mate, parents));
  const each = Math.floor(LENGTH / spacing) + 1;
  const map = markerMap(each * chromosomes, chromosomes, () => spacing).map((marker) => ({
    ...marker,
    centimorgans: marker.centimorgans - spacing,
  }));
  const alleleAt = (place) => copiesAt(genomes, place, [0, 1]);
  const variants = map.map((marker, i) => ({
    id: `m${i + 1}`,
    values: alleleAt(marker).map((call) => (random() < 0.03 ? NaN : call)),
    place: placeAt(marker),
  }));
  return { map, variants, alleleAt, settings: { crossType: type, cmPerMb: 0.5 } };
}

export const POPULATIONS = {
  'an F2, with markers every 10 cM': (random) =>
    twoFounders('f2', { samples: 200, chromosomes: 8, spacing: 10 }, random),
  'a backcross, with markers every 20 cM': (random) =>
    twoFounders('bc', { samples: 300, chromosomes: 8, spacing: 20 }, random),
  'inbred lines, with markers every 5 cM': (random) =>
    twoFounders('riself', { samples: 150, chromosomes: 8, spacing: 5 }, random),
  'eight founders': (random) => outbredMice({ samples: 240, variants: 900, chromosomes: 6 }, random),
};

/** A simulation's files by role, as the command takes them. */
export function rolesOf(simulation) {
  const files = simulatedFiles(simulation);
  const ofCross = ['cross', 'genotypes', 'founders', 'gmap', 'pmap', 'generations'].map((name) => files[name]);
  return {
    ...(simulation.cross
      ? { genotypes: ofCross }
      : { genotypes: files.genotypes, variantPositions: files['variant-positions'] }),
    expression: files.expression,
    genePositions: files['gene-positions'],
    ...(files.traits && { traits: files.traits }),
    ...(files.covariates && { covariates: files.covariates }),
  };
}

export const studyOfSimulation = (simulation, changes) => studyAt(rolesOf(simulation), changes);

export const outbredStudy = (sizes, changes) =>
  studyOfSimulation(simulateOutbred({ samples: 120, variants: 150, genes: 60, chromosomes: 3, ...sizes }, 1), changes);

/** Three genes in ten have one cause in cis, and one in twenty has one on another chromosome. `causes` has each one's place, by ID. */
export async function plantInCross(populationFrom, genes, seed) {
  const random = randomStream([seed, 'planted cross']);
  const { map, alleleAt, settings, ...genotypes } = populationFrom(random);
  const [chromosomes, last] = [map.at(-1).chromosome, map.at(-1).centimorgans];
  const placeOn = (chromosome) => ({
    chromosome: 1 + (chromosome % chromosomes),
    centimorgans: map[0].centimorgans + (last - map[0].centimorgans) * random(),
  });
  const causes = new Map();
  const simulated = times(genes, (gene) => {
    const [id, own] = [`g${gene}`, Math.floor(chromosomes * random())];
    const place = placeOn(own);
    const cause = gene % 20 < 6 ? place : gene % 20 === 6 ? placeOn(own + 1) : undefined;
    if (cause) causes.set(id, placeAt(cause));
    const values = cause
      ? withNoise(alleleAt(cause), 0.05 + 0.5 * random(), random)
      : genotypes.variants[0].values.map(() => normal(random));
    return { id, values, place: placeAt(place, 1000) };
  });
  return { study: await studyOfSimulation({ ...genotypes, genes: simulated, truth: [] }, settings), causes };
}
