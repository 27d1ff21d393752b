// One study, in every format. fixtures/write-study.py writes those that other programs make.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { unzipSync } from 'fflate';
import { sourceOf, tsv } from './studies';

export const fixturePath = (name) => resolve(import.meta.dirname, '../fixtures/study', name);
const bytesOf = (name) => readFileSync(fixturePath(name));
const cellsOf = (name) =>
  String(bytesOf(name))
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));

export const turned = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));

export const CLEAN = {
  genotypes: cellsOf('genotypes.tsv'),
  expression: cellsOf('expression.tsv'),
  variantPositions: cellsOf('variant-positions.tsv'),
  genePositions: cellsOf('gene-positions.tsv'),
};
export const CLEAN_FILES = Object.fromEntries(Object.entries(CLEAN).map(([role, rows]) => [role, tsv(rows)]));

const [[, ...samples], ...genes] = CLEAN.expression;
const variants = CLEAN.genotypes.slice(1);
const [, ...genePlaces] = CLEAN.genePositions;
const [, ...variantPlaces] = CLEAN.variantPositions;
const inQuotes = (cells) => cells.map((cell) => `"${cell}"`);

const cross = [
  ['id', '', '', ...samples],
  ...genes.map(([id, ...values]) => [id, '', '', ...values]),
  ...variants.map(([id, ...calls], i) => [
    id,
    variantPlaces[i][1],
    2.5 * i,
    ...calls.map((call) => 'AHB'[call] ?? '-'),
  ]),
];

function vcfOf(alternative, format, cellOf) {
  return tsv([
    ['##fileformat=VCFv4.3'],
    ['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO', 'FORMAT', ...samples],
    ...variants.map(([id, ...calls], i) => [
      `chr${variantPlaces[i][1]}`,
      variantPlaces[i][2],
      id,
      'A',
      alternative,
      '.',
      '.',
      '.',
      format,
      ...calls.map((call) => cellOf(call.replace('NA', '.'))),
    ]),
  ]);
}

const stored = (name, more = {}) => ({ name, content: bytesOf(name), ...more });
const plinkSet = (prefix, [own, ...lists] = ['bed', 'bim', 'fam']) =>
  stored(`${prefix}.${own}`, {
    companions: lists.map((end) => sourceOf(bytesOf(`${prefix}.${end}`), `${prefix}.${end}`)),
  });
const qtl2Tables = Object.entries(unzipSync(bytesOf('qtl2.zip'))).map(([name, bytes]) => sourceOf(bytes, name));
const inLetters = (codes, missing) =>
  variants.map(([id, ...calls]) => [id, ...calls.map((call) => codes[call] ?? missing)]);
const longRows = (rows) => rows.flatMap(([id, ...values]) => values.map((value, i) => [id, samples[i], value]));

