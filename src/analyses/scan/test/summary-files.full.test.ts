import { readFileSync, rmSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { TabixIndexedFile } from '@gmod/tabix';
import { afterAll, describe, expect, test } from 'vitest';
import { alteqtl, mustRun, scratchFolder } from '../../../../test/support/command';
import { parseTsv, readTsv } from '../../../../test/support/shared-data';
import { simulatedFiles, tsv } from '../../../../test/support/studies';
import { simulateF2 } from '../../../simulate/f2';

const folder = scratchFolder();
afterAll(folder.remove);
const simulation = simulateF2({ samples: 60, variants: 300, genes: 120 }, 1);
const genes = simulation.genes.map((_, i) => ({
  chr: 1 + (i % 3),
  start: 7000 * (1 + i),
  end: 7000 * (1 + i) + 500,
  strand: '+-'[i % 2],
}));

/** Two variants share each position, and a window of the index holds a few. */
function filesWith(offset) {
  const variantPositions = simulation.variants.map(({ id }, i) => [
    id,
    1 + (i % 3),
    offset + 9000 * Math.ceil((i + 1) / 6),
  ]);
  return folder.writeAll({
    ...simulatedFiles(simulation),
    variantPositions: tsv([['id', 'chr', 'pos'], ...variantPositions]),
    genePositions: tsv([
      ['id', 'chr', 'start', 'end', 'strand'],
      ...genes.map((gene, i) => [simulation.genes[i].id, ...Object.values(gene)]),
    ]),
  });
}

const pathIn = (out) => folder.path(out, 'summary-stats.tsv.gz');
const textIn = (out) => String(gunzipSync(readFileSync(pathIn(out))));

describe.each([
  { format: 'alteqtl', offset: 0, index: 'tbi', columns: [0, 1] },
  { format: 'catalogue', offset: 2 ** 29 - 200_000, index: 'csi', columns: [1, 2] },
])('with the columns of $format', ({ format, offset, index, columns }) => {
  test(`merged shards equal a whole run, and another program reads any region of either by its .${index}`, async () => {
    const options = { ...filesWith(offset), relatedness: 'ignore', summaryStatsFormat: format };
    mustRun('scan', { ...options, out: folder.path(format) });
    for (const shard of [1, 2, 3]) {
      mustRun('scan', { ...options, shard: `${shard}/3`, out: folder.path(`${format}${shard}`) });
    }
    mustRun(['merge', ...[1, 2, 3].map((shard) => folder.path(`${format}${shard}`))], {
      out: folder.path(`${format}-merged`),
    });
    expect(textIn(`${format}-merged`) === textIn(format)).toBe(true);

    const lines = textIn(format).trimEnd().split('\n').slice(1);
    expect(lines).toHaveLength(300 * 120);
    for (const out of [format, `${format}-merged`]) {
      const file = new TabixIndexedFile({ path: pathIn(out), [`${index}Path`]: `${pathIn(out)}.${index}` });
      for (const [chr, from, to] of [
        ['1', 8999, 9000],
        ['2', 100_000, 260_000],
        ['3', 440_000, 900_000],
      ]) {
        const found = [];
        await file.getLines(chr, offset + from, offset + to, (line) => found.push(line));
        const wanted = lines.filter((line) => {
          const [name, position] = columns.map((column) => line.split('\t')[column]);
          return name === chr && position > offset + from && position <= offset + to;
        });
        expect(wanted.length).toBeGreaterThan(0);
        expect(found).toEqual(wanted);
      }
    }
  });
});

test('a merge says which shard lacks its summary statistics, and still joins the tables', () => {
  rmSync(pathIn('alteqtl2'));
  const { stderr } = mustRun(['merge', ...[1, 2, 3].map((shard) => folder.path(`alteqtl${shard}`))], {
    out: folder.path('part'),
  });
  expect(stderr).toMatch(/is not joined.*alteqtl2/);
  expect(folder.read('part', 'loci.tsv')).toBe(folder.read('alteqtl', 'loci.tsv'));
});

test('the Catalogue’s columns count alleles, and give the distance to the TSS along the strand', () => {
  mustRun('scan', {
    ...filesWith(0),
    relatedness: 'ignore',
    summaryStatsFormat: 'catalogue',
    out: folder.path('near'),
  });
  const [rows, own] = [readTsv(pathIn('near')), readTsv(pathIn('alteqtl'))];
  expect(rows.map(({ rsid, gene_id, beta, se, pvalue }) => [rsid, gene_id, beta, se, pvalue].join())).toEqual(
    own.map(({ variant, gene, beta, se, p }) => [variant, gene, beta, se, p].join()),
  );
  // SIM1 runs from 7,000 on the forward strand, and SIM4 from 28,500 on the reverse. m1 is at 9,000.
  expect(rows.slice(0, 4).map(({ tss_distance }) => tss_distance)).toEqual(['2000', 'NA', 'NA', '19500']);
  const calls = simulation.variants[0].values.filter((call) => call >= 0);
  const [copies, total] = [calls.reduce((a, b) => a + b), 2 * calls.length];
  const carriers = calls.filter((call) => call !== (2 * copies > total ? 2 : 0)).length;
  expect([rows[0].ac, rows[0].an, rows[0].ma_samples, rows[0].maf].map(Number)).toEqual([
    copies,
    total,
    carriers,
    expect.closeTo(Math.min(copies, total - copies) / total, 7),
  ]);
  const refused = alteqtl('scan', {
    ...filesWith(0),
    interact: 'sex',
    summaryStatsFormat: 'catalogue',
    out: folder.path('no'),
  });
  expect(refused.stderr).toContain('describe a linear scan');
});

test('loci.bed has the significant loci, from 0 and half-open', () => {
  const loci = parseTsv(folder.read('alteqtl', 'loci.tsv')).filter(({ supported }) => supported === 'true');
  const bed = folder
    .read('alteqtl', 'loci.bed')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  expect(loci.length).toBeGreaterThan(3);
  expect(bed.map((cells) => [0, 1, 2, 3, 7].map((i) => cells[i]).join()).sort()).toEqual(
    loci.map(({ chr, start, end, gene, lead, pos }) => [chr, start - 1, end, `${gene}|${lead}`, pos].join()).sort(),
  );
});
