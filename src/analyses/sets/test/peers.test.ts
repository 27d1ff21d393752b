import { expect, test } from 'vitest';
import { ourTables, peerTable } from '../../../../test/support/peers';

const SETTINGS = { effects: 10, coverage: 0.95, minPurity: 0.5 };

const isSameSet = (a, b) => a.gene === b.gene && a.set === b.set;

/** The two programs number a gene's sets differently, so a set is known by its members. */
function setsIn(rows) {
  const nameOf = (row) => {
    const members = rows.filter((other) => isSameSet(row, other)).map(({ variant }) => variant);
    return `${row.gene}: ${members.sort().join(' ')}`;
  };
  return [...new Set(rows.map(nameOf))].sort();
}

test.each([
  ['missing calls', false, 'susier'],
  ['covariates and missing calls', true, 'susier-adjusted'],
])('credible sets, PIPs and purities equal susieR’s, with %s', (_, adjusted, answer) => {
  const theirs = peerTable('region', answer);
  const [members, leads] = ourTables('sets', 'region', ['sets', 'set-leads'], {
    adjusted,
    fillCalls: 'mean',
    ...SETTINGS,
  });
  expect(setsIn(theirs).length).toBeGreaterThan(10);
  expect(setsIn(members)).toEqual(setsIn(theirs));
  for (const { gene, variant, pip, purity } of theirs) {
    const member = members.find((row) => row.gene === gene && row.variant === variant);
    const lead = leads.find((row) => isSameSet(row, member));
    // Both stop short of convergence, once the evidence bound gains under 0.001.
    expect(Math.abs(member.pip - pip), `PIP of ${variant} ${gene}`).toBeLessThan(1e-3);
    expect(Math.abs(lead.purity - purity), `purity at ${variant} ${gene}`).toBeLessThan(1e-6);
  }
});
