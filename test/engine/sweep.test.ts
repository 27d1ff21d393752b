import { expect, test } from 'vitest';
import { epistasis } from '../../src/analyses/epistasis/definition';
import { hotspots } from '../../src/analyses/hotspots/definition';
import { mrmr } from '../../src/analyses/mrmr/definition';
import { scan } from '../../src/analyses/scan/definition';
import { sets } from '../../src/analyses/sets/definition';
import { loan } from '../../src/base/stock';
import { HERE } from '../../src/base/work';
import { encode } from '../../src/engine/association/encoding';
import { fit } from '../../src/engine/association/fit';
import { absoluteMargin, RELATIVE_MARGIN } from '../../src/engine/association/histogram';
import { search } from '../../src/engine/association/search';
import { tilesOf } from '../../src/engine/association/sweep';
import { UNIT_SIZE, unitReader } from '../../src/engine/association/units';
import { sweeperFor } from '../../src/engine/association/sweeper';
import { normalGene } from '../../src/engine/egenes/normal-gene';
import { ready } from '../../src/engine/mixed/ready';
import { runnerOn } from '../../src/engine/running/runner';
import { rowAt } from '../../src/numerics/matrices/columns';
import { indices } from '../../src/numerics/arrays/indices';
import { LANES } from '../../src/numerics/layouts/sweep';
import { readRow } from '../../src/numerics/matrices/matrix-view';
import { packRows } from '../../src/numerics/matrices/packed-rows';
import { simulateF2 } from '../../src/simulate/f2';
import { normal, sumOf, times } from '../../src/simulate/simulation';
import { readSite, sexGroupsAt } from '../../src/study/block';
import { sampleCount } from '../../src/study/cohort';
import { sexGroupsGiven } from '../../src/study/covariates/sexes';
import { SEX_LINKED, WHOLE_GENOME } from '../../src/study/relatedness/relatedness';
import { expectForAll } from '../support/property';
import { analyse, drivenExpression, linkedGenotypes, matrixText, simulatedFiles, studyOf } from '../support/studies';

const SIZES = {
  samples: [60, 110],
  variants: [2, 24],
  genes: [1, 40],
  classes: [2, 5],
  covariates: [0, 20],
  missing: [0, 2],
  dosages: [0, 1],
  byClass: [0, 1],
  isMixed: [0, 1],
  hasX: [0, 1],
  given: [0, 2],
  gaps: [0, 1],
  /** 1 and 2 are the probabilities of two founders' crosses, and more are those of so many founders. */
  width: [-4, 5],
};

/** Each position's are mostly near to those of one genotype, as a hidden Markov model's are. */
function withProbabilities(source, width, samples, random) {
  const rows = times(source.variants, () => {
    const byIndividual = times(samples, () => {
      const weights = times(Math.max(3, width), () => random() ** 6);
      const total = sumOf(weights);
      return width > 2
        ? weights.map((own) => Math.round((2000 * own) / total) / 1000)
        : [(weights[1] + 2 * weights[2]) / total, weights[1] / total];
    });
    return times(width, (row) => byIndividual.map((own) => own[row]));
  });
  const probabilities = { values: packRows(samples, rows.flat()), width, ofFounders: width > 2 };
  return { ...source, read: async (variants) => ({ ...(await source.read(variants)), probabilities }) };
}

/** Every other variant is on X if any is, sibships of five share their noise, and one covariate nearly repeats a variant. */
async function randomUnit(sizes, random) {
  const { samples } = sizes;
  const calls = linkedGenotypes(random, { ...sizes, missing: sizes.missing / 25, redrawn: 0.1 });
  // A sample with no call at all would be removed.
  calls[0] = calls[0].map((call, i) => (calls.every((row) => Number.isNaN(row[i])) ? 0 : call));
  const genotypes = calls.map((row) => row.map((call) => call + (sizes.dosages * Math.round(400 * random())) / 1000));
  const covariates = times(sizes.covariates, (k) =>
    times(samples, (i) => (k === 5 ? 1000 * (genotypes[0][i] || 0) : 0) + normal(random)),
  );
  const expression = drivenExpression(random, calls, sizes.genes).map((row, gene) => {
    const shared = times(samples, () => (gene % 3) * normal(random));
    return row.map((value, i) => (random() < 0.01 * sizes.gaps * (gene % 7) ? NaN : value + shared[i - (i % 5)]));
  });
  const files = { genotypes: matrixText('v', genotypes), expression: matrixText('g', expression) };
  const { catalog, cohort } = await studyOf(
    covariates.length > 0 ? { ...files, covariates: matrixText('c', covariates) } : files,
    { transform: 'none', maxMissing: 0.5, relatedness: 'ignore' },
  );
  const onX = Uint8Array.from(indices(cohort.genotypes.variants), (variant) => sizes.hasX * (variant % 2));
  // A sample with no call at all has been left out.
  const kept = sampleCount(cohort);
  const kinship = times(kept, (i) => times(kept, (j) => (i === j ? 1 : i - (i % 5) === j - (j % 5) ? 0.5 : 0)));
  const changed = {
    ...cohort,
    ...(sizes.width > 0 && { genotypes: withProbabilities(cohort.genotypes, sizes.width, samples, random) }),
    sexLinked: {
      ...sexGroupsGiven(
        Int32Array.from(indices(kept), (i) => Number(i % 3 === 0)),
        cohort.adjustment.basis,
      ),
      variants: onX,
    },
    relatedness: sizes.isMixed
      ? {
          source: { matrix: { values: packRows(kept, kinship), rows: indices(kept), columns: indices(kept) } },
          groups: onX.map((isOnX) => (isOnX ? SEX_LINKED : WHOLE_GENOME)),
          heritability: null,
        }
      : undefined,
  };
  const subject = await ready({ catalog, cohort: changed }, runnerOn(HERE));
  return unitReader(subject.cohort)(indices(onX.length), indices(cohort.expression.rows.length));
}