/** `placed` files bring their own positions. The names of the made-up ones give no hint of their role. */
export const SAVED = [
  ...[
    { format: 'Table', name: 'a.tsv', content: CLEAN_FILES.genotypes },
    { format: 'Table', name: 'b.csv.gz', content: gzipSync(tsv(turned(CLEAN.genotypes), ',')) },
    { format: 'Table', name: 'c.txt', content: tsv(CLEAN.genotypes, '  ') },
    { format: 'Table in a workbook', ...stored('genotypes.xlsx') },
    { format: 'Table', name: 'g.csv', content: tsv([['', ...samples], ...inLetters(['B', 'H', 'D'], 'U')], ',') },
    {
      format: 'Table',
      name: 'h.txt',
      content: tsv(turned([['id', ...samples], ...inLetters(['AA', 'GA', 'GG'], 'NN')])),
    },
    {
      format: 'Table',
      name: 'i.txt',
      content: tsv([['id', ...samples], ...inLetters(['0|0', '0/1:31', '1/1'], './.')]),
    },
    {
      format: 'Table',
      name: 'j.csv',
      content: tsv([['snp', 'sample', 'call'], ...longRows(inLetters('ARG', 'N'))], ','),
    },
    {
      format: 'HapMap',
      placed: true,
      name: 'k.txt',
      content: tsv([
        [...'rs# alleles chrom pos strand assembly# center protLSID assayLSID panelLSID QCcode'.split(' '), ...samples],
        ...inLetters(['AA', 'AG', 'GG'], 'NN').map(([id, ...calls], i) => [
          id,
          'A/G',
          ...variantPlaces[i].slice(1),
          '+',
          ...Array(6).fill('NA'),
          ...calls,
        ]),
      ]),
    },
    {
      format: 'GeneNetwork .geno',
      placed: true,
      name: 'l.geno',
      content: tsv([
        ['# A 5" comment'],
        ['@type:riset'],
        ['@mat:B6'],
        ['@pat:D'],
        ['Chr', 'Locus', 'cM', 'Mb', ...samples],
        ...inLetters(['B6', 'H', 'D'], 'U').map(([id, ...calls], i) => [
          variantPlaces[i][1],
          id,
          i / 2,
          variantPlaces[i][2] / 1e6,
          ...calls,
        ]),
      ]),
    },
    { format: 'BCF', placed: true, ...stored('bcftools.bcf') },
    { format: 'PLINK 2 .pgen', placed: true, ...plinkSet('plink2', ['pgen', 'pvar', 'psam']) },
    { format: 'PLINK .ped', placed: true, ...plinkSet('plink1', ['ped', 'map']) },
    {
      format: 'VCF',
      placed: true,
      name: 'chances.vcf',
      content: vcfOf('G', 'GP', (call) => ['1,0,0', '0,1,0', '0,0,1'][call] ?? '.'),
    },
    { format: 'VCF', placed: true, ...stored('bcftools.vcf.gz') },
    { format: 'VCF', placed: true, ...stored('plink2-dosages.vcf.gz', { settings: { vcfField: 'DS' } }) },
    { format: 'VCF', placed: true, name: 'dosages.txt', content: vcfOf('G', 'GQ:DS', (call) => `99:${call}`) },
    { format: 'VCF', placed: true, name: 'copies.vcf', content: vcfOf('<CNV>', 'GT:CN', (call) => `.:${call}`) },
    ...['plink1', 'plink2'].flatMap((prefix) => [
      { format: 'PLINK .bed', placed: true, ...plinkSet(prefix) },
      { format: 'PLINK .raw', ...stored(`${prefix}.raw`) },
      { format: 'PLINK .traw', placed: true, ...stored(`${prefix}.traw`) },
    ]),
  ].map((file) => ({ role: 'genotypes', ...file })),
  ...[
    { format: 'Table', name: 'd.csv', content: tsv(turned(CLEAN.expression), ',') },
    { format: 'Table', name: 'm.csv', content: tsv([['gene', 'sample', 'value'], ...longRows(genes)], ',') },
    { format: 'Phenotype BED', placed: true, ...stored('expression.bed.gz') },
    {
      format: 'Phenotype BED',
      placed: true,
      name: 'qtltools.bed',
      content: tsv([
        ['#Chr', 'start', 'end', 'pid', 'gid', 'strand', ...samples],
        ...genes.map(([id, ...values], i) => [
          genePlaces[i][1],
          genePlaces[i][2] - 1,
          genePlaces[i][3],
          id,
          '.',
          '+',
          ...values,
        ]),
      ]),
    },
    {
      format: 'GCT',
      name: 'v12.gct',
      content: tsv([
        ['#1.2'],
        [genes.length, samples.length],
        ['Name', 'Description', ...samples],
        ...genes.map(([id, ...values]) => [id, 'some words', ...values]),
      ]),
    },
    {
      format: 'GCT',
      name: 'v13.gct',
      content: tsv([
        ['#1.3'],
        [genes.length, samples.length, 2, 1],
        ['id', 'size', 'kind', ...samples],
        ['dose', 'na', 'na', ...samples.map(() => 5)],
        ...genes.map(([id, ...values]) => [id, 7, -666, ...values]),
      ]),
    },
    {
      format: 'GEO series matrix',
      name: 'series.txt',
      content: tsv([
        ['!Series_title', '"A 5" wide title"'],
        ['!Sample_title', ...inQuotes(samples)],
        ['!series_matrix_table_begin'],
        inQuotes(['ID_REF', ...samples.map((_, i) => `GSM${100 + i}`)]),
        ...genes.map(([id, ...values]) => [`"${id}"`, ...values]),
        ['!series_matrix_table_end'],
      ]),
    },
  ].map((file) => ({ role: 'expression', ...file })),
  { role: 'cross', format: 'R/qtl csv', name: 'cross.csv', content: tsv(turned(cross), ',') },
  { role: 'cross', format: 'R/qtl csvr', name: 'cross.csvr', content: tsv(cross, ',') },
  { role: 'cross', format: 'R/qtl2 zip', placed: true, ...stored('qtl2.zip') },
  ...['qtl2.yaml', 'qtl2.json'].map((name) => ({
    role: 'cross',
    format: 'R/qtl2 control file',
    placed: true,
    ...stored(name, { companions: qtl2Tables }),
  })),
  ...['plink1.bim', 'plink2.pvar'].map((name) => ({
    role: 'variantPositions',
    format: 'PLINK’s list of variants',
    ...stored(name),
  })),
  {
    role: 'variantPositions',
    format: 'Table',
    name: 'e.map',
    content: tsv(variantPlaces.map(([id, chromosome, position]) => [chromosome, id, 0, position])),
  },
  {
    role: 'genePositions',
    format: 'Table',
    name: 'f.bed',
    content: tsv(genePlaces.map(([id, chromosome, start, end]) => [`chr${chromosome}`, start - 1, end, id])),
  },
  {
    role: 'genePositions',
    format: 'GTF or GFF3',
    name: 'exons.gtf',
    content: tsv(
      genePlaces.flatMap(([id, chromosome, start, end]) =>
        [start, end].map((at) => [
          `chr${chromosome}`,
          'x',
          'exon',
          at,
          at,
          '.',
          '+',
          '.',
          `gene_id "${id}"; transcript_id "T";`,
        ]),
      ),
    ),
  },
  {
    role: 'genePositions',
    format: 'GTF or GFF3',
    name: 'genes.gff3',
    content: tsv([
      ['##gff-version 3'],
      ...genePlaces.map(([id, chromosome, start, end]) => [
        chromosome,
        'x',
        'gene',
        start,
        end,
        '.',
        '-',
        '.',
        `ID=gene:${id};biotype=coding`,
      ]),
      ['##FASTA'],
      ['>1'],
      ['ACGT'],
    ]),
  },
];

export const savedSource = (file, content = file.content) => ({
  ...sourceOf(content, file.name),
  companions: file.companions,
});

/** The whole study, with this file in place of the clean ones that it covers. */
export function filesWith(file, content = file.content) {
  const covered =
    file.role === 'cross'
      ? ['genotypes', 'expression', file.placed && 'variantPositions']
      : file.placed
        ? [{ genotypes: 'variantPositions', expression: 'genePositions' }[file.role]]
        : [];
  return {
    ...Object.fromEntries(Object.entries(CLEAN_FILES).filter(([role]) => !covered.includes(role))),
    [file.role]: savedSource(file, content),
  };
}
