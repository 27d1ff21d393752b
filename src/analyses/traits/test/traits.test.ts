import { describe, expect, test } from 'vitest';
import { peerPath, peerTable } from '../../../../test/support/peers';
import { open, tablesOf, written } from '../../../../test/support/projects';
import { lacksSharedData, readTsv, sharedPath } from '../../../../test/support/shared-data';
import { analyse, matrixText, sampleNames, studyAt, tsv } from '../../../../test/support/studies';
import {
  BXH,
  cholesterolStudy,
  cholesterolTexts,
  intercross,
  positionsText,
  studyWithTraits,
  tableText,
} from '../../../../test/support/traits';
import { HERE } from '../../../base/work';
import { controlOf, runWhole } from '../../../engine/analysis';
import { MEDIATION_LIMIT } from '../../../engine/mediation/mediate';
import { runnerOn } from '../../../engine/running/runner';
import { openStudy, phenotypeSet } from '../../../library';
import { randomStream } from '../../../numerics/statistics/random';
import { defaultSettings, FIRST_VIEW, resultsOnly } from '../../../project/project';
import { normal } from '../../../simulate/simulation';
import { mediate } from '../../mediate/definition';
import { scan } from '../../scan/definition';
import { sets } from '../../sets/definition';
import { traits } from '../definition';
import { significantLoci } from '../work';

const QUICK = { permutations: 100 };
const significant = (found) => found['trait-loci'].filter(({ supported }) => supported === 'true');
const named = (found) =>
  significant(found)
    .map(({ trait, chr }) => `${trait} ${chr}`)
    .sort();

describe.each([
  ['linear', '0'],
  ['anova', '0'],
  ['linear', '0.6'],
])('%s, at a heritability of %s', (model, heritability) => {
  test('LOD scores and BICs equal those of lm, with covariates and missing values', async () => {
    const roles = ['genotypes', 'expression', 'traits', 'covariates', ...(heritability > 0 ? ['kinship'] : [])];
    const study = await studyAt(Object.fromEntries(roles.map((role) => [role, peerPath('mediation', role)])), {
      transform: 'none',
      heritability: Number(heritability),
    });
    const [alone, ...expected] = peerTable('mediation', 'lm').filter(
      (row) => row.model === model && row.heritability === heritability,
    );
    const found = await analyse(traits, study, { ...QUICK, model });
    const ofTarget = await analyse(mediate, study, { model, target: 'hdl', at: 'v1' });
    expect(found['trait-loci'][0].lead).toBe('v1');
    expect(Number(found['trait-loci'][0].lod)).toBeCloseTo(Number(alone.lod), 5);
    expect(found.result.loci.lod[0]).toBeCloseTo(Number(alone.lod), 7);
    expect(expected).toHaveLength(4);
    const { genes } = found.result.mediation;
    for (const row of expected) {
      const at = genes.gene.indexOf(study.catalog.genes.ids.indexOf(row.gene));
      const ours = {
        lod: genes.lod[at],
        lod_given: genes.lodGiven[at],
        eqtl_lod: genes.eqtlLod[at],
        bic_reactive: genes.reactive[at] - genes.causal[at],
        bic_independent: genes.independent[at] - genes.causal[at],
      };
      for (const [name, value] of Object.entries(ours)) {
        expect(value, `${row.gene} ${name}`).toBeCloseTo(Number(row[name]), 7);
      }
    }
    expect(ofTarget.mediation).toEqual(found.mediation.filter(({ locus }) => locus === '1'));
    expect(Object.fromEntries(ofTarget.mediation.map((row) => [row.gene, row.rank]))).toMatchObject({
      carrier: '1',
      noise: 'NA',
    });
  });
});

test('the example’s loci are found, and its mediator alone is called causal', async () => {
  const found = await analyse(traits, await cholesterolStudy(), QUICK);
  expect(named(found)).toEqual(['cholesterol 3', 'tumour 1', 'weight 6', 'weight 9']);
  expect(
    found.mediation.filter((row) => row.best_model === 'causal').map(({ trait, gene, rank }) => [trait, gene, rank]),
  ).toEqual([['cholesterol', 'SIM31', '1']]);
  const there = found['trait-genes'].filter(({ trait }) => trait === 'cholesterol');
  expect(there.find(({ gene }) => gene === 'SIM31').place).toBe('in the interval');
  expect(there.find(({ gene }) => gene === 'SIM8').place).toBe('another chromosome');
  expect(found['trait-thresholds'].map(({ n, binary }) => `${n} ${binary}`)).toEqual([
    '200 false',
    '192 false',
    '200 true',
  ]);
});

