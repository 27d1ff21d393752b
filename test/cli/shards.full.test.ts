import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { analysisNamed, METHODS } from '../../src/analyses';
import { simulateDense } from '../../src/simulate/dense';
import { simulateF2 } from '../../src/simulate/f2';
import { times } from '../../src/simulate/simulation';
import { alteqtl, mustRun, scratchFolder } from '../support/command';
import { columnsOf, open, tablesOf } from '../support/projects';
import { expectShardsToMerge } from '../support/shards';
import { readTsv } from '../support/shared-data';
import { simulatedFiles, studyOf, tsv } from '../support/studies';
import { samplesOf, vcfOf } from '../support/vcf';

const folder = scratchFolder();
afterAll(folder.remove);

/** So that the first table of each has rows, whatever the study. */
const ASKED = { epistasis: { pair: ['m20', 'm100'] }, hotspots: { fdr: 1, shuffles: 20 } };
// Those that need a GWAS, or contexts, have their own tests.
const NAMES = METHODS.filter(
  ({ reference, command, takesAllContexts, takesTraits }) =>
    reference !== 'gwas' && !command && !takesAllContexts && !takesTraits,
).map(({ name }) => name);

describe('shards merge into a whole run’s bytes, also when they outnumber the genes', () => {
  const files = simulatedFiles(simulateF2({ samples: 70, variants: 150, genes: 24 }, 1));
  const cases = NAMES.flatMap((name) =>
    (name === 'hotspots' ? ['all'] : ['all', 'chromosome', 40e6]).map((scope) => [name, scope]),
  );
  test.each(cases)('%s, with the scope %s', async (name, scope) => {
    const texts = await expectShardsToMerge(
      analysisNamed(name),
      await studyOf(files, name in ASKED ? {} : { minCarriers: 33 }),
      { scope, models: 20, accuracy: 0.5, model: 'lod', ...ASKED[name] },
      [1, 2, 7, 31],
    );
    expect((texts.pairs ?? Object.values(texts)[0]).split('\n').length).toBeGreaterThan(3);
  });
});

describe('the command', () => {
  const simulation = simulateF2({ samples: 60, variants: 190, genes: 40 }, 2);
  const { genotypes: matrix, variantPositions: _, ...contents } = simulatedFiles(simulation);
  const samples = matrix.split('\n')[0].split('\t').slice(1);
  // One sample is called on the last chromosome alone, one ID comes twice, and some variants fail the filters.
  const records = simulation.variants.map(({ id, values, place }, row) => [
    place.chromosome,
    place.start,
    id === 'm180' ? 'm3' : id,
    ...'A G . . . GT'.split(' '),
    ...values.map((call, sample) =>
      sample === 5 && row < 180 ? './.' : ['0/0', '0/1', '1/1'][row % 17 === 0 ? 0 : call],
    ),
  ]);
  const vcf = (rows) =>
    `##fileformat=VCFv4.2\n${tsv([['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO', 'FORMAT', ...samples], ...rows])}`;
  const files = {
    ...folder.writeAll(contents),
    genotypes: [folder.write('a.vcf', vcf(records.slice(0, 100))), folder.write('b.vcf', vcf(records.slice(100)))],
    scope: '30Mb',
    keepGenotypes: 'disk',
    threads: 1,
  };
  const shardsOf = (name) => times(3, (i) => folder.path(`${name}-${i + 1}`));
  const runShards = (name, options) =>
    shardsOf(name).forEach((out, i) => mustRun(name, { ...files, ...options, shard: `${i + 1}/3`, out }));
  const record = (name) => JSON.parse(folder.read(name, 'run.json'));
  beforeAll(() => NAMES.forEach((name) => runShards(name)));

  test.each(NAMES)('%s: windowed shards from disk merge, in any order, into a whole run from memory', async (name) => {
    mustRun(name, { ...files, keepGenotypes: 'memory', out: folder.path(`${name}-whole`) });
    mustRun(['merge', ...shardsOf(name).toReversed()], {
      out: folder.path(`${name}-merged`),
      project: folder.path(`${name}.alteqtl`),
    });
    const tables = (run) =>
      readdirSync(folder.path(run))
        .filter((file) => file.endsWith('.tsv'))
        .map((file) => [file, folder.read(run, file)]);
    expect(tables(`${name}-merged`)).toEqual(tables(`${name}-whole`));
    const whole = record(`${name}-whole`);
    expect({ ...record(`${name}-merged`), seconds: 0 }).toEqual({
      ...whole,
      settings: { ...whole.settings, keepGenotypes: 'disk' },
      seconds: 0,
    });
    const project = await open(readFileSync(folder.path(`${name}.alteqtl`)));
    expect(project).toMatchObject({ view: { screen: name }, runs: { [name]: { settings: { scope: 30e6 } } } });
    for (const [file, text] of tables(`${name}-whole`)) {
      expect(tablesOf(project)[`${name}/${file}`], file).toEqual(columnsOf(text));
    }
  });

  test('a shard that is missing, repeated, or from another run is refused by name', () => {
    const [first, second, third] = shardsOf('scan');
    const other = (name, options) => (
      mustRun('scan', { ...files, shard: '3/3', ...options, out: folder.path(name) }),
      folder.path(name)
    );
    const cases = [
      [[first, third], /1 shard is missing: "2\/3"/],
      [[first, second, third, second], /scan-2: repeats shard 2\/3/],
      [[first, second, other('seed', { minCarriers: 4 })], /seed: has --min-carriers "4", and .*scan-1 has "3"/],
      [
        [
          first,
          second,
          other('input', { expression: folder.write('edited.tsv', contents.expression.replace('SIM1\t', 'NEW1\t')) }),
        ],
        /input: was made from other inputs .*edited\.tsv/,
      ],
      [[first, second, other('count', { shard: '3/4' })], /count: is one of 4 shards/],
      [[first, second, shardsOf('lasso')[2]], /lasso-3: is a shard of "lasso"/],
      [[first, second, folder.path()], /holds no shard\.bin/],
    ];
    for (const [shards, message] of cases) {
      expect(alteqtl(['merge', ...shards], { out: folder.path('refused') })).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(message),
      });
    }
    expect(readdirSync(folder.path())).not.toContain('refused');
    expect(alteqtl('scan', { ...files, shard: '0/3', out: folder.path('refused') }).stderr).toMatch(/I from 1 to N/);
  });
});

