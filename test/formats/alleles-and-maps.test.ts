import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { selectVariants } from '../../src/study/genome/catalog';
import { CLEAN, CLEAN_FILES, SAVED, filesWith, fixturePath, savedSource } from '../support/saved-study';
import { datasetOf, studyOf, sourceOf, tsv } from '../support/studies';

const [header, ...rows] = CLEAN.genotypes;
const [, ...places] = CLEAN.variantPositions;
const MAP = places.map((_, i) => i / 4);

const saved = (name) => SAVED.find((file) => file.name === name);
const variantsOf = async (files, settings) =>
  (await datasetOf({ expression: CLEAN_FILES.expression, ...files }, settings)).catalog.variants;

/** A .bim or .traw, with `MAP` in place of its zeros. */
function mapped(name) {
  let variant = 0;
  return readFileSync(fixturePath(name), 'utf8').replace(
    /^(\S+\t\S+\t)0\t/gm,
    (_, start) => `${start}${MAP[variant++]}\t`,
  );
}

function mappedBed(bim = mapped('plink2.bim')) {
  const bed = savedSource(saved('plink2.bed'));
  return { ...bed, companions: [sourceOf(bim, 'plink2.bim'), ...bed.companions] };
}

const traw = (lines) => tsv([['CHR', 'SNP', '(C)M', 'POS', 'COUNTED', 'ALT', ...header.slice(1)], ...lines]);

describe('the other allele', () => {
  test.each([
    'bcftools.vcf.gz',
    'plink2-dosages.vcf.gz',
    'plink1.bed',
    'plink2.bed',
    'plink1.traw',
    'plink2.traw',
    'plink2.raw',
  ])('is kept from %s, which has no map', async (name) => {
    const { alleles, otherAlleles, centimorgans } = await variantsOf(filesWith(saved(name)), saved(name).settings);
    expect(otherAlleles).toEqual(alleles.map((allele) => (allele === 'A' ? 'G' : 'A')));
    expect(centimorgans).toBeUndefined();
  });

  test.each(['a.tsv', 'plink1.raw', 'copies.vcf'])('is absent for %s', async (name) => {
    expect(Object.keys(await variantsOf(filesWith(saved(name))))).toEqual(['ids', 'symbols', 'loci', 'alleles']);
  });

  test('is unknown where PLINK writes 0', async () => {
    const { otherAlleles } = await variantsOf({ genotypes: mappedBed(mapped('plink2.bim').replace('\tA\n', '\t0\n')) });
    expect(otherAlleles.slice(0, 2)).toEqual(['', 'A']);
  });
});

describe('centimorgans', () => {
  const table = (names, cells) => ({
    genotypes: CLEAN_FILES.genotypes,
    variantPositions: tsv([
      ...names,
      ...places.map(([id, chromosome, bases], i) => cells(id, chromosome, bases, MAP[i])),
    ]),
  });
  const bases = places.map((place) => Number(place[2]));

  test.each([
    ['a .bim', { genotypes: mappedBed() }, bases],
    ['a .traw', { genotypes: mapped('plink2.traw') }, bases],
    [
      'a .bim beside a table of bases',
      { genotypes: mappedBed(), variantPositions: CLEAN_FILES.variantPositions },
      bases,
    ],
    ['a table in cM', table([['id', 'chr', 'cM']], (id, chr, _, cM) => [id, chr, cM]), MAP],
    ['a table with both', table([['id', 'chr', 'cM', 'pos']], (id, chr, pos, cM) => [id, chr, cM, pos]), bases],
    ['a PLINK .map', table([], (id, chr, pos, cM) => [chr, id, cM, pos]), bases],
  ])('are kept from %s', async (_, files, starts) => {
    const { centimorgans, loci } = await variantsOf(files);
    expect([centimorgans, [...loci.start]]).toEqual([Float64Array.from(MAP), starts]);
  });

  test('are kept for a region that holds only a variant at 0 cM', async () => {
    const region = { chromosome: '1', start: 1, end: bases[0] };
    expect(
      (await studyOf({ ...CLEAN_FILES, genotypes: mappedBed() }, { region })).catalog.variants.centimorgans,
    ).toEqual(Float64Array.of(0));
  });

  test('are kept from a cross, but not made up for one without a map', async () => {
    const cross = (map) => ({ cross: `id,g,m1,m2\n,,1,1\n${map}s1,5.1,A,H\ns2,4,B,A\ns3,3,H,B\ns4,2,A,A\n` });
    const mapOf = async (map) => (await datasetOf(cross(map))).catalog.variants.centimorgans;
    expect([await mapOf(',,0,12.5\n'), await mapOf('')]).toEqual([Float64Array.of(0, 12.5), undefined]);
  });
});

test('both follow their variants through stacking and selection', async () => {
  const placed = [1, 2].map((i) => [1, rows[i][0], i / 2, 100 * i, 'G', 'ACT'[i], ...rows[i].slice(1)]);
  const variants = await variantsOf({ genotypes: [tsv([header, rows[0]]), traw(placed)] });
  expect(variants).toMatchObject({ otherAlleles: ['', 'C', 'T'], centimorgans: Float64Array.of(NaN, 0.5, 1) });
  expect(selectVariants(variants, Int32Array.of(0, 2))).toMatchObject({
    ids: [rows[0][0], rows[2][0]],
    alleles: ['', 'G'],
    otherAlleles: ['', 'T'],
    centimorgans: Float64Array.of(NaN, 1),
    loci: { start: Float64Array.of(200) },
  });
});
