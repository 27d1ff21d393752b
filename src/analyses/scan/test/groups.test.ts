import { describe, expect, test } from 'vitest';
import { studyOfTexts } from '../../../../test/support/contexts';
import { expectShardsToMerge } from '../../../../test/support/shards';
import { lacksSharedData, sharedPath } from '../../../../test/support/shared-data';
import {
  analyse,
  matrixText,
  rowsOf,
  sampleNames,
  simulatedFiles,
  sourceOf,
  studyAt,
  tsv,
} from '../../../../test/support/studies';
import { plainBenjaminiHochberg } from '../../../../test/twins/plain';
import { inspect } from '../../../formats/read';
import { times } from '../../../simulate/simulation';
import { simulateSplicing } from '../../../simulate/tissues';
import { lociOf } from '../../../study/genome/catalog';
import { scan } from '../definition';

const simulation = simulateSplicing({ samples: 120, variants: 60, genes: 24 }, 1);
const texts = simulatedFiles(simulation);
const SHARES = { asShares: true };
const study = await studyOfTexts(texts, SHARES);
const found = await analyse(scan, study);
const significant = (rows) => rows.filter(({ supported }) => supported === 'true').map(({ group }) => group);

test('as shares, only the genes with a splicing QTL are found, and not those with an eQTL of their total', async () => {
  const foundOf = (rows, part) => significant(rows).filter((group) => (group.slice(3) - 1) % 4 === part).length;
  const ofAmounts = (await analyse(scan, await studyOfTexts(texts)))['phenotype-groups'];
  expect([0, 1].map((part) => foundOf(found['phenotype-groups'], part))).toEqual([6, 0]);
  expect(foundOf(ofAmounts, 1)).toBeGreaterThan(4);
  expect(scan.summary({ ...found, catalog: study.catalog })).toMatch(/^\d of 24 phenotype groups have an eQTL/);
});

test('a group’s p is Simes’ combination of its members’, and its q is over groups', () => {
  const groups = found['phenotype-groups'];
  const q = plainBenjaminiHochberg(groups.map((row) => Number(row.group_p)));
  groups.forEach(({ group, phenotypes, group_p, group_q }, row) => {
    const members = found['best-variants']
      .filter(({ gene }) => gene.startsWith(`${group}-`))
      .map((own) => Number(own.gene_p));
    expect(Number(phenotypes)).toBe(members.length);
    expect(group_p / Math.min(...plainBenjaminiHochberg(members))).toBeCloseTo(1, 5);
    expect(group_q / q[row]).toBeCloseTo(1, 5);
  });
});

test('shards give the same groups', () => expectShardsToMerge(scan, study, {}, [7]));

describe('groups are read', () => {
  const [[id, , ...samples], ...rows] = texts.expression
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  const plain = tsv([[id, ...samples], ...rows.map(([own, , ...values]) => [own, ...values])]);
  const { genePositions: _, ...unplaced } = texts;
  const places = simulation.genes.map(({ place: { chromosome, start, end } }) => [chromosome, start, end]);
  const pairs = tsv(rows.map((row) => row.slice(0, 2)));
  const ofGenes = new Map(rows.map((row, i) => [row[1], [row[1], ...places[i]]]));
  const bed = tsv([
    ['#chr', 'start', 'end', 'pid', 'gid', 'strand', ...samples],
    ...rows.map(([own, group, ...values], i) => [
      places[i][0],
      places[i][1] - 1,
      places[i][2],
      own,
      group,
      '.',
      ...values,
    ]),
  ]);
  test.each([
    ['from tensorQTL’s file', { ...texts, expression: plain, phenotypeGroups: pairs }],
    ['from QTLtools’ column', { ...unplaced, expression: bed }],
    [
      'with the positions of the genes alone',
      { ...texts, genePositions: tsv([['id', 'chr', 'start', 'end'], ...ofGenes.values()]) },
    ],
  ])('%s', async (_name, own) => {
    expect((await analyse(scan, await studyOfTexts(own, SHARES))).texts['phenotype-groups']).toBe(
      found.texts['phenotype-groups'],
    );
  });

  test('only where there are some', async () => {
    expect((await inspect(sourceOf(pairs, 'liver.phenotype_groups.txt'))).roles[0]).toBe('phenotypeGroups');
    expect(Object.keys((await analyse(scan, await studyOfTexts({ ...texts, expression: plain }))).texts)).not.toContain(
      'phenotype-groups',
    );
    await expect(studyOfTexts({ ...texts, expression: plain }, SHARES)).rejects.toThrow('needs phenotypes in groups');
    await expect(studyOfTexts({ ...texts, phenotypeGroups: 'a\tb\nc\tb\n' })).rejects.toThrow('a group for none');
  });
});

describe('LeafCutter’s counts', () => {
  const genotypes = matrixText('v', [times(12, (i) => i % 3)]);
  const ids = ['chr1:100:200:clu_1_+', 'chr1:100:300:clu_1_+', 'chr2:50:90:clu_2_-', 'chr2:60:90:clu_2_-'];
  const reads = (intron, i) => (i === 0 && intron > 1 ? 0 : 3 + (((intron + 2) * i * i) % 17));
  const total = (intron, i) => reads(intron, i) + reads(intron ^ 1, i);
  const fileOf = (heading, cell) =>
    tsv(
      [[...heading, ...sampleNames(12)], ...ids.map((own, intron) => [own, ...times(12, (i) => cell(intron, i))])],
      ' ',
    );
  const ratios = fileOf(['chrom'], (intron, i) => `${reads(intron, i)}/${total(intron, i)}`);

  test.each([
    ['as ratios', ratios],
    ['as numerators', fileOf([], reads)],
  ])('%s become shares of their cluster, with its place', async (_, expression) => {
    const { catalog, cohort } = await studyOfTexts({ genotypes, expression });
    expect(rowsOf(cohort.expression)).toEqual(
      ids.map((_id, intron) => times(12, (i) => reads(intron, i) / total(intron, i))),
    );
    expect(catalog.genes).toMatchObject({
      groups: ['chr1:clu_1', 'chr1:clu_1', 'chr2:clu_2', 'chr2:clu_2'],
      strands: [1, 1, -1, -1],
    });
    expect(lociOf(catalog.genes, 2)).toEqual([{ chromosome: 1, start: 50, end: 90 }]);
    expect(cohort.scale.isLog).toBe(false);
  });

  test('with a slip are refused at its line', async () => {
    const expression = ratios.replace(/(clu_2_- 0\/0 )\d+/, '$1999');
    await expect(studyOfTexts({ genotypes, expression })).rejects.toThrow(/line 4: under "s0001", "999\/\d+" is not/);
  });
});

test.skipIf(lacksSharedData).each([false, true])(
  'geuvadis-transcripts gives its two published genes (as shares: %s)',
  async (asShares) => {
    const [genotypes, expression, genePositions] = ['genotypes.tsv.gz', 'transcripts.tsv.gz', 'genes.bed'].map((name) =>
      sharedPath(`geuvadis-transcripts/${name}`),
    );
    const real = await analyse(scan, await studyAt({ genotypes, expression, genePositions }, { asShares }));
    expect(significant(real['phenotype-groups']).sort()).toEqual(['ENSG00000100376.7', 'ENSG00000105341.11']);
  },
);
