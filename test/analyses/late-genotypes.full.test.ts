import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMMANDS } from '../../src/analyses';
import { HERE } from '../../src/base/work';
import { UNIT_SIZE } from '../../src/engine/association/units';
import { readReferences } from '../../src/formats/references/read';
import { simulateF2 } from '../../src/simulate/f2';
import { analyse, simulatedFiles, sourceOf, studyOf } from '../support/studies';

const simulation = simulateF2({ samples: 70, variants: 570, genes: 120 }, 1);
const study = await studyOf(simulatedFiles(simulation));
const references = await readReferences(
  'interactions',
  sourceOf(
    simulation.truth
      .slice(0, 20)
      .map(({ gene }) => `${gene}\n`)
      .join(''),
  ),
);

// So that a scan of this small study asks for its genotypes several times.
const usual = { ...UNIT_SIZE };
beforeAll(() => void Object.assign(UNIT_SIZE, { calls: 70 * 150, genes: 30 }));
afterAll(() => void Object.assign(UNIT_SIZE, usual));

/** Of each three requests, the first waits longest. `answered` gets their numbers in the order of the answers. */
function late(source, answered) {
  let requests = 0;
  return {
    variants: source.variants,
    async read(variants) {
      const number = requests++;
      await sleep([20, 10, 1][number % 3]);
      answered.push(number);
      return source.read(variants);
    },
  };
}

test.each(
  COMMANDS.filter(
    ({ reference, takesAllContexts, takesTraits }) => reference !== 'gwas' && !takesAllContexts && !takesTraits,
  ),
)('$name gives the same tables when genotypes come late and out of order', async (analysis) => {
  let overtaken = 0;
  for (const scope of analysis.name === 'hotspots' ? ['all'] : ['all', 'chromosome', 40e6]) {
    const changes = {
      scope,
      models: 10,
      accuracy: 0.5,
      maxGenes: 10,
      pair: ['m50', 'm400'],
      ...(analysis.name === 'hotspots' && { fdr: 1, shuffles: 20 }),
    };
    const { texts } = await analyse(analysis, study, changes, references);
    const answered = [];
    const subject = {
      catalog: study.catalog,
      cohort: { ...study.cohort, genotypes: late(study.cohort.genotypes, answered) },
    };
    // With several workers, several requests are open at once.
    expect((await analyse(analysis, subject, changes, references, { ...HERE, size: 3 })).texts).toEqual(texts);
    expect((texts.pairs ?? Object.values(texts)[0]).split('\n').length).toBeGreaterThan(3);
    overtaken += answered.filter((number, i) => number < answered[i - 1]).length;
  }
  expect(overtaken).toBeGreaterThan(0);
});