test('a trait is mapped in all who have it, with or without expression, and alike if there is none', async () => {
  const { expression, ...texts } = cholesterolTexts();
  const fewer = tsv(
    expression
      .trim()
      .split('\n')
      .map((line) => line.split('\t').slice(0, 81)),
  );
  const assay = tsv([
    ['id', 'rin'],
    ...fewer
      .split('\n')[0]
      .split('\t')
      .slice(1)
      .map((id, i) => [id, 7 + (i % 7) / 3]),
  ]);
  const study = await studyWithTraits({ ...texts, expression: fewer, covariates: assay });
  expect([study.adjustedFor, study.origin.kept.traits.adjustedFor]).toEqual([['rin', 'sex'], ['sex']]);
  const [found, alone] = [
    await analyse(traits, study, QUICK),
    await analyse(traits, await studyWithTraits(texts), QUICK),
  ];
  const withoutGenes = (rows) => rows.map(({ causal: _causal, ...row }) => row);
  expect(withoutGenes(found['trait-loci'])).toEqual(withoutGenes(alone['trait-loci']));
  expect(found.result.mediation.loci.samples[0]).toBe(80);
  expect(alone.mediation).toEqual([]);
  expect(alone['trait-genes'].map(({ gene }) => gene)).toContain('SIM31');
});

test('two causes on one chromosome are two loci, and one between two markers is one', async () => {
  const [{ calls, places }, random] = [intercross(500, 100, 1), randomStream([1])];
  const columns = {
    two: calls[1].map((call, i) => call - calls[8][i] + normal(random)),
    one: calls[25].map((call) => 2 * call + normal(random)),
  };
  const typed = [...calls.keys()].filter((marker) => marker !== 25);
  const study = await studyWithTraits({
    genotypes: matrixText(
      'v',
      typed.map((marker) => calls[marker]),
    ),
    variantPositions: positionsText(typed.map((marker) => places[marker])),
    traits: tableText(columns),
  });
  const found = significant(await analyse(traits, study, { ...QUICK, alpha: 0.01 }));
  expect(
    found
      .map(({ trait, lead }) => `${trait} ${lead}`)
      .sort()
      .join(),
  ).toMatch(/^one v2[45],two v1,two v8$/);
});

test('in the place of a gene, a trait with two values keeps its ties, and so its locus', async () => {
  const found = await analyse(scan, await cholesterolStudy({ in: 'traits' }));
  const tumour = found['best-variants'].find(({ gene }) => gene === 'tumour');
  expect(tumour.supported).toBe('true');
  expect(tumour.gene_p / tumour.p).toBeLessThan(1000);
});

test('the control shuffles the traits too', async () => {
  const [study, values] = [await cholesterolStudy(), { ...defaultSettings().traits, ...QUICK }];
  const control = await runWhole(traits, controlOf(study, values), values, runnerOn(HERE));
  expect(significantLoci(control, 0.01)).toHaveLength(0);
});

test('past the limit, the candidates stay, and the summary says what went', async () => {
  const [study, usual] = [await cholesterolStudy(), MEDIATION_LIMIT.rows];
  const whole = await analyse(traits, study, QUICK);
  MEDIATION_LIMIT.rows = 100;
  const cut = await analyse(traits, study, QUICK).finally(() => (MEDIATION_LIMIT.rows = usual));
  const candidates = ({ mediation }) => mediation.filter(({ rank }) => rank !== 'NA');
  expect(candidates(cut)).toEqual(candidates(whole));
  expect(cut.mediation.length).toBeLessThan(whole.mediation.length / 4);
  expect(traits.summary({ catalog: study.catalog, ...cut })).toContain('only the candidates');
});

test('a project keeps the traits and their result, and a results-only one names no individual', async () => {
  const study = await cholesterolStudy();
  const { result, values } = await analyse(traits, study, QUICK);
  const runs = { traits: { study, settings: values, result, seconds: 1 } };
  const project = { study, runs, referenceFiles: [], settings: defaultSettings(), view: FIRST_VIEW };
  const [whole, shared] = [await open(await written(project)), await open(await written(resultsOnly(project)))];
  expect([tablesOf(whole), tablesOf(shared)]).toEqual([tablesOf(project), tablesOf(project)]);
  expect((await analyse(traits, whole.study, QUICK)).result).toEqual(result);
  expect(JSON.stringify(shared.study)).not.toMatch(/s\d{3}/);
});

