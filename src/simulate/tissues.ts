import { randomStream, type Random } from '../numerics/statistics/random';
import { intercrossCalls, markerMap, placeAt, type Marker } from './markers';
import type { Sizes } from './pairs';
import { normal, times, type Simulation } from './simulation';

const CHROMOSOMES = 10;
const CHROMOSOME_CENTIMORGANS = 90;
/** `measured` is the share of the mice that gave the tissue, and `noise` is its SD in log2. */
const TISSUES = [
  { name: 'liver', measured: 1, noise: 0.4 },
  { name: 'fat', measured: 0.9, noise: 0.5 },
  { name: 'muscle', measured: 0.8, noise: 0.35 },
  { name: 'heart', measured: 0.6, noise: 0.45 },
];
/** Genes take these parts in turn: a cis effect in the tissues with a 1, or an effect of the hotspot. The rest are noise. */
const CIS_PATTERNS = [
  [1, 1, 1, 1],
  [1, 1, 1, 1],
  [1, 1, 1, 1],
  [0, 0, 1, 1],
  [0, 1, 0, 0],
];
const HOTSPOT_PATTERN = [1, 0, 0, 0];
const CYCLE = 12;

function intercross({ samples, variants }: Sizes, random: Random): { map: Marker[]; variants: Simulation['variants'] } {
  const map = markerMap(variants, CHROMOSOMES, () => (CHROMOSOMES * CHROMOSOME_CENTIMORGANS) / variants);
  const calls = intercrossCalls(map, samples, random);
  return { map, variants: map.map((marker, i) => ({ id: `m${i + 1}`, values: calls[i], place: placeAt(marker) })) };
}

/** An F2 with four tissues, not all from every mouse. A mouse's errors are correlated between its tissues. */
export function simulateTissues(sizes: Sizes, seed: number): Simulation {
  const random = randomStream([seed, 'tissues']);
  const { map, variants } = intercross(sizes, random);
  const sheet = TISSUES.flatMap(({ name, measured }, tissue) =>
    times(sizes.samples, (individual) => ({ individual, context: name, tissue })).filter(() => random() < measured),
  );
  const truth: Simulation['truth'] = [];
  const genes = times(sizes.genes, (gene) => {
    const [id, own, part] = [`SIM${gene + 1}`, Math.floor((gene * map.length) / sizes.genes), gene % CYCLE];
    const isTarget = part === CIS_PATTERNS.length;
    const [cause, pattern] = isTarget
      ? [variants[Math.floor(0.65 * map.length)], HOTSPOT_PATTERN]
      : [variants[own], CIS_PATTERNS.at(part)];
    if (pattern) truth.push({ variant: cause.id, gene: id });
    const size = (random() < 0.5 ? -1 : 1) * (pattern?.includes(0) ? 0.3 + 0.3 * random() : 0.12 + 0.4 * random());
    const [levels, ofMouse] = [TISSUES.map(() => 8 + normal(random)), times(sizes.samples, () => normal(random))];
    const values = sheet.map(
      ({ individual, tissue }) =>
        levels[tissue] +
        size * (pattern?.[tissue] ?? 0) * cause.values[individual] +
        TISSUES[tissue].noise * (0.5 * ofMouse[individual] + Math.sqrt(0.75) * normal(random)),
    );
    return { id, values, place: placeAt(map[own], 2000) };
  });
  return { variants, genes, truth, sheet };
}

/** An F2 with two to five transcripts of each gene, as TPM. In a quarter of the genes, a cis variant favours the first. */
export function simulateSplicing(sizes: Sizes, seed: number): Simulation {
  const random = randomStream([seed, 'splicing']);
  const { map, variants } = intercross(sizes, random);
  const truth: Simulation['truth'] = [];
  const genes = times(sizes.genes, (gene) => {
    const [group, own] = [`SIM${gene + 1}`, Math.floor((gene * map.length) / sizes.genes)];
    const [calls, usual] = [variants[own].values, times(2 + Math.floor(4 * random()), () => 0.6 * normal(random))];
    // The next quarter have an eQTL for their total, which changes no share.
    const [onShare, onTotal] = [0, 1].map((part) => (gene % 4 === part ? 0.25 + 0.5 * random() : 0));
    const weights = calls.map((call) =>
      usual.map((log, i) => Math.exp(log + (i === 0 ? onShare * call : 0) + 0.4 * normal(random))),
    );
    const scales = weights.map(
      (all, i) => (40 * Math.exp(onTotal * calls[i] + 0.4 * normal(random))) / all.reduce((a, b) => a + b),
    );
    return usual.map((_, transcript) => {
      const id = `${group}-${201 + transcript}`;
      if (onShare > 0) truth.push({ variant: variants[own].id, gene: id });
      return {
        id,
        group,
        values: weights.map((all, i) => all[transcript] * scales[i]),
        place: placeAt(map[own], 2000),
      };
    });
  });
  return { variants, genes: genes.flat(), truth };
}
