import { afterAll, describe, expect, test } from 'vitest';
import { mustRun, scratchFolder } from '../../../../test/support/command';
import { ALL, asFiles, BY_SHEET, studyOfTexts, tissuesStudy, tissuesTexts } from '../../../../test/support/contexts';
import { open, written } from '../../../../test/support/projects';
import { expectShardsToMerge } from '../../../../test/support/shards';
import { analyse, genotypeRowsOf, rowsOf, textsOf } from '../../../../test/support/studies';
import { dot, leastSquares } from '../../../../test/twins/plain';
import { UNIT_SIZE } from '../../../engine/association/units';
import { NO_REFERENCES } from '../../../formats/references/references';
import * as library from '../../../library';
import { defaultSettings, FIRST_VIEW, resultsOnly } from '../../../project/project';
import { scan } from '../../scan/definition';
import { contexts } from '../definition';

const folder = scratchFolder();
afterAll(folder.remove);

const study = await tissuesStudy({ genes: 96 });
const found = await analyse(contexts, study);

test('the eQTLs of one or two tissues differ, and those of all four do not', () => {
  const partsOf = (column) =>
    found['context-genes'].filter((row) => row[column] === 'true').map(({ gene }) => (gene.slice(3) - 1) % 12);
  const count = (parts, least, most) => parts.filter((part) => part >= least && part <= most).length;
  expect(count(partsOf('supported'), 0, 5)).toBeGreaterThan(36);
  expect(count(partsOf('supported'), 6, 11)).toBeLessThan(3);
  expect(count(partsOf('differs'), 3, 5)).toBeGreaterThan(15);
  expect(count(partsOf('differs'), 0, 2) + count(partsOf('differs'), 6, 11)).toBeLessThan(3);
  const shared = Object.fromEntries(
    found.sharing.map((row) => [`${row.context_a} ${row.context_b}`, Number(row.shared)]),
  );
  expect(shared['heart muscle']).toBeGreaterThan(shared['fat liver'] + 0.2);
});

test('each effect is the slope of a plain regression in its context, and the shrunk ones are for joint eGenes only', async () => {
  const calls = await genotypeRowsOf(study.cohort);
  const joint = new Set(found['context-genes'].filter(({ supported }) => supported === 'true').map(({ gene }) => gene));
  const values = study.cohort.contexts.map(({ expression }) => rowsOf(expression));
  for (const row of found['context-effects']) {
    const context = study.cohort.contexts.findIndex(({ name }) => name === row.context);
    const x = Array.from(
      study.cohort.contexts[context].individuals,
      (i) => calls[study.catalog.variants.ids.indexOf(row.lead)][i],
    );
    const [y, ones] = [values[context][study.catalog.genes.ids.indexOf(row.gene)], x.map(() => 1)];
    const [centred, errors] = [leastSquares([ones], x).residuals, leastSquares([ones, x], y).residuals];
    expect(Number(row.n)).toBe(x.length);
    expect(Number(row.effect)).toBeCloseTo(dot(centred, y) / dot(centred, centred), 6);
    expect(Number(row.effect_se)).toBeCloseTo(
      Math.sqrt(dot(errors, errors) / (x.length - 2) / dot(centred, centred)),
      6,
    );
    expect(row.lfsr !== 'NA').toBe(joint.has(row.gene));
  }
});

test('the errors’ correlation is the planted 0.25, less the share of mice that two tissues do not have in common', () => {
  const [fat, , liver] = study.cohort.contexts.map(({ individuals }) => individuals.length);
  const measured = Number(found['mash-correlation'].find(({ context }) => context === 'fat').liver);
  expect(Math.abs(measured - 0.25 * Math.sqrt(fat / liver))).toBeLessThan(0.1);
});

test.each(['all', 30e6])('shards, and small units, give the whole run’s tables with the scope %s', async (scope) => {
  const small = await tissuesStudy({ genes: 24 }, { expressionPcs: 2 });
  const texts = await expectShardsToMerge(contexts, small, { scope }, [3, 31]);
  const usual = { ...UNIT_SIZE };
  Object.assign(UNIT_SIZE, { calls: 1500, genes: 5 });
  try {
    expect((await analyse(contexts, await tissuesStudy({ genes: 24 }, { expressionPcs: 2 }), { scope })).texts).toEqual(
      texts,
    );
  } finally {
    Object.assign(UNIT_SIZE, usual);
  }
});

