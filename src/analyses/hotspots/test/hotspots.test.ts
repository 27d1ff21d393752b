import { expect, test } from 'vitest';
import { analyse, simulatedFiles, studyOf } from '../../../../test/support/studies';
import { simulateHaploid } from '../../../simulate/haploid';
import { hotspots } from '../definition';
import { THINNING } from '../work';

test('a planted hotspot is found, with its regulator first', async () => {
  const found = await analyse(
    hotspots,
    await studyOf(simulatedFiles(simulateHaploid({ samples: 160, variants: 120, genes: 300 }, 1))),
  );
  expect(found.hotspots[0]).toMatchObject({ lead: 'm55', supported: 'true' });
  expect(Number(found.hotspots[0].genes)).toBeGreaterThan(20);
  expect(found.regulators[0]).toMatchObject({ hotspot: '1', gene: 'REGULATOR', rank: '1' });
});

test('a study too large to shuffle whole is thinned by LD, says so, and still gives its hotspot', async () => {
  const simulation = simulateHaploid({ samples: 160, variants: 120, genes: 300 }, 1);
  simulation.variants = simulation.variants.flatMap((own) => [own, { ...own, id: `${own.id}copy` }]);
  const [study, usual] = [await studyOf(simulatedFiles(simulation)), THINNING[0].calls];
  THINNING[0].calls = 1000;
  const found = await analyse(hotspots, study, { shuffles: 20 }).finally(() => (THINNING[0].calls = usual));
  expect(found.result.thinned.variants).toSatisfy((count) => count > 60 && count <= 120);
  expect(found.hotspots[0]).toMatchObject({ lead: expect.stringMatching(/^m5[456]$/), supported: 'true' });
  expect(hotspots.summary({ ...found, catalog: study.catalog })).toMatch(
    /thinned to \d+, by dropping each that had r² ≥ 0.8/,
  );
});

test('genes with no position are left out, and the summary counts them', async () => {
  const files = simulatedFiles(simulateHaploid({ samples: 160, variants: 120, genes: 300 }, 1));
  const rows = files.genePositions.trimEnd().split('\n');
  const study = await studyOf({ ...files, genePositions: rows.slice(0, -100).join('\n') });
  const found = await analyse(hotspots, study, { shuffles: 20 });
  const unplaced = rows.slice(-100).map((row) => row.split('\t')[0]);
  expect(found.targets.length).toBeGreaterThan(10);
  expect(found.targets.filter(({ gene }) => unplaced.includes(gene))).toEqual([]);
  expect(hotspots.summary({ ...found, catalog: study.catalog })).toContain('100 genes with no position were left out');
});
