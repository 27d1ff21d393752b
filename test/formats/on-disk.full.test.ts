// Genotypes that stay on disk, against the same files held in memory.
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { bgzip } from '../../scripts/bgzip.js';
import { analysisNamed, METHODS } from '../../src/analyses';
import { scan } from '../../src/analyses/scan/definition';
import { LIMITS } from '../../src/formats/limits';
import { indicesWhere } from '../../src/numerics/arrays/indices';
import { permutation, randomStream } from '../../src/numerics/statistics/random';
import { asStrings } from '../../src/numerics/arrays/texts';
import { defaultSettings, FIRST_VIEW, resultsOnly } from '../../src/project/project';
import { simulateF2 } from '../../src/simulate/f2';
import { simulateFamilies } from '../../src/simulate/families';
import { lociOf } from '../../src/study/genome/catalog';
import { scratchFolder } from '../support/command';
import { open, tablesOf, written } from '../support/projects';
import { expectShardsToMerge } from '../support/shards';
import { analyse, fixtureAt, genotypeRowsOf, rowsOf, simulatedFiles, studyAt, tsv } from '../support/studies';
import { samplesOf, vcfOf } from '../support/vcf';

const folder = scratchFolder();
const limits = { ...LIMITS.inMemory };
afterAll(folder.remove);
afterEach(() => void Object.assign(LIMITS.inMemory, limits));

const simulation = simulateF2({ samples: 70, variants: 12_350, genes: 24 }, 1);
const { genotypes: matrix, variantPositions, ...others } = simulatedFiles(simulation);
const samples = samplesOf(matrix);
const long = vcfOf(simulation.variants, samples);
const few = simulation.variants.filter((_, i) => i % 50 === 0);
const paths = folder.writeAll(others);

function described({ catalog: { variants, chromosomes, cisSpans }, origin: { dataset, kept } }) {
  const lists = ['ids', 'symbols', 'alleles', 'otherAlleles'].map((name) => asStrings(variants[name] ?? []));
  const places = lists[0].map((_, variant) => [lociOf(variants, variant), variants.centimorgans?.[variant]]);
  return { lists, places, chromosomes, cisSpans, kept, notes: dataset.notes, covariates: dataset.covariates };
}

async function expectSameFromDisk(files, settings = {}) {
  const [held, onDisk] = await Promise.all(
    ['memory', 'disk'].map((keepGenotypes) => studyAt(files, { ...settings, keepGenotypes })),
  );
  expect([held, onDisk].map(({ origin }) => origin.dataset.files !== undefined)).toEqual([false, true]);
  expect(described(onDisk)).toEqual(described(held));
  const random = randomStream(['rows']);
  for (const share of [1, 0.3, 0.01, 0]) {
    const rows = indicesWhere(held.sizes.variants, () => random() < share);
    const muddled = [...permutation(rows.length, random)].map((i) => rows[i]).concat([...rows.subarray(0, 2)]);
    for (const asked of [rows, muddled]) {
      const [own, expected] = await Promise.all([onDisk, held].map(({ cohort }) => cohort.genotypes.read(asked)));
      expect(rowsOf(own).join(';') === rowsOf(expected).join(';')).toBe(true);
    }
  }
  return { held, onDisk };
}