test('with contexts, fine-mapping takes the traits, and mediation takes any context', async () => {
  const texts = cholesterolTexts();
  const [random, file] = [randomStream([2]), (text) => new File([text], 'file.tsv')];
  const noise = texts.expression.replaceAll(/(?<=\t)-?\d[^\t\n]*/g, () => normal(random).toFixed(3));
  const files = {
    genotypes: file(texts.genotypes),
    traits: file(texts.traits),
    context: { liver: file(texts.expression), brain: file(noise) },
  };
  const names = ['cholesterol', 'weight', 'tumour'];
  const opened = await openStudy(files);
  expect([opened.traits, (await phenotypeSet(opened, 'traits')).genes]).toEqual([names, names]);
  const causalIn = async (name) =>
    (await analyse(traits, await studyAt(files, { in: name }), QUICK)).result.mediation.genes.isCalled.filter(Boolean)
      .length;
  expect([await causalIn('liver'), await causalIn('brain')]).toEqual([1, 0]);
  const found = await analyse(sets, await studyAt(files, { in: 'traits' }));
  expect(new Set(found['set-leads'].map(({ gene }) => gene))).toEqual(new Set(names));
});

test('a gene’s strongest trans locus is found unasked, and the gene is not its own mediator', async () => {
  const study = await cholesterolStudy();
  const { mediation, result } = await analyse(mediate, study, { target: 'sim48' });
  expect(study.catalog.chromosomes[study.catalog.variants.loci.chromosome[result.loci.variant[0]]]).toBe('3');
  expect(mediation).toHaveLength(119);
  expect(mediation.map(({ gene }) => gene)).not.toContain('SIM48');
  await expect(analyse(mediate, study)).rejects.toThrow(/Name the gene or the trait.*--target/);
  await expect(analyse(mediate, study, { target: 'weight' })).rejects.toThrow(/locus of "weight".*--at/);
  await expect(analyse(mediate, study, { target: 'SIM48', at: 'm999' })).rejects.toThrow(/no variant or place "m999"/);
  await expect(analyse(traits, study, { trait: ['hdl'] })).rejects.toThrow(
    /no trait or gene named "hdl".*"cholesterol"/,
  );
});

describe.skipIf(lacksSharedData)('real studies', () => {
  test('bxh-f2-traits: HDL’s two largest drops are of genes that only share its locus', async () => {
    const study = await studyAt(BXH, { ignoreCovariates: ['sex'] });
    expect(study.sizes).toEqual({ samples: 132, variants: 1064, genes: 3600, traits: 26 });
    const found = await analyse(traits, study, { trait: ['HDL_Chol', 'weight_g'] });
    expect(significant(found).map(({ trait, chr, lod }) => `${trait} ${chr} ${Number(lod).toFixed(1)}`)).toEqual([
      'HDL_Chol 1 6.3',
      'weight_g 5 3.8',
      'weight_g 15 3.8',
      'weight_g 19 3.7',
    ]);
    const drops = found.mediation.filter(({ trait }) => trait === 'HDL_Chol').sort((a, b) => b.explained - a.explained);
    expect(
      drops.slice(0, 2).map((row) => [row.symbol, Number(row.lod_given).toFixed(1), row.best_model, row.place]),
    ).toEqual([
      ['NA', '2.7', 'independent', 'another chromosome'],
      ['Prdc', '3.1', 'independent', 'same chromosome'],
    ]);
  });

  test('mrl-sm-hdl: by genotype classes, Degs1 takes c1 from 9.9 to 3.6', async () => {
    const rows = readTsv(sharedPath('mrl-sm-hdl/hdl.tsv.gz'));
    const part = (...range) => {
      const names = Object.keys(rows[0]).slice(...range);
      return tsv([
        ['id', ...names],
        ...sampleNames(rows.length).map((id, i) => [id, ...names.map((name) => rows[i][name])]),
      ]);
    };
    const study = await studyWithTraits(
      { genotypes: part(0, 5), expression: part(5) },
      { traitPhenotypes: ['HDL'], transform: 'none' },
    );
    const [first] = (await analyse(traits, study, { ...QUICK, model: 'anova' })).mediation;
    expect([first.gene, Number(first.lod).toFixed(1), Number(first.lod_given).toFixed(1)]).toEqual([
      'Degs1',
      '9.9',
      '3.6',
    ]);
  });
});
