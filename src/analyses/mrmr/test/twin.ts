// mRMR and IFS as docs/methods.md states them.
import { dot, mean, sum } from '../../../../test/twins/plain';

const sd = (values) => Math.sqrt(sum(values.map((value) => (value - mean(values)) ** 2)) / (values.length - 1));

export function plainStates(values, cut = 0.5) {
  if (new Set(values).size <= 3) return values;
  const [centre, reach] = [mean(values), cut * sd(values)];
  return values.map((value) => (value < centre - reach ? -1 : value > centre + reach ? 1 : 0));
}

function entropy(...variables) {
  const counts = new Map();
  const keys = variables[0].map((_, i) => variables.map((values) => values[i]).join());
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return -sum([...counts.values()].map((count) => (count / keys.length) * Math.log2(count / keys.length)));
}

const information = (x, y, z) => entropy(x, z) + entropy(y, z) - entropy(x, y, z) - entropy(z);

export function plainRanking(classes, genes, strata, ranking, steps) {
  const called = (values) => values.filter((_, i) => !Number.isNaN(classes[i]));
  const left = genes.map((states, gene) => ({
    gene,
    states,
    relevance: information(called(states), called(classes), called(strata)),
    shared: [],
  }));
  const chosen = [];
  while (chosen.length < steps && left.length > 0) {
    const scored = left.map(({ gene, relevance, shared }) => {
      const redundancy = shared.length > 0 ? mean(shared) : 0;
      const scores = { mid: relevance - redundancy, miq: relevance / (redundancy + 0.0001), maxrel: relevance };
      return { gene, relevance, redundancy, score: chosen.length === 0 ? relevance : scores[ranking] };
    });
    const best = Math.max(...scored.map(({ score }) => score));
    const at = scored.findIndex(({ score }) => score >= best - 1e-12);
    const [{ states }] = left.splice(at, 1);
    chosen.push(scored[at]);
    for (const other of left) other.shared.push(information(other.states, states, strata));
  }
  return chosen;
}

/** Leave-one-out accuracy of the nearest neighbour on all of `genes`. */
export function plainAccuracy(classes, genes, distance) {
  const features = distance === 'cosine' ? genes : genes.map((values) => values.map((value) => value / sd(values)));
  const points = classes
    .map((label, i) => ({ label, at: features.map((values) => values[i]) }))
    .filter(({ label }) => !Number.isNaN(label));
  const between = (a, b) =>
    distance === 'cosine'
      ? 1 - (dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0)
      : Math.hypot(...a.map((value, k) => value - b[k]));
  return mean(
    points.map((point) => {
      const others = points
        .filter((other) => other !== point)
        .map(({ label, at }) => ({ label, away: between(point.at, at) }));
      const least = Math.min(...others.map(({ away }) => away));
      return mean(others.filter(({ away }) => away <= least + 1e-12).map(({ label }) => Number(label === point.label)));
    }),
  );
}