describe('the names, places, filters and any rows are those from memory', () => {
  test.each([
    ...['imputed', 'multi'].flatMap((name) => ['pgen', 'bcf', 'vcf.gz'].map((end) => `cohort/${name}.${end}`)),
    'cohort/calls.bed',
    'study/plink1.bed',
    'study/plink2-dosages.vcf.gz',
  ])('%s', async (name) => {
    const list = name
      .replace(/\.bed$/, '.fam')
      .replace(/\.(pgen|bcf|vcf\.gz)$/, '.psam')
      .replace('-dosages', '');
    const lines = readFileSync(fixtureAt(list), 'utf8').trim().split('\n');
    const column = lines[0].startsWith('#IID') ? 0 : 1;
    const people = lines.filter((line) => !line.startsWith('#')).map((line) => line.split(/\s+/)[column]);
    const rows = [
      ['id', ...people],
      ...[1, 2].map((gene) => [`g${gene}`, ...people.map((_, i) => Math.sin(gene * i))]),
    ];
    await expectSameFromDisk(
      { genotypes: fixtureAt(name), expression: folder.write('any.tsv', tsv(rows)) },
      { minCarriers: 1, maxMissing: 0.9 },
    );
  });

  const unusual = long.replaceAll(/0\/1(?=\t0\/0\t1\/1\t1\/1)/g, '0/.');
  test.each([
    ['plain text', long],
    ['bgzip, with some calls that are not plain', bgzip(unusual)],
    ['Windows line ends', bgzip(unusual.replaceAll('\n', '\r\n'))],
    ['a byte order mark, blank lines and no last line end', `\uFEFF${long.replaceAll('\n3\t', '\n\n3\t').trimEnd()}`],
    ['a haploid organism', vcfOf(few, samples, (copies) => String(Number(copies > 0)))],
    [
      'repeated, absent and accented IDs',
      vcfOf(
        few.map((own, i) => ({ ...own, id: ['é', '.', own.id][i % 3] })),
        samples,
      ),
    ],
  ])('a VCF with %s', async (_, content) => {
    await expectSameFromDisk({ ...paths, genotypes: folder.write('study.vcf', content) }, { minCarriers: 15 });
  });

  test('several files, with samples in other orders or absent, and one that cannot stay on disk', async () => {
    const turned = few.slice(90, 200).map((own) => ({ ...own, values: own.values.slice(1).toReversed() }));
    const genotypes = [
      folder.write('b.vcf.gz', bgzip(vcfOf(turned, samples.slice(1).toReversed()))),
      folder.write('a.vcf', vcfOf(few.slice(0, 90), samples)),
      folder.write('c.vcf.gz', gzipSync(vcfOf(few.slice(200), samples))),
    ];
    await expectSameFromDisk({ ...paths, genotypes }, { genotypePcs: 2 });
  });

  test('a sample whose only call is far into the file, and places from a file of their own', async () => {
    const variants = simulation.variants.map((own, i) => ({
      ...own,
      place: { chromosome: '1', start: i + 1 },
      values: own.values.with(3, i === 11_000 ? 1 : NaN).with(4, NaN),
    }));
    const { onDisk } = await expectSameFromDisk({
      ...paths,
      ...folder.writeAll({ variantPositions, genotypes: vcfOf(variants, samples) }),
    });
    expect(onDisk.sizes.samples).toBe(69);
    expect(onDisk.catalog.chromosomes.length).toBeGreaterThan(10);
  });
});

test('a study stays on disk once all its files together are large, unless they are plain gzip', async () => {
  const isOnDisk = async (...contents) => {
    const genotypes = contents.map((content, i) => folder.write(`part${i}.vcf`, content));
    return (await studyAt({ ...paths, genotypes })).origin.dataset.files !== undefined;
  };
  const halves = [0, 1].map((half) =>
    vcfOf(
      simulation.variants.filter((_, i) => i % 2 === half),
      samples,
    ),
  );
  expect(await isOnDisk(long)).toBe(false);
  LIMITS.inMemory.variants = 11_000;
  expect([
    await isOnDisk(long),
    await isOnDisk(gzipSync(long)),
    await isOnDisk(halves[0]),
    await isOnDisk(...halves),
  ]).toEqual([true, false, false, true]);
});

test('lines that end in two ways are refused by that name', async () => {
  const genotypes = folder.write('mixed.vcf', vcfOf(few, samples).replaceAll('\n3\t', '\r\n3\t'));
  await expect(studyAt({ ...paths, genotypes }, { keepGenotypes: 'disk' })).rejects.toThrow(
    'end in two different ways',
  );
});

