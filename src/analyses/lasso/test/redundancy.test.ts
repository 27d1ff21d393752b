import { describe, expect, test } from 'vitest';
import { analyse, matrixText, simulatedFiles, studyOf } from '../../../../test/support/studies';
import { once } from '../../../base/once';
import { randomStream } from '../../../numerics/statistics/random';
import { simulateRedundant } from '../../../simulate/redundant';
import { normal, times } from '../../../simulate/simulation';
import { epistasis } from '../../epistasis/definition';
import { lasso } from '../definition';
import { leastEffect } from '../redundancy';
import { TESTED, testRelation } from '../relation';

const planted = once(async () => {
  const simulation = simulateRedundant({ samples: 200, variants: 100, genes: 400 }, 1);
  const study = await studyOf(simulatedFiles(simulation));
  const causesOf = (gene) => simulation.truth.filter((row) => row.gene === gene).map(({ variant }) => variant);
  const genesOf = (part) => simulation.genes.map(({ id }) => id).filter((id) => id.startsWith(part));
  return { study, causesOf, genesOf, ...(await analyse(lasso, study)) };
});
const endsOf = (row) => [row.variant_a, row.variant_b];
const shareOf = (list, holds) => list.filter(holds).length / list.length;

describe('on planted genes', () => {
  test('either of two variants is found to be enough, and loci that add are not', async () => {
    const { 'redundant-pairs': rows, genesOf, causesOf } = await planted();
    const isFound = (gene, relation) =>
      rows.some(
        (row) =>
          row.gene === gene &&
          row.relation === relation &&
          causesOf(gene).every((cause) => endsOf(row).includes(cause)),
      );
    const figures = {
      either: shareOf(genesOf('either'), (gene) => isFound(gene, 'redundant')),
      partial: shareOf(genesOf('partial'), (gene) => isFound(gene, 'partial')),
      false: shareOf(rows, ({ gene }) => !/^(either|triple|partial)/.test(gene)),
    };
    console.info(figures);
    expect(figures.either).toBeGreaterThanOrEqual(0.9);
    expect(figures.partial).toBeGreaterThanOrEqual(0.7);
    expect(genesOf('partial').filter((gene) => isFound(gene, 'redundant'))).toEqual([]);
    expect(figures.false).toBeLessThanOrEqual(0.05);
  });

  test('three alternatives come back as one set', async () => {
    const { 'redundant-pairs': rows, genesOf, causesOf } = await planted();
    const share = shareOf(genesOf('triple'), (gene) => {
      const first = rows.filter((row) => row.gene === gene && row.set === '1').flatMap(endsOf);
      return causesOf(gene).every((cause) => first.includes(cause));
    });
    console.info({ triples: share });
    expect(share).toBeGreaterThanOrEqual(0.9);
  });

  test('a marker in LD with a strong cause is its proxy', async () => {
    const { pairs, genesOf } = await planted();
    const own = genesOf('proxy').map((gene) =>
      pairs.find((row) => row.gene === gene && row.kind === 'linked' && row.genotype_r > 0.8),
    );
    const paired = own.filter(Boolean);
    console.info({ paired: paired.length / own.length, proxy: shareOf(paired, (row) => row.relation === 'proxy') });
    expect(paired.length / own.length).toBeGreaterThanOrEqual(0.75);
    expect(shareOf(paired, (row) => row.relation === 'proxy')).toBeGreaterThanOrEqual(0.85);
  });

  test('the redundant pairs are the significant negative ones of the epistasis analysis', async () => {
    const { study, 'redundant-pairs': rows } = await planted();
    const theirs = (await analyse(epistasis, study)).epistasis.filter(
      (row) => row.supported === 'true' && row.kind === 'backup',
    );
    expect(rows).toMatchObject(theirs);
    expect(Object.keys(rows[0])).toEqual([...Object.keys(theirs[0]), 'relation', 'set', 'share_a', 'share_b']);
  });
});

test('the relation follows from testing each variant given the other', () => {
  // With r = 0.9 between them, a cause at 0.6 leaves its proxy 0.54.
  expect(testRelation(0.6, 0.54, 0.9, 199)).toBe(TESTED.proxyOfA);
  expect(testRelation(-0.54, 0.6, -0.9, 199)).toBe(TESTED.proxyOfB);
  expect(testRelation(0.6, 0.6, 0.99, 199)).toBe(TESTED.interchangeable);
  expect(testRelation(0.6, -0.6, -1, 199)).toBe(TESTED.interchangeable);
  expect(testRelation(0.6, 0.6, 0.7, 199)).toBe(TESTED.bothAgree);
  expect(testRelation(0.3, -0.3, 0.5, 199)).toBe(TESTED.additive);
});

test('two markers around an untyped cause are flanking', async () => {
  const random = randomStream(['flanking']);
  const cause = times(400, () => Number(random() < 0.5));
  const marker = () => cause.map((call) => (random() < 0.05 ? 1 - call : call));
  const others = times(8, () => times(400, () => Number(random() < 0.5)));
  const genes = times(10, () => cause.map((call) => 2 * call + normal(random)));
  const study = await studyOf({
    genotypes: matrixText('v', [marker(), marker(), ...others]),
    expression: matrixText('g', genes),
  });
  const own = (await analyse(lasso, study)).pairs.filter((row) => endsOf(row).join() === 'v0,v1');
  expect(own.length).toBeGreaterThan(5);
  expect(shareOf(own, ({ relation }) => relation === 'flanking')).toBeGreaterThan(0.7);
  expect(own.filter(({ relation }) => relation === 'additive')).toEqual([]);
});

test('a study says what effect it could find, and finds that about four times in five', async () => {
  const random = randomStream(['power']);
  const studyWith = (samples, effect) => {
    const calls = times(60, () => times(samples, () => Number(random() < 0.5)));
    const genes = times(600, (gene) =>
      times(
        samples,
        (i) => (gene < 60 ? effect * Math.max(calls[gene][i], calls[(gene + 30) % 60][i]) : 0) + normal(random),
      ),
    );
    return studyOf({ genotypes: matrixText('v', calls), expression: matrixText('g', genes) });
  };
  const quick = { models: 10, supportedOnly: true };
  const least = leastEffect((await analyse(lasso, await studyWith(200, 2), quick)).result.redundancy, 0.05);
  const found = new Set(
    (await analyse(lasso, await studyWith(200, least), quick))['redundant-pairs'].map(({ gene }) => gene),
  );
  console.info({ least, power: found.size / 60 });
  expect(found.size / 60).toBeGreaterThan(0.65);
  expect(found.size / 60).toBeLessThan(0.95);
  const study = await studyWith(40, 0);
  const { result, values } = await analyse(lasso, study, quick);
  expect(lasso.summary({ catalog: study.catalog, result, values })).toContain('too few samples to show redundancy');
});
