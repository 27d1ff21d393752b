import { randomStream } from '../numerics/statistics/random';
import { intercrossCalls, markerMap, placeAt } from './markers';
import type { Sizes } from './pairs';
import { times, withNoise, type Simulation } from './simulation';

const CHROMOSOMES = 19;
const CHROMOSOME_CENTIMORGANS = 75;
const HOTSPOT_GENES = 30;
const OVERDOMINANT_GENES = 4;
const SEX_EFFECT = 1.5;

/**
 * An F2 intercross. One gene in 25 has a cis effect, one marker drives 30 genes in trans, and at another
 * the heterozygotes differ from both homozygotes, which a slope cannot see. One gene in five differs by sex.
 */
export function simulateF2({ samples, variants, genes }: Sizes, seed: number): Simulation {
  const random = randomStream([seed, 'f2']);
  const spacing = (CHROMOSOMES * CHROMOSOME_CENTIMORGANS) / variants;
  const map = markerMap(variants, CHROMOSOMES, () => spacing);
  const calls = intercrossCalls(map, samples, random);
  const isMale = times(samples, (sample) => sample % 2);
  const [hotspot, overdominant] = [0.33, 0.71].map((share) => Math.floor(share * variants));
  const isOneOf = (count: number, gene: number, offset: number): boolean =>
    gene % Math.max(4, Math.floor(genes / count)) === offset;

  const truth: Simulation['truth'] = [];
  const expression = times(genes, (gene) => {
    const nearest = Math.floor((gene * variants) / genes);
    let effect = { marker: nearest, signal: calls[nearest], heritability: gene % 25 === 0 ? 0.15 + 0.7 * random() : 0 };
    if (isOneOf(HOTSPOT_GENES, gene, 2)) {
      effect = { marker: hotspot, signal: calls[hotspot], heritability: 0.2 + 0.3 * random() };
    }
    if (isOneOf(OVERDOMINANT_GENES, gene, 3)) {
      effect = {
        marker: overdominant,
        signal: calls[overdominant].map((call) => Number(call === 1)),
        heritability: 0.7,
      };
    }
    if (gene === Math.ceil((overdominant * genes) / variants)) {
      effect = { marker: overdominant, signal: calls[overdominant], heritability: 0.8 };
    }
    const id = `SIM${gene + 1}`;
    if (effect.heritability > 0) truth.push({ variant: `m${effect.marker + 1}`, gene: id });
    const sign = random() < 0.5 ? -1 : 1;
    const values = withNoise(effect.signal, effect.heritability, random).map(
      (value, sample) => sign * value + (gene % 5 === 4 ? SEX_EFFECT * isMale[sample] : 0),
    );
    const { chromosome, centimorgans } = map[nearest];
    return {
      id,
      values,
      place: placeAt({ chromosome, centimorgans: centimorgans + Math.min(spacing, 4) * (random() - 0.5) }, 30_000),
    };
  });

  return {
    variants: map.map((marker, i) => ({ id: `m${i + 1}`, values: calls[i], place: placeAt(marker) })),
    genes: expression,
    truth,
    covariates: [{ name: 'sex', cells: isMale.map((male) => (male ? 'male' : 'female')) }],
  };
}
