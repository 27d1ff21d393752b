import { expect, test } from 'vitest';
import { simulateNetwork } from '../../src/simulate/network';
import { mean, pearson } from '../twins/plain';

test('in the network simulator, a true marker moves its gene and a random one does not', () => {
  const { variants, genes, truth, interactions } = simulateNetwork({ samples: 200, genes: 200, degree: 10 }, 1);
  const strength = (marker, gene) => Math.abs(pearson(variants[marker].values, genes[gene].values));
  const pairs = truth.map(({ variant, gene }) => [variant.slice(1) - 1, gene.slice(3) - 1]);
  const cis = pairs.filter(([marker, gene]) => marker === gene);
  expect((2 * interactions.length) / 200).toBeCloseTo(10, 0);
  expect(cis.length / 200).toBeCloseTo(0.25, 0.7);
  expect(mean(cis.map((pair) => strength(...pair)))).toBeGreaterThan(0.35);
  expect(mean(pairs.map((pair) => strength(...pair)))).toBeGreaterThan(
    1.8 * mean(pairs.map(([marker, gene]) => strength((marker + 77) % 200, gene))),
  );
  // Markers 5 cM apart recombine in 8.7% of inbred lines; with 5% errors in each, 16.5% differ.
  const differing = variants.flatMap(({ values }, i) =>
    i % 10 === 0 ? [] : values.map((call, line) => Number(call !== variants[i - 1].values[line])),
  );
  expect(mean(differing)).toBeCloseTo(0.165, 1.7);
});
