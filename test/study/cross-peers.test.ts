// R/qtl2's answers, which fixtures/peers/crosses.R makes.
import { describe, expect, test } from 'vitest';
import { scan } from '../../src/analyses/scan/definition';
import { readBlock, readSite } from '../../src/study/block';
import { indexOfId } from '../../src/study/genome/feature-ids';
import { peerTable } from '../support/peers';
import { analyse, fixtureAt, studyAt } from '../support/studies';

const [LODS, PROBABILITIES] = ['lod', 'probabilities'].map((name) => peerTable('crosses', name));
const TWO_FOUNDERS = [...new Set(PROBABILITIES.map(({ type }) => type))];
const MORE_FOUNDERS = [...new Set(LODS.map(({ type }) => type))].filter((type) => !TWO_FOUNDERS.includes(type));

const crossOf = (type, changes) =>
  studyAt(
    { cross: fixtureAt(`peers/crosses/${type}.zip`) },
    { transform: 'none', relatedness: 'ignore', minCarriers: 1, ...changes },
  );

async function lodsOf(study) {
  const { associations } = await analyse(scan, study, { model: 'lod', pMax: 1, scope: 'all' });
  return associations.map(({ gene, variant, statistic }) => ({ gene, variant, lod: Number(statistic) }));
}

describe('two founders', () => {
  test.each(TWO_FOUNDERS)('%s: the probabilities are those of calc_genoprob', async (type) => {
    const { catalog, cohort, origin } = await crossOf(type, { step: 7 });
    const columnOf = (individual) => origin.dataset.samples.indexOf(`i${individual + 1}`);
    const expected = PROBABILITIES.filter((row) => row.type === type);
    expect(catalog.variants.ids).toEqual(expected.map(({ variant }) => variant));
    for (const { variant, dosage, heterozygous } of expected) {
      const { classes } = readSite(await readBlock(cohort, [indexOfId(catalog.variants, variant)]), 0);
      classes.forEach((ours, i) => {
        const errors = [dosage, heterozygous][i]
          .split(',')
          .map((value, sample) => Math.abs(ours[columnOf(sample)] - Number(value)));
        expect(Math.max(...errors), variant).toBeLessThan(1e-7);
      });
    }
  });

  const cases = [...TWO_FOUNDERS.map((type) => [type, 'haldane']), ['f2', 'kosambi'], ['f2', 'c-f'], ['f2', 'morgan']];
  test.each(cases)('%s, by %s: every LOD is that of scan1', async (type, mapFunction) => {
    const ours = await lodsOf(await crossOf(type, { step: 7, mapFunction }));
    const expected = LODS.filter((row) => row.type === type && row.map_function === mapFunction);
    expect(ours).toHaveLength(expected.length);
    for (const { gene, variant, lod } of expected) {
      const own = ours.find((row) => row.gene === gene && row.variant === variant);
      expect(Math.abs(own.lod - Number(lod)), variant).toBeLessThan(1e-6);
    }
  });
});

test.each(MORE_FOUNDERS)(
  '%s: the peak LOD is within a fiftieth of that of scan1, on an autosome and on X',
  async (type) => {
    const ours = await lodsOf(await crossOf(type));
    for (const { gene, lod } of LODS.filter((row) => row.type === type)) {
      const peak = Math.max(...ours.filter((row) => row.gene === gene).map((row) => row.lod));
      expect(Math.abs(peak / Number(lod) - 1)).toBeLessThan(0.02);
    }
  },
);
