import { expect, test } from 'vitest';
import { ourTables, peerTable } from '../../../../test/support/peers';

const stepOf = ({ variant, rank, gene }) => `${variant} ${rank} ${gene}`;

test.each([
  ['MRMR', 'praznik-mrmr', { ranking: 'mid', gaps: false }],
  ['MIM, with missing calls', 'praznik-mim', { ranking: 'maxrel' }],
])('rankings and scores equal praznik’s %s', (_, answer, options) => {
  const theirs = peerTable('f2', answer);
  const [rows] = ourTables('mrmr', 'f2', ['ranking'], { ...options, maxGenes: 10, stateCut: 0.5 });
  const scores = new Map(rows.map((row) => [stepOf(row), row.score]));
  expect(theirs).toHaveLength(500);
  expect(rows.map(stepOf).sort()).toEqual(theirs.map(stepOf).sort());
  for (const row of theirs) {
    expect(Math.abs(scores.get(stepOf(row)) - row.bits), `score of ${stepOf(row)}`).toBeLessThan(1e-7);
  }
});
