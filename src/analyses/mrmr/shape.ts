// How a gene's mean follows a genotype, in the terms of quantitative genetics: with a half the difference between the
// homozygotes, and d the heterozygote's distance from their midpoint.
import { indicesWhere } from '../../numerics/arrays/indices';
import type { GenotypeClasses } from '../../numerics/matrices/genotype-classes';

export const SHAPES = ['additive', 'dominant', 'overdominant', 'variance'] as const;
export type Shape = (typeof SHAPES)[number];

export const SHAPE_MEANINGS: Record<Shape, string> = {
  additive: 'Each copy of the allele moves the mean by about the same amount, as far as these samples can tell.',
  dominant: 'The heterozygotes resemble one of the homozygotes.',
  overdominant: 'The heterozygotes lie above both homozygotes, or below both.',
  variance: 'The genotypes differ in their spread, or one of them is a mixture of high and low samples.',
};

const FEWEST_IN_A_CLASS = 5;
/** In standard errors. Most eQTLs are additive, so dominance needs p ≤ 0.01; overdominance then needs p ≤ 0.05 too. */
const EVIDENCE = { dominance: 2.58, overdominance: 1.96 };

/**
 * Makes a function that gives a gene's index into SHAPES, from the variant's three commonest classes. Its `values` are on the
 * measured scale, adjusted for the covariates.
 */
export function shapeFinder({ classOf, sizes, values: calls }: GenotypeClasses): (values: Float64Array) => number {
  const used = [...sizes.keys()]
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, 3)
    .sort((a, b) => a - b);
  if (used.length < 3 || used.some((index) => sizes[index] < FEWEST_IN_A_CLASS)) {
    return () => SHAPES.indexOf('additive');
  }
  const members = used.map((index) => indicesWhere(classOf.length, (i) => classOf[i] === index));
  const along = (calls[used[1]] - calls[used[0]]) / (calls[used[2]] - calls[used[0]]);
  const [means, errors] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  return (values) => {
    members.forEach((samples, k) => {
      let [sum, squares] = [0, 0];
      for (let i = 0; i < samples.length; i++) {
        sum += values[samples[i]];
        squares += values[samples[i]] ** 2;
      }
      means[k] = sum / samples.length;
      // Each class has its own variance, so that a variance effect is not taken for dominance.
      errors[k] = (squares / samples.length - means[k] ** 2) / (samples.length - 1);
    });
    return shapeOf(means, errors, along);
  };
}

/** From three class means and their squared standard errors. The middle class lies `along` the way between the others. */
function shapeOf(means: number[], errors: number[], along: number): number {
  const a = (means[2] - means[0]) / 2;
  const d = means[1] - (1 - along) * means[0] - along * means[2];
  const dError = Math.sqrt(errors[1] + (1 - along) ** 2 * errors[0] + along ** 2 * errors[2]);
  if (Math.abs(d) < Math.max(EVIDENCE.dominance * dError, Math.abs(a) / 2)) return SHAPES.indexOf('additive');
  const nearer = a * d > 0 ? 2 : 0;
  const beyond = (Math.sign(d) * (means[1] - means[nearer])) / Math.sqrt(errors[1] + errors[nearer]);
  return SHAPES.indexOf(beyond > EVIDENCE.overdominance ? 'overdominant' : 'dominant');
}
