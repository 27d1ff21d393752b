import { median } from 'd3';
import { expect, test } from 'vitest';
import { expectShardsToMerge } from '../../../../test/support/shards';
import { analyse, simulatedFiles, studyOf } from '../../../../test/support/studies';
import { HERE } from '../../../base/work';
import { runnerOn } from '../../../engine/running/runner';
import { withDeviations } from '../../../engine/variance/deviations';
import { readRow } from '../../../numerics/matrices/matrix-view';
import { randomStream } from '../../../numerics/statistics/random';
import { simulateShapes } from '../../../simulate/shapes';
import { normal } from '../../../simulate/simulation';
import { scan } from '../definition';

const partOf = (gene) => gene.replace(/\d+$/, '');

test('a deviation is the distance from the median of the sample’s genotype class', async () => {
  const simulation = simulateShapes({ samples: 60, variants: 20, genes: 2 }, 1);
  const study = await studyOf(simulatedFiles(simulation));
  const meanLeads = { gene: Float64Array.of(0), variant: Float64Array.of(0), logGeneP: Float64Array.of(9) };
  const { expression } = (await withDeviations(study, meanLeads, runnerOn(HERE))).cohort;
  const upperMedian = (values) => median(values.length % 2 ? values : [...values, Infinity]);
  const calls = simulation.variants[0].values;
  [0, 1].forEach((gene) => {
    const values = [...readRow(study.cohort.expression, gene)];
    const classOf = (i) => values.filter((_, other) => gene === 1 || calls[other] === calls[i]);
    const expected = values.map((value, i) => expect.closeTo(Math.abs(value - upperMedian(classOf(i))), 9));
    expect([...readRow(expression, gene)]).toEqual(expected);
  });
});

test('the scan finds threefold SDs and mixtures, and holds its FDR beside mean effects and skewed genes', async () => {
  const simulation = simulateShapes({ samples: 250, variants: 80, genes: 2000 }, 1);
  // These genes are log-normal with a large eQTL, so that their variance follows their mean.
  const random = randomStream(['scaled']);
  simulation.genes.forEach((gene, i) => {
    if (i % 10 !== 9) return;
    gene.id = `scaled${i}`;
    gene.values = simulation.variants[Math.floor(i / 25)].values.map((call) =>
      Math.exp(0.8 * call + 0.6 * normal(random)),
    );
  });
  const study = await studyOf(simulatedFiles(simulation));
  const { loci, result, values, 'best-variants': best } = await analyse(scan, study, { model: 'variance' });
  const significant = loci.filter(({ supported }) => supported === 'true');
  const genes = [...new Set(significant.filter((row) => row.beside_mean === 'false').map(({ gene }) => gene))];
  const count = (...parts) => genes.filter((gene) => parts.includes(partOf(gene))).length;
  const apart = significant.filter((row) => row.beside_mean === 'true' && partOf(row.gene) === 'scaled').length;
  console.info({ variance: count('variance'), mixture: count('mixture'), all: genes.length, apart });
  expect(count('variance')).toBeGreaterThanOrEqual(45);
  expect(count('mixture')).toBeGreaterThanOrEqual(45);
  expect(1 - count('variance', 'mixture') / genes.length).toBeLessThanOrEqual(0.07);
  expect(apart).toBeGreaterThan(150);
  expect(scan.counts({ catalog: study.catalog, result, values }).eGenes).toBe(genes.length);
  const passes = (row) => row.gene_q <= 0.05 && (row.cis_q <= 0.05 || row.trans_q <= 0.05);
  expect(best.filter((row) => passes(row) !== (row.supported === 'true'))).toEqual([]);
});

test('shards give the tables of a whole run, in windows too', async () => {
  const study = await studyOf(simulatedFiles(simulateShapes({ samples: 100, variants: 40, genes: 90 }, 2)));
  for (const scope of ['all', 30_000_000]) {
    expect((await expectShardsToMerge(scan, study, { model: 'variance', scope }, [3])).loci).toContain('mixture');
  }
});
