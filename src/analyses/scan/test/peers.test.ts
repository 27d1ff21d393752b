import { expect, test } from 'vitest';
import { ourTables, peerTable } from '../../../../test/support/peers';
import { relativeError } from '../../../../test/support/property';

const keyOf = ({ variant, gene }) => `${variant} ${gene}`;

/** `columns` gives the peer's name for each of our columns. */
function expectAgreement(study, options, answer, columns) {
  const theirs = peerTable(study, answer);
  const [rows] = ourTables('scan', study, ['associations'], { pMax: 1, ...options });
  const ours = new Map(rows.map((row) => [keyOf(row), row]));
  expect(theirs.length).toBeGreaterThan(300);
  expect([...ours.keys()].sort()).toEqual(theirs.map(keyOf).sort());
  for (const row of theirs) {
    for (const [own, peer] of Object.entries(columns)) {
      const error = relativeError(Number(ours.get(keyOf(row))[own]), Number(row[peer]));
      expect(error, `${own} of ${keyOf(row)}`).toBeLessThan(1e-6);
    }
  }
}

const TEST = { statistic: 'statistic', p: 'p', q: 'q' };

test('the linear scan equals MatrixEQTL’s, with covariates and missing calls', () =>
  expectAgreement('cohort', { model: 'linear', adjusted: true }, 'matrixeqtl-linear', { ...TEST, beta: 'beta' }));

test('the ANOVA scan equals MatrixEQTL’s, with covariates', () =>
  expectAgreement('cohort', { model: 'anova', adjusted: true, gaps: false }, 'matrixeqtl-anova', TEST));

test.each([
  ['missing calls', false, 'lod'],
  ['covariates and missing calls', true, 'adjusted_lod'],
])('LOD equals R/qtl’s marker regression, with %s', (_, adjusted, column) =>
  expectAgreement('f2', { model: 'lod', adjusted, genes: 'g1,g2,g3,g4,g5,g6,g7,g8' }, 'qtl-lod', { statistic: column }),
);
