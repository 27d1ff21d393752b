import { expect, test } from 'vitest';
import { locusFigure } from '../../src/plot/locus/figure';
import { svgFile } from '../../src/plot/kit/svg-file';
import { findIn } from '../../src/study/genome/find';
import { matrixText, sampleNames, studyOf, tsv } from '../support/studies';

const values = (step) => Array.from({ length: 12 }, (_, i) => (i * step) % 7);
const genotypes = matrixText(
  'v',
  [0, 1, 2].map((shift) => values(1).map((value) => (value + shift) % 3)),
);
const variantPositions = tsv([
  ['id', 'chr', 'pos'],
  ['v0', 1, 900],
  ['v1', 1, 4000],
  ['v2', 1, 9500],
]);
const expression = matrixText('g', [values(2), values(3)]);
const genesFrom = async (files) => (await studyOf({ genotypes, variantPositions, expression, ...files })).catalog;

const record = (type, start, end, strand, attributes) => [1, 'x', type, start, end, '.', strand, '.', attributes];
const EXONS = [
  [1000, 1200, 'g0', 't0'],
  [1100, 1500, 'g0', 't1'],
  [2800, 3000, 'g0', 't1'],
  [5000, 5400, 'g1', 't2'],
  [8000, 9000, 'g1', 't2'],
];
const strandOf = (gene) => (gene === 'g0' ? '+' : '-');
const GTF = tsv(
  EXONS.map(([start, end, gene, id]) =>
    record('exon', start, end, strandOf(gene), `gene_id "${gene}"; transcript_id "${id}"; gene_name "POL${gene[1]}0";`),
  ),
);
const GFF3 = `##gff-version 3\n${tsv([
  record('gene', 1000, 3000, '+', 'ID=gene:g0'),
  record('gene', 5000, 9000, '-', 'ID=gene:g1'),
  ...[
    ['t0', 'g0'],
    ['t1', 'g0'],
    ['t2', 'g1'],
  ].map(([id, gene]) => record('mRNA', 1000, 3000, strandOf(gene), `ID=${id};Parent=gene:${gene}`)),
  ...EXONS.map(([start, end, gene, id]) => record('exon', start, end, strandOf(gene), `Parent=${id}`)),
])}`;

test.each([
  ['GTF', GTF],
  ['GFF3', GFF3],
])('%s gives each gene its strand, and its exons over all transcripts', async (_, genePositions) => {
  expect((await genesFrom({ genePositions })).genes).toMatchObject({
    strands: [1, -1],
    exons: [
      [1000, 1500, 2800, 3000],
      [5000, 5400, 8000, 9000],
    ],
  });
});

test.each([
  [
    'a column of BioMart',
    {
      genePositions: tsv([
        ['gene', 'chr', 'start', 'end', 'Strand'],
        ['g0', 1, 1000, 3000, 1],
        ['g1', 1, 5000, 9000, -1],
      ]),
    },
  ],
  [
    'BED',
    {
      genePositions: tsv([
        ['chr1', 1000, 3000, 'g0', 0, '+'],
        ['chr1', 5000, 9000, 'g1', 0, '-'],
      ]),
    },
  ],
  [
    'QTLtools’ phenotypes',
    {
      expression: tsv([
        ['#chr', 'start', 'end', 'pid', 'gid', 'strand', ...sampleNames(12)],
        [1, 999, 1000, 'g0', 'g0', '+', ...values(2)],
        [1, 8999, 9000, 'g1', 'g1', '-', ...values(3)],
      ]),
    },
  ],
])('the strand is read from %s', async (_, files) => {
  expect((await genesFrom(files)).genes.strands).toEqual([1, -1]);
});

test('a locus figure draws its tracks, with exons and strands, as stored', async () => {
  const figure = locusFigure(
    {
      catalog: await genesFrom({ genePositions: GTF }),
      gene: 0,
      tests: { variant: Float64Array.of(0, 1, 2), logP: Float64Array.of(3, 9, 1) },
      lead: 1,
      threshold: { logP: 4, label: 'eGene threshold in cis' },
      trait: { source: 'gwas.tsv', idOf: (variant) => `rs${variant}`, logP: (variant) => [2, 12, NaN][variant] },
      colocalisation: 'H4 = 0.990 (set 1)',
      pips: [{ variant: 1, pip: 0.97, set: 1 }],
      pairs: [],
    },
    { chromosome: 0, start: 0, end: 10_000 },
  );
  await expect(svgFile(figure, { width: 600, height: figure.heightAt(600) })).toMatchFileSnapshot(
    'snapshots/locus.svg',
  );
});

test('a search opens only what is named in full', async () => {
  const catalog = await genesFrom({ genePositions: GTF });
  expect(['pol10', 'POL1', 'v', 'V2'].map((text) => findIn(catalog, text))).toEqual([
    { gene: 1 },
    undefined,
    undefined,
    { variant: 2 },
  ]);
});

test.each([
  [100e6, [expect.stringMatching(/^On 6 of 6 chromosomes.*end at 100 Mb, and the genes at 150 Mb/)]],
  [140e6, []],
])('variants that end at %d, where the genes end at 150 Mb', async (last, warnings) => {
  const chromosomes = [1, 2, 3, 4, 5, 6];
  const placed = (prefix, at) => tsv([['id', 'chr', 'pos'], ...chromosomes.map((chr, i) => [prefix + i, chr, at])]);
  const { origin } = await studyOf(
    {
      genotypes: matrixText(
        'v',
        chromosomes.map((step) => values(step).map((value) => value % 3)),
      ),
      expression: matrixText('g', chromosomes.map(values)),
      variantPositions: placed('v', last),
      genePositions: placed('g', 150e6),
    },
    { cisDistance: 60e6 },
  );
  expect(origin.kept.warnings.filter((warning) => warning.includes('end long before'))).toEqual(warnings);
});
