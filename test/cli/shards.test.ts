import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ANALYSES } from '../../src/analyses/index';
import { HERE } from '../../src/base/work';
import { keepMentioned } from '../../src/cli/merge';
import { runnerOn } from '../../src/engine/runner';
import { membersOf } from '../../src/engine/shards';
import { NO_REFERENCES } from '../../src/formats/references/references';
import { pathSource } from '../../src/library/files';
import { randomStream } from '../../src/numerics/random';
import { simulateF2 } from '../../src/simulate/f2';
import { times } from '../../src/simulate/simulation';
import { alteqtl, mustRun, scratchFolder } from '../support/command';
import {
  analyse,
  drivenExpression,
  linkedGenotypes,
  matrixText,
  simulatedFiles,
  studyOf,
  textOf,
  tsv,
} from '../support/studies';

const folder = scratchFolder();
afterAll(folder.remove);

async function expectShardsToMerge(analysis, study, changes, counts) {
  const { texts, values } = await analyse(analysis, study, changes);
  for (const count of counts) {
    const parts = [];
    for (let index = 1; index <= count; index++) {
      const plan = {
        shard: { index, count },
        shardsBy: analysis.shardsBy,
        scope: analysis.scopeOf(study.catalog, values),
      };
      parts.push(
        await analysis.work(
          { ...study, share: membersOf({ ...study.catalog, ...study.dataset.catalog }, study.kept, plan) },
          values,
          runnerOn(HERE),
        ),
      );
    }
    const result = analysis.finish(study.catalog, parts, values);
    const tablesWith = (catalog) =>
      Object.fromEntries(
        analysis.tables(catalog, result, values, NO_REFERENCES).map((table) => [table.name, textOf(table)]),
      );
    expect(tablesWith(study.catalog)).toEqual(texts);
    expect(tablesWith(keepMentioned(study.catalog, analysis.variantColumns(result)))).toEqual(texts);
  }
  return texts;
}

describe('shares merge into a whole run’s bytes, also when they outnumber the genes', () => {
  const files = simulatedFiles(simulateF2({ samples: 70, variants: 150, genes: 24 }, 1));
  const cases = ['lasso', 'mrmr', 'scan', 'sets', 'compare'].flatMap((name) =>
    ['all', 'chromosome', 40e6].map((scope) => [name, scope]),
  );
  test.each(cases)('%s, with the scope %s', async (name, scope) => {
    const texts = await expectShardsToMerge(
      ANALYSES[name],
      await studyOf(files, { minCarriers: 33 }),
      { scope, models: 20, accuracy: 0.5, model: 'lod' },
      [1, 2, 7, 31],
    );
    expect(Object.values(texts)[0].split('\n').length).toBeGreaterThan(3);
  });

  test('where only the whole census shows how many weak tests bear on q', async () => {
    const random = randomStream(['lopsided']);
    const calls = linkedGenotypes(random, { samples: 30, variants: 700, redrawn: 0.002 });
    const genes = [...drivenExpression(random, calls, 1500, 3), ...drivenExpression(random, calls, 1500, 0)];
    const study = await studyOf({ genotypes: matrixText('v', calls), expression: matrixText('g', genes) });
    await expectShardsToMerge(
      { ...ANALYSES.scan, tables: (...about) => ANALYSES.scan.tables(...about).slice(1) },
      study,
      {},
      [2],
    );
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
    threads: 1,
  };
  const shardsOf = (name) => times(3, (i) => folder.path(`${name}-${i + 1}`));
  const runShards = (name, options) =>
    shardsOf(name).forEach((out, i) => mustRun(name, { ...files, ...options, shard: `${i + 1}/3`, out }));
  const record = (name) => JSON.parse(folder.read(name, 'run.json'));
  beforeAll(() => ['lasso', 'mrmr', 'scan', 'sets'].forEach((name) => runShards(name)));

  test.each(['lasso', 'mrmr', 'scan', 'sets'])(
    '%s: windowed shards hold a part of the genotypes, and merge in any order',
    async (name) => {
      mustRun(name, { ...files, out: folder.path(`${name}-whole`) });
      mustRun(['merge', ...shardsOf(name).toReversed()], {
        out: folder.path(`${name}-merged`),
        project: folder.path(`${name}.alteqtl`),
      });
      const tables = (run) =>
        readdirSync(folder.path(run))
          .filter((file) => file.endsWith('.tsv'))
          .map((file) => [file, folder.read(run, file)]);
      expect(tables(`${name}-merged`)).toEqual(tables(`${name}-whole`));
      expect({ ...record(`${name}-merged`), seconds: 0 }).toEqual({ ...record(`${name}-whole`), seconds: 0 });
      expect(record(`${name}-2`).counts.variantsHeld).toBeLessThan(70);
      expect(await readProject(await pathSource(folder.path(`${name}.alteqtl`)))).toMatchObject({
        view: { screen: name },
        runs: { [name]: { result: { scope: 30e6 } } },
      });
    },
  );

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
      [[first, second, shardsOf('sets')[2]], /sets-3: is a shard of "sets"/],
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