describe('tables are the same to the byte', () => {
  const ASKED = { epistasis: { pair: [few[20].id, few[100].id] }, hotspots: { fdr: 1, shuffles: 20, scope: 'all' } };
  test.each(
    METHODS.filter(
      ({ reference, command, takesAllContexts, takesTraits }) =>
        reference !== 'gwas' && !command && !takesAllContexts && !takesTraits,
    ).map(({ name }) => name),
  )('%s, whole and in shards', async (name) => {
    const { held, onDisk } = await expectSameFromDisk({
      ...paths,
      genotypes: folder.write('few.vcf.gz', bgzip(vcfOf(few, samples))),
    });
    const changes = { scope: 40e6, models: 20, accuracy: 0.5, maxGenes: 5, ...ASKED[name] };
    const texts = await expectShardsToMerge(analysisNamed(name), onDisk, changes, [3]);
    expect(texts).toEqual((await analyse(analysisNamed(name), held, changes)).texts);
    expect((texts.pairs ?? Object.values(texts)[0]).split('\n').length).toBeGreaterThan(3);
  });

  test('under a mixed model', async () => {
    const families = simulateFamilies(
      { samples: 80, variants: 600, genes: 12, sibs: 4, populations: 1, plantEvery: 2 },
      1,
    );
    const { genotypes, expression } = simulatedFiles(families);
    const files = {
      expression: folder.write('families.tsv', expression),
      genotypes: folder.write('families.vcf', vcfOf(families.variants, samplesOf(genotypes))),
    };
    const { held, onDisk } = await expectSameFromDisk(files, { relatedness: 'model' });
    expect(onDisk.remedies.isMixed).toBe(true);
    expect((await analyse(scan, onDisk, { pMax: 0.1 })).texts).toEqual(
      (await analyse(scan, held, { pMax: 0.1 })).texts,
    );
  });
});

describe('a file that does not stay as it was', () => {
  async function loaded(content = long) {
    const genotypes = folder.write('moving.vcf', content);
    utimesSync(genotypes, 1000, 1000);
    return { genotypes, study: await studyAt({ ...paths, genotypes }, { keepGenotypes: 'disk' }) };
  }

  test('is named if it has gone', async () => {
    const { genotypes, study } = await loaded();
    rmSync(genotypes);
    await expect(analyse(scan, study)).rejects.toThrow(`${genotypes}: can no longer be opened`);
  });

  test('is named if it has been written to', async () => {
    const { genotypes, study } = await loaded();
    writeFileSync(genotypes, long.replace('m1\t', 'x1\t'));
    await expect(analyse(scan, study)).rejects.toThrow(`${genotypes}: has changed since it was read`);
  });

  test.each([
    ['one call', long, (bytes) => String(bytes).replace('\t0/0\t', '\t1/1\t')],
    ['a compressed byte', bgzip(long), (bytes) => bytes.with(5000, bytes[5000] ^ 255)],
  ])('is noticed by %s, though its size and time are the same', async (_, content, change) => {
    const { genotypes, study } = await loaded(content);
    const { size } = statSync(genotypes);
    writeFileSync(genotypes, change(readFileSync(genotypes)));
    utimesSync(genotypes, 1000, 1000);
    expect(statSync(genotypes).size).toBe(size);
    await expect(genotypeRowsOf(study.cohort)).rejects.toThrow('has changed since it was read');
  });
});

test('a project refers to its file, keeps its tables without it, and names it when it is needed', async () => {
  const genotypes = folder.write('kept.vcf.gz', bgzip(long));
  const projectFrom = async (keepGenotypes) => {
    const study = await studyAt({ ...paths, genotypes }, { keepGenotypes, minCarriers: 30 });
    const { result, values } = await analyse(scan, study);
    const runs = { scan: { study, settings: values, result, seconds: 1 } };
    return { study, runs, referenceFiles: [], settings: defaultSettings(), view: FIRST_VIEW };
  };
  const [held, onDisk] = [await projectFrom('memory'), await projectFrom('disk')];
  const [whole, referring] = [await written(held), await written(onDisk)];
  const lastRow = Buffer.from(held.study.origin.dataset.genotypes.values.bytes.subarray(-19));
  expect([whole, referring].map((bytes) => gunzipSync(bytes).includes(lastRow))).toEqual([true, false]);
  const opened = await open(referring);
  expect(tablesOf(opened)).toEqual(tablesOf(held));
  expect(tablesOf(await open(await written(resultsOnly(onDisk))))).toEqual(tablesOf(held));
  await expect(analyse(scan, opened.study)).rejects.toThrow('kept.vcf.gz: is needed for this');
});