async function withSweep(sizes, random, check) {
  const unit = await randomUnit(sizes, random);
  const { borrow, end } = loan();
  const sweeper = sweeperFor(
    { byClass: sizes.byClass === 1, leavesOutMissing: sizes.given + sizes.gaps === 0 },
    borrow,
  );
  const model = sweeper.leastSquares(unit.block);
  const given = Array.from(unit.variants.subarray(0, sizes.given), (row) => readSite(unit.block, row));
  const phenotypes = Array.from(unit.genes, (row) =>
    normalGene(model, readRow(unit.block.expression, row), given, [1]),
  );
  check(unit, sweeper.setsOf(unit), phenotypes);
  end();
}

const queriesOf = (phenotypes, more) =>
  phenotypes.map((phenotype, id) => ({ id, phenotype, scope: Int32Array.of(0, 1000), ...more }));

function searched(variantSets, queries, histogram) {
  const kept = [];
  const keep = (tests) => tests.gene.forEach((_, row) => kept.push(rowAt(tests, row)));
  const best = search(variantSets, queries, { keep, histogram });
  return { kept, best: Array.from(best.gene, (_, row) => rowAt(best, row)) };
}

const EVERY_TEST = { keptFrom: { cis: 0, trans: 0 } };

test('the sweep equals the dense fit, for every encoding and null model', () =>
  expectForAll(
    SIZES,
    (sizes, random) =>
      withSweep(sizes, random, ({ block }, variantSets, phenotypes) => {
        const { kept } = searched(variantSets, queriesOf(phenotypes, EVERY_TEST));
        const ours = new Map(kept.map((own) => [`${own.variant} ${own.gene}`, own]));
        const leavesOut = sizes.byClass && sizes.given + sizes.gaps === 0 && !sizes.isMixed && sizes.width <= 0;
        for (const set of variantSets) {
          const model = set.nullModel();
          for (const variant of set.variants) {
            const calls = readSite(block, variant).dosages;
            const columns = encode(readSite(block, variant), sizes.byClass === 1, sexGroupsAt(block, variant));
            phenotypes.forEach(({ values, given }, gene) => {
              const y = values.map((value, i) => (leavesOut && Number.isNaN(calls[i]) ? NaN : value));
              const { df1, df2, logP, slope } = fit(model.fit(y), columns, given);
              const own = ours.get(`${variant} ${gene}`);
              const expected = { df1, df2, logP: expect.closeTo(logP, 6) };
              if (!sizes.byClass && sizes.width <= 2) {
                expected.beta = expect.closeTo(slope, 6 - Math.ceil(Math.log10(1 + Math.abs(slope))));
              }
              expect(own ?? { df1: 0 }).toMatchObject(df1 > 0 ? expected : { df1: 0 });
            });
          }
        }
      }),
    80,
  ));

