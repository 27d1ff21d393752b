import { expect, test } from 'vitest';
import { analyse, simulatedFiles, sourceOf, studyOf, tsv } from '../../../../test/support/studies';
import { readReferences } from '../../../formats/references/read';
import { simulateF2 } from '../../../simulate/f2';
import { mrmr } from '../../mrmr/definition';
import { scan } from '../../scan/definition';
import { compare } from '../definition';
import { precisionCurve } from '../precision';

// average_precision_score, with the pairs that have no score given one lowest score.
test.each([
  [[9, 8, 7, 6, 5, 4], [1, 0, 1, 1, 0, 0], 3, 6, 0.805555555556],
  [[5, 5, 5, 3, 3, 1, 0.5], [1, 0, 1, 0, 1, 0, 1], 4, 7, 0.62619047619],
  [[2, 7, 7, 4], [0, 1, 0, 1], 5, 40, 0.308333333333],
])('AUPR matches scikit-learn, case %#', (scores, labels, truths, pairs, area) => {
  expect(precisionCurve(Float64Array.from(scores), (i) => labels[i] === 1, truths, pairs).area).toBeCloseTo(area, 10);
});

const keyOf = ({ variant, gene }) => `${variant} ${gene}`;

test('on an F2 cross, the comparison holds just what each method finds by itself', async () => {
  const simulation = simulateF2({ samples: 100, variants: 60, genes: 300 }, 1);
  const study = await studyOf(simulatedFiles(simulation));
  const truth = await readReferences(
    'truth',
    sourceOf(
      tsv([['gene', 'variant'], ...simulation.truth.map(({ variant, gene }) => [gene, variant]), ['SIM1', 'absent']]),
    ),
  );
  const { overlap, methods } = await analyse(compare, study, { accuracy: 0.8 }, truth);
  const scanned = async (model, passes) => (await analyse(scan, study, { model })).associations.filter(passes);
  const alone = {
    mrmr: (await analyse(mrmr, study, { accuracy: 0.8 })).eqtls.filter(({ supported }) => supported === 'true'),
    lod: await scanned('lod', ({ statistic }) => statistic >= 3),
    linear: await scanned('linear', ({ supported }) => supported === 'true'),
    anova: await scanned('anova', ({ supported }) => supported === 'true'),
  };
  const sets = Object.values(alone).map((rows) => new Set(rows.map(keyOf)));
  Object.entries(alone).forEach(([method, rows], k) => {
    expect(rows.length).toBeGreaterThan(10);
    expect(new Set(overlap.filter((row) => row[method] === 'true').map(keyOf))).toEqual(sets[k]);
    const confirmed = rows.filter((row) => sets.filter((set) => set.has(keyOf(row))).length >= 3);
    const right = simulation.truth.filter((pair) => sets[k].has(keyOf(pair)));
    expect(Number(methods[k].confirmed)).toBe(confirmed.length);
    expect(Number(methods[k].recall)).toBeCloseTo(right.length / simulation.truth.length, 6);
  });
  expect(Math.max(...methods.map((row) => row.relative_aupr))).toBe(1);
});
