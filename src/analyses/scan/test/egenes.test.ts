import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readTsv } from '../../../../test/support/shared-data';
import { analyse, linkedGenotypes, matrixText, sourcesAt, studyOf } from '../../../../test/support/studies';
import { leastSquares } from '../../../../test/twins/plain';
import { rSquaredTail } from '../../../numerics/statistics/distributions';
import { randomStream } from '../../../numerics/statistics/random';
import { normal, times } from '../../../simulate/simulation';
import { readExpression } from '../../../study/expression/read';
import { scan } from '../definition';
import { scopeText } from '../scope-text';

const PEERS = resolve(import.meta.dirname, '../../../../test/fixtures/peers');

test('a cross’s threshold is that of R/qtl’s permutations', async () => {
  const files = await sourcesAt({ genotypes: `${PEERS}/f2/genotypes.tsv`, expression: `${PEERS}/f2/expression.tsv` });
  const { catalog } = await studyOf(files);
  const study = await studyOf(files, { genes: [catalog.genes.ids[0]] });
  for (const { alpha, lod } of readTsv(`${PEERS}/f2/qtl-thresholds.tsv`)) {
    const [{ threshold, n }] = (await analyse(scan, study, { model: 'lod', fdr: Number(alpha) }))['best-variants'];
    // With two degrees of freedom, p = (1 − R²)^((n − 3)/2).
    const ours = (-Math.log10(threshold) * n) / (n - 3);
    console.info(`LOD at ${alpha}: ${ours.toFixed(3)}, and R/qtl's ${lod}`);
    expect(Math.abs(ours - lod)).toBeLessThan(0.06);
  }
});

test('a locus has the slope, p and variance of least squares given the others, and its effect is in log2', async () => {
  const random = randomStream(['effects']);
  const calls = linkedGenotypes(random, { samples: 200, variants: 30, redrawn: 0.5 });
  const age = times(200, () => normal(random));
  const logged = age.map((value, i) => 8 + 1.5 * calls[4][i] - 0.6 * calls[22][i] + 0.3 * value + 0.5 * normal(random));
  const measured = logged.map((value) => 2 ** value);
  const study = await studyOf({
    genotypes: matrixText('v', calls),
    expression: matrixText('g', [measured]),
    covariates: matrixText('c', [age]),
  });
  const { loci } = await analyse(scan, study);
  expect(loci.map(({ locus, lead, supported }) => [locus, lead, supported])).toEqual([
    ['1', 'v4', 'true'],
    ['2', 'v22', 'true'],
  ]);

  const ranks = Array.from(readExpression(study.cohort, 0));
  const fixed = [age.map(() => 1), age];
  [
    [4, 22],
    [22, 4],
  ].forEach(([own, other], k) => {
    const fitOf = (y) => {
      const [without, whole] = [
        leastSquares([...fixed, calls[other]], y),
        leastSquares([...fixed, calls[other], calls[own]], y),
      ];
      const [gain, slope] = [without.rss - whole.rss, whole.coefficients[3]];
      return {
        slope,
        se: Math.abs(slope) / Math.sqrt((196 * gain) / whole.rss),
        r2: gain / leastSquares(fixed, y).rss,
        logP: rSquaredTail(1, 196)(gain / without.rss),
      };
    };
    const [transformed, inLog] = [fitOf(ranks), fitOf(logged)];
    const { beta, se, p, r2, effect, effect_se: effectSe } = loci[k];
    expect([beta, se, r2, effect, effectSe, -Math.log10(p)].map(Number)).toEqual(
      [transformed.slope, transformed.se, transformed.r2, inLog.slope, inLog.se, transformed.logP].map((value) =>
        expect.closeTo(value, 6),
      ),
    );
  });
});

test('past a billion tests, an unchosen scope is the 1 Mb window, and the result says so', () => {
  const features = (count) => ({ ids: Array(count).fill(''), loci: { start: [1] } });
  const scopeFor = (variants, scope = null) =>
    scan.scopeOf({ variants: features(variants), genes: features(20_000), unit: 'bp' }, { scope });
  expect([scopeFor(50_000), scopeFor(50_001), scopeFor(50_001, 'all')]).toEqual(['all', 1e6, 'all']);
  const outcome = {
    catalog: { variants: { ids: { length: 5e6 } }, genes: features(20_000) },
    result: { scope: 1e6, best: { samples: [480, 500] } },
    values: { scope: null },
  };
  const text = scopeText(outcome);
  expect(text).toMatch(/within 1 Mb of it, since .* billion/);
  expect(text).toMatch(/all 100,000,000,000, set "Variants tested" \(--scope\) to all: .* roughly 44 min on one core/);
  // A merged project holds only the variants that its result mentions.
  expect(scopeText({ ...outcome, catalog: { ...outcome.catalog, variants: features(9) }, variantCount: 5e6 })).toBe(
    text,
  );
  expect(scopeText({ ...outcome, values: { scope: 1e6 } })).toBe('each gene against the variants within 1 Mb of it');
});
