import { expect, test } from 'vitest';
import { analyse, simulatedFiles, studyOf } from '../../../../test/support/studies';
import { simulateShapes } from '../../../simulate/shapes';
import { scan } from '../../scan/definition';
import { mrmr } from '../definition';

const SHAPE_OF = {
  additive: 'additive',
  dominant: 'dominant',
  overdominant: 'overdominant',
  variance: 'variance',
  mixture: 'variance',
};
const partOf = (gene) => gene.replace(/\d+$/, '');

test('the ranking marks each planted gene as significant, with its shape, whatever the accuracy', async () => {
  const simulation = simulateShapes({ samples: 250, variants: 80, genes: 1200 }, 1);
  const study = await studyOf(simulatedFiles(simulation));
  const { ranking, eqtls } = await analyse(mrmr, study, { accuracy: 1 });
  const shapeAt = ({ variant, gene }) =>
    ranking.find((row) => row.variant === variant && row.gene === gene && row.supported === 'true')?.shape;
  const right = Object.entries(SHAPE_OF).map(([part, shape]) => [
    part,
    simulation.truth.filter((row) => partOf(row.gene) === part && shapeAt(row) === shape).length,
  ]);
  const genes = [...new Set(ranking.filter((row) => row.supported === 'true').map(({ gene }) => gene))];
  const others = genes.filter((gene) => !SHAPE_OF[partOf(gene)]);
  console.info(Object.fromEntries(right), `${others.length} of ${genes.length} are noise`);
  expect(eqtls).toEqual([]);
  expect(right.filter(([, count]) => count < 27)).toEqual([]);
  expect(others.length / genes.length).toBeLessThanOrEqual(0.08);
  expect(ranking.filter((row) => row.rank === '1').every((row) => row.chosen === 'true')).toBe(true);

  const linear = (await analyse(scan, study)).loci.filter(
    ({ gene, supported }) => supported === 'true' && /^(variance|mixture|over)/.test(gene),
  );
  expect(linear.length).toBeLessThan(15);
});