test('windowed shards agree with a whole run on how far linkage carries cis, and on the control', () => {
  const study = folder.path('cross');
  mustRun(['simulate', 'f2'], { samples: 80, variants: 150, genes: 60, out: study });
  const [names, ...rows] = readFileSync(`${study}/genotypes.tsv`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  const records = readTsv(`${study}/variant-positions.tsv`).map(({ id, chr, start }, i) => [
    chr,
    start,
    id,
    'A',
    'C',
    '.',
    '.',
    '.',
    'DS',
    ...rows[i].slice(1),
  ]);
  const header = ['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO', 'FORMAT', ...names.slice(1)];
  const options = {
    genotypes: folder.write('cross.vcf', `##fileformat=VCFv4.2\n${tsv([header, ...records])}`),
    expression: `${study}/expression.tsv`,
    genePositions: `${study}/gene-positions.tsv`,
    scope: '40Mb',
    pMax: 1,
    control: true,
  };
  const whole = mustRun('scan', { ...options, out: folder.path('cross-whole') });
  const parts = [1, 2, 3].map((index) => folder.path(`cross-${index}`));
  parts.forEach((out, i) => mustRun('scan', { ...options, shard: `${i + 1}/3`, out }));
  expect(mustRun(['merge', ...parts], { out: folder.path('cross-merged') }).stdout).toBe(whole.stdout);
  expect(whole.stdout).toMatch(/With the samples shuffled, chance gives \d+ genes? at/);
  for (const table of ['associations.tsv', 'loci.tsv']) {
    expect(folder.read('cross-merged', table)).toBe(folder.read('cross-whole', table));
  }
  const places = new Map(readTsv(options.genePositions).map(({ id, start }) => [id, start]));
  const cis = readTsv(folder.path('cross-whole', 'associations.tsv')).filter(({ location }) => location === 'cis');
  expect(cis.some(({ gene, pos }) => Math.abs(pos - places.get(gene)) > 10e6)).toBe(true);
});

test('shards with an index read only their own genotypes, and refuse an index of anything else', () => {
  const { path, write, writeAll, read, remove } = scratchFolder();
  const simulation = simulateDense({ samples: 80, variants: 1500, genes: 30 }, 3);
  const { expression, genePositions } = simulatedFiles(simulation);
  const vcf = vcfOf(simulation.variants, samplesOf(expression));
  const options = {
    ...writeAll({ genotypes: vcf, expression, genePositions }),
    scope: '50kb',
    keepGenotypes: 'disk',
    threads: 1,
  };
  mustRun('scan', { ...options, out: path('whole') });
  mustRun('scan', { ...options, writeIndex: true, out: path('made') });
  const shard = (number, changes) =>
    alteqtl('scan', {
      ...options,
      index: path('made', 'index.alteqtl'),
      shard: `${number}/3`,
      out: path(`part-${number}`),
      ...changes,
    });
  expect(shard(3).status).toBe(0);

  // The last quarter of the file now has other calls, which only the last shard can notice.
  const cut = Math.floor(0.75 * vcf.length);
  write('genotypes.tsv', vcf.slice(0, cut) + vcf.slice(cut).replaceAll('0/0', '1/1'));
  expect([shard(1).status, shard(2).status]).toEqual([0, 0]);
  expect(shard(3).stderr).toContain('genotypes.tsv: has changed since it was read');
  mustRun(['merge', ...[1, 2, 3].map((number) => path(`part-${number}`))], { out: path('merged') });
  for (const table of ['loci.tsv', 'associations.tsv']) expect(read('merged', table)).toBe(read('whole', table));

  expect(shard(1, { minCarriers: 9 }).stderr).toContain('was made with --min-carriers');
  write('expression.tsv', expression.replace('SIM1\t', 'SIMX\t'));
  expect(shard(1).stderr).toMatch(/was not made from .* as it now is/);
  remove();
});