test('the screen is within its margin of the exact test, or says that it is unsure', async () => {
  let [sure, unsure] = [0, 0];
  await expectForAll(
    { ...SIZES, variants: [2, 700], genes: [1, 6] },
    (sizes, random) =>
      withSweep(sizes, random, (_, variantSets, phenotypes) => {
        const broken = [];
        for (const set of variantSets) {
          const tiles = tilesOf(set.lanesOf(phenotypes));
          const sweep = set.open(1 + Math.max(...phenotypes.map(({ given }) => given.length)), () => ({}));
          for (const { lanes } of tiles) {
            sweep.screen(lanes, 0, set.variants.length);
            for (const row of set.variants.keys()) {
              for (const lane of lanes.keys()) {
                const [exact, screened] = [sweep.test(row, lane), sweep.arrays.rSquared[LANES * row + lane]];
                if (!exact) continue;
                if (Number.isNaN(screened) || sweep.encoded.unsure.includes(row)) {
                  unsure++;
                  continue;
                }
                sure++;
                const [r, near] = [Math.sqrt(exact.rSquared), Math.sqrt(screened)];
                const isBinned =
                  sizes.given > 0 || Math.abs(r - near) <= absoluteMargin(exact.df2) + RELATIVE_MARGIN * near;
                const isFound =
                  screened >= sweep.lessMargin(exact.rSquared) && exact.rSquared >= sweep.lessMargin(screened);
                if (!isBinned || !isFound) broken.push({ row, r, near });
              }
            }
          }
        }
        expect(broken).toEqual([]);
      }),
    30,
  );
  expect(unsure).toBeGreaterThan(0);
  expect(unsure).toBeLessThan(sure / 20);
});

test('a search finds what listing every test would, and counts each test once', () =>
  expectForAll(
    SIZES,
    (sizes, random) =>
      withSweep(sizes, random, (_, variantSets, phenotypes) => {
        const ranges = { scope: Int32Array.of(1, 9, 11, 30), cis: Int32Array.of(3, 6) };
        const all = searched(variantSets, queriesOf(phenotypes, { ...ranges, ...EVERY_TEST })).kept;
        const keptFrom = { cis: 0.7, trans: 2 };
        const asked = Int32Array.of(0, 2);
        const { kept, best } = searched(
          variantSets,
          queriesOf(phenotypes, { ...ranges, keptFrom, asked, bestFrom: 0.1 }),
        );
        const names = (tests) => tests.map(({ variant, gene }) => `${variant} ${gene}`).sort();
        expect(names(kept)).toEqual(
          names(all.filter(({ variant, logP, isCis }) => variant === 2 || logP >= keptFrom[isCis ? 'cis' : 'trans'])),
        );
        const isStrongest = (own) =>
          own.logP >= 0.1 &&
          all.every(
            ({ gene, isCis, variant, logP }) =>
              gene !== own.gene ||
              isCis !== own.isCis ||
              logP < own.logP * (variant < own.variant ? 1 - 1e-9 : 1 + 1e-9),
          );
        expect(names(best)).toEqual(names(all.filter(isStrongest)));
        if (sizes.given > 0) return;
        const histogram = {};
        searched(variantSets, queriesOf(phenotypes, { scope: ranges.scope }), histogram);
        expect(Object.values(histogram).reduce((sum, counts) => counts.reduce((a, b) => a + b, sum), 0)).toBe(
          all.length,
        );
      }),
    40,
  ));

test.each([
  [scan, { scope: 'all' }, {}],
  [scan, { scope: 20_000_000, model: 'anova' }, {}],
  [scan, { scope: 'chromosome' }, { relatedness: 'model' }],
  [scan, { scope: 20_000_000, interact: 'sex' }, {}],
  [sets, { scope: 'chromosome' }, {}],
  [mrmr, { maxGenes: 2 }, {}],
  [epistasis, {}, {}],
  [hotspots, { shuffles: 20 }, {}],
])('no result depends on how the variants are cut into units: case %#', async (analysis, values, settings) => {
  const simulation = simulateF2({ samples: 80, variants: 240, genes: 70 }, 1);
  simulation.variants.forEach(({ values: calls }, variant) => (calls[(7 * variant) % 160] &&= NaN));
  const run = async () => (await analyse(analysis, await studyOf(simulatedFiles(simulation), settings), values)).result;
  const [whole, usual] = [await run(), { ...UNIT_SIZE }];
  Object.assign(UNIT_SIZE, { calls: 80 * 5, modelCells: 0, genes: 9 });
  expect(await run().finally(() => Object.assign(UNIT_SIZE, usual))).toEqual(whole);
});

test('analyses of one study share its eGenes, and get what they would have got alone', async () => {
  const files = simulatedFiles(simulateF2({ samples: 80, variants: 120, genes: 40 }, 1));
  const [study, opened] = [await studyOf(files), []];
  const counting = { size: 0, open: (task, shared) => (opened.push(task.name), HERE.open(task, shared)) };
  await analyse(scan, study, {}, undefined, counting);
  for (const analysis of [sets, epistasis, hotspots]) {
    const { result } = await analyse(analysis, study, {}, undefined, counting);
    expect(result).toEqual((await analyse(analysis, await studyOf(files))).result);
  }
  expect(opened.filter((name) => name === 'egenes')).toHaveLength(1);
  await analyse(scan, study, { seed: 2 }, undefined, counting);
  expect(opened.filter((name) => name === 'egenes')).toHaveLength(2);
});
