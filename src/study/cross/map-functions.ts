import { portable } from '../../numerics/statistics/elementary';

const BISECTIONS = 50;

/** Carter and Falconer give the distance in Morgans as (artanh 2r + arctan 2r)/4, which has no closed inverse. */
function carterFalconer(morgans: number): number {
  const { log } = portable();
  let [low, high] = [0, 0.5];
  for (let step = 0; step < BISECTIONS; step++) {
    const r = (low + high) / 2;
    if (log((1 + 2 * r) / (1 - 2 * r)) / 8 + Math.atan(2 * r) / 4 < morgans) low = r;
    else high = r;
  }
  return low;
}

/** From a distance in Morgans to a recombination fraction. */
export const MAP_FUNCTIONS = {
  haldane: (morgans: number) => (1 - portable().exp(-2 * morgans)) / 2,
  kosambi: (morgans: number) => 1 / (1 + portable().exp(-4 * morgans)) - 0.5,
  'c-f': carterFalconer,
  morgan: (morgans: number) => Math.min(0.5, morgans),
};
