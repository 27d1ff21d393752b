import { afterAll, expect, test } from 'vitest';
import { mustRun, scratchFolder } from '../../../../test/support/command';
import { parseTsv } from '../../../../test/support/shared-data';
import { simulatedFiles } from '../../../../test/support/studies';
import { simulatePairs } from '../../../simulate/pairs';

const folder = scratchFolder();
afterAll(folder.remove);
const files = folder.writeAll(simulatedFiles(simulatePairs({ samples: 50, variants: 70, genes: 80 }, 1)));

test('one seed gives the same bytes on one thread and on two', () => {
  for (const threads of [1, 2]) mustRun('lasso', { ...files, threads, out: folder.path(`threads-${threads}`) });
  for (const table of ['pairs.tsv', 'genes.tsv']) {
    expect(folder.read('threads-2', table)).toBe(folder.read('threads-1', table));
  }
  const pairs = parseTsv(folder.read('threads-1', 'pairs.tsv'));
  expect(Object.keys(pairs[0]).slice(0, 10).join(' ')).toBe(
    'gene variant_a variant_b weight_r nonzero_a nonzero_b genotype_r kind q supported',
  );
  expect(pairs.filter((pair) => pair.supported === 'true').length).toBeGreaterThan(10);
});
