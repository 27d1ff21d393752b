import { normalQuantile } from './distributions';

/** Φ⁻¹((rank − ½)/n) by n, for each half rank, since tied ranks are averaged. */
const quantileTables = new Map<number, Float64Array>();

function quantiles(count: number): Float64Array {
  let table = quantileTables.get(count);
  if (!table) {
    table = Float64Array.from({ length: 2 * count }, (_, halves) => normalQuantile(halves / (2 * count)));
    quantileTables.set(count, table);
  }
  return table;
}

/** Replaces each value by the normal quantile of its rank. Missing values stay missing. */
export function rankNormalise(values: Float64Array): void {
  const order = Array.from(values.keys()).filter((i) => !Number.isNaN(values[i]));
  order.sort((a, b) => values[a] - values[b]);
  const table = quantiles(order.length);
  for (let first = 0, end = 1; first < order.length; first = end++) {
    while (end < order.length && values[order[end]] === values[order[first]]) end++;
    for (let i = first; i < end; i++) values[order[i]] = table[first + end];
  }
}