test('a gene that only two tissues have is compared between those', async () => {
  const texts = tissuesTexts({ samples: 200 });
  const [header, ...rows] = texts.expression
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  // SIM4 has its eQTL in muscle and heart, and not in fat.
  const thinned = rows.map((row) =>
    row.map((cell, i) => (row[0] === 'SIM4' && /liver|muscle/.test(header[i]) ? 'NA' : cell)),
  );
  const expression = [header, ...thinned].map((row) => row.join('\t')).join('\n');
  const own = await analyse(contexts, await studyOfTexts({ ...texts, expression }, { ...BY_SHEET, ...ALL }));
  expect(own['context-genes'].find(({ gene }) => gene === 'SIM4')).toMatchObject({
    supported: 'true',
    differs: 'true',
  });
  expect(new Set(own['context-effects'].filter(({ gene }) => gene === 'SIM4').map(({ context }) => context))).toEqual(
    new Set(['fat', 'heart']),
  );
});

test('a study with no eQTL has no locus, and one with one matrix is refused', async () => {
  const shuffled = await analyse(contexts, await tissuesStudy({ genes: 3 }, { shuffle: 2 }));
  expect(shuffled['context-loci']).toEqual([]);
  await expect(analyse(contexts, await tissuesStudy({}, { in: 'fat' }))).rejects.toThrow('no contexts to compare');
});

describe('a project', async () => {
  const [mean, response] = [
    await tissuesStudy({}, { in: null }),
    await tissuesStudy({}, { in: 'fat', minus: 'liver' }),
  ];
  const runOf = async (analysis, own) => {
    const { result, values } = await analyse(analysis, own);
    return { study: own, result, settings: values, seconds: 1 };
  };
  const project = {
    study: response,
    runs: { scan: await runOf(scan, response), contexts: await runOf(contexts, study) },
    otherRuns: [{ method: 'scan', run: await runOf(scan, mean) }],
    settings: { ...defaultSettings(), study: response.settings },
    referenceFiles: [],
    view: FIRST_VIEW,
  };
  const runsIn = ({ runs, otherRuns }) => [
    [scan, runs.scan],
    [contexts, runs.contexts],
    [scan, otherRuns[0].run],
  ];
  const tablesIn = (own) =>
    runsIn(own).map(
      ([
        analysis,
        {
          study: { catalog, set },
          result,
          settings,
        },
      ]) => [set, textsOf(analysis, { catalog, result, values: settings, references: NO_REFERENCES })],
    );

  test('keeps the runs of every phenotype set, and can repeat them', async () => {
    const opened = await open(await written(project));
    expect(tablesIn(opened)).toEqual(tablesIn(project));
    for (const [i, [analysis, run]] of runsIn(opened).entries()) {
      expect((await analyse(analysis, run.study)).texts).toEqual(tablesIn(project)[i][1]);
    }
  });

  test('of results only keeps them too, and names no mouse', async () => {
    const opened = await open(await written(resultsOnly(project)));
    expect(tablesIn(opened)).toEqual(tablesIn(project));
    expect(JSON.stringify(opened)).not.toMatch(/s0\d\d/);
  });
});

test('the command, its shards from an index, and the library agree', async () => {
  const texts = tissuesTexts({ genes: 96 });
  const options = { ...folder.writeAll(texts), ...BY_SHEET, threads: 1 };
  mustRun('contexts', { ...options, writeIndex: true, out: folder.path('index') });
  const shards = [1, 2].map((shard) => folder.path(`shard-${shard}`));
  shards.forEach((out, i) =>
    mustRun('contexts', { ...options, index: folder.path('index', 'index.alteqtl'), shard: `${i + 1}/2`, out }),
  );
  mustRun(['merge', ...shards], { out: folder.path('merged') });
  for (const [name, text] of Object.entries(found.texts)) expect(folder.read('merged', `${name}.tsv`)).toBe(text);

  const { stdout } = mustRun('scan', { ...options, in: 'fat', minus: 'liver', out: folder.path('response') });
  expect(stdout).toMatch(/^Phenotype set: fat − liver\./);
  expect(JSON.parse(folder.read('response', 'run.json')).phenotypeSet).toBe('fat − liver');
  const response = await library.phenotypeSet(await library.openStudy(asFiles(texts), BY_SHEET), 'fat', 'liver');
  expect(response).toMatchObject({ phenotypeSet: 'fat − liver', contexts: ['fat', 'heart', 'liver', 'muscle'] });
});
