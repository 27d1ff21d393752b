import type { Matrix, Positions } from '../../formats/contents';
import { withoutVersion } from '../genome/feature-ids';

const SAMPLED_IDS = 2000;

/** Whether a table of positions is of the variants or of the genes, by the IDs that it shares with each. */
export function positionsRole(
  positions: Positions,
  genotypes: Matrix[],
  expression: Matrix[],
): 'variantPositions' | 'genePositions' | undefined {
  const step = Math.ceil(positions.ids.length / SAMPLED_IDS);
  const sample = new Set(positions.ids.filter((_, i) => i % step === 0).map(withoutVersion));
  const shared = (matrices: Matrix[]): number =>
    matrices
      .flatMap(({ ids, samples }) => [ids, samples])
      .reduce((count, names) => count + names.filter((name) => sample.has(withoutVersion(name))).length, 0);
  const lead = shared(genotypes) - shared(expression);
  if (lead === 0) return undefined;
  return lead > 0 ? 'variantPositions' : 'genePositions';
}
