// The false share of each kind of finding, with real effects present. It prints the figures of docs/accuracy.md.
import { expect, test } from 'vitest';
import { ALL, FIVE_CONTEXTS, plantContexts, POPULATIONS, studyOfTexts } from '../../../../test/support/contexts';
import { lacksGeuvadis } from '../../../../test/support/geuvadis';
import { analyse } from '../../../../test/support/studies';
import { percent } from '../../../base/words';
import { correlation } from '../../../numerics/algebra/vectors';
import { times } from '../../../simulate/simulation';
import { scan } from '../../scan/definition';
import { contexts } from '../definition';

const SEEDS = Number(process.env.SEEDS ?? 2);
const numberOf = (id) => Number(id.slice(1));
const present = (effects) => effects.filter((effect) => !Number.isNaN(effect));
const hasEqtl = (effects) => present(effects).some(Boolean);
const differs = (effects) => new Set(present(effects)).size > 1;

/** For each kind of finding, how many there are over all the seeds, and how many of them are false. */
async function tally(population, planting, { scope = 1e6, ...settings } = {}) {
  const counts = { joint: [0, 0], differing: [0, 0], signs: [0, 0] };
  const add = (kind, isRight) => counts[kind].forEach((_, i) => (counts[kind][i] += i === 0 ? 1 : Number(!isRight)));
  const base = await POPULATIONS[population]();
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { texts, effects, causes } = plantContexts(base, { seed, genes: 600, ...planting });
    const found = await analyse(contexts, await studyOfTexts(texts, { ...ALL, ...settings }), { scope, seed });
    for (const row of found['context-genes']) {
      if (row.supported === 'true') add('joint', hasEqtl(effects[numberOf(row.gene)]));
      if (row.differs === 'true') add('differing', differs(effects[numberOf(row.gene)]));
    }
    for (const { gene, lead, context, posterior, lfsr } of found['context-effects']) {
      if (!(lfsr <= 0.05)) continue;
      const [atLead, atCause] = [numberOf(lead), causes[numberOf(gene)]].map((variant) =>
        Float64Array.from(base.calls[variant]),
      );
      add('signs', posterior * correlation(atLead, atCause) * effects[numberOf(gene)][numberOf(context) - 1] > 0);
    }
  }
  return counts;
}

const CASES = [
  ['log2 values', 'human', {}],
  ['counts', 'human', { kind: 'counts' }],
  ['log2(TPM + 1)', 'human', { kind: 'log2(TPM + 1)' }],
  ['expression PCs, with trans', 'human', {}, { scope: 'all', expressionPcs: 5 }],
  ['two contexts', 'human', { contexts: FIVE_CONTEXTS.slice(0, 2) }],
  [
    'no individual in common',
    'human',
    { contexts: FIVE_CONTEXTS.slice(1, 4), isMeasured: (context, i) => i % 3 === context },
  ],
  ['families', 'families', {}, { scope: 20e6 }],
];

test.skipIf(lacksGeuvadis).each(CASES)(
  '%s: few joint eGenes, differing genes or signs are false',
  async (name, ...rest) => {
    const counts = await tally(...rest);
    const texts = Object.entries(counts).map(
      ([kind, [all, wrong]]) => `${all} ${kind}, ${percent(wrong / all, 1)} false`,
    );
    console.info(name, texts.join('; '));
    for (const [kind, most] of Object.entries({ joint: 0.06, differing: 0.06, signs: 0.05 })) {
      const [all, wrong] = counts[kind];
      expect(all).toBeGreaterThan(30 * SEEDS);
      expect(wrong / all, kind).toBeLessThanOrEqual(most);
    }
  },
);

test.skipIf(lacksGeuvadis)(
  'weak effects that five contexts share are found far more often than by separate scans',
  async () => {
    const effectsOf = (gene, count) => times(count, () => (gene % 3 === 0 ? 0.075 : 0));
    const alike = FIVE_CONTEXTS.map((context) => ({ ...context, noise: 0.4 }));
    const { texts } = plantContexts(await POPULATIONS.human(), { seed: 1, genes: 600, effectsOf, contexts: alike });
    const right = (rows) =>
      rows.filter(({ gene, supported }) => supported === 'true' && numberOf(gene) % 3 === 0).map(({ gene }) => gene);
    const joint = right((await analyse(contexts, await studyOfTexts(texts, ALL), { scope: 1e6 }))['context-genes']);
    const separate = new Set();
    for (const name of Object.keys(texts.context)) {
      const found = await analyse(scan, await studyOfTexts(texts, { in: name }), { scope: 1e6 });
      for (const gene of right(found['best-variants'])) separate.add(gene);
    }
    console.info(`Of 200 shared eQTLs, the joint test finds ${joint.length}, and separate scans ${separate.size}.`);
    expect(joint.length).toBeGreaterThanOrEqual(Math.max(20, 1.5 * separate.size));
  },
);

test.skipIf(lacksGeuvadis).each(['log2', 'counts', 'log2(TPM + 1)'])(
  'a scan of the difference of two contexts with 2 and 30 covariates holds its FDR, from %s',
  async (kind) => {
    const genes = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { texts, effects } = plantContexts(await POPULATIONS.human(), {
        seed,
        genes: 900,
        kind,
        contexts: FIVE_CONTEXTS.slice(0, 2),
      });
      const found = await analyse(scan, await studyOfTexts(texts, { in: 'c1', minus: 'c2' }), { scope: 1e6, seed });
      genes.push(
        ...found['best-variants']
          .filter(({ supported }) => supported === 'true')
          .map(({ gene }) => differs(effects[numberOf(gene)])),
      );
    }
    const wrong = genes.filter((isRight) => !isRight).length / genes.length;
    console.info(`A difference from ${kind}: ${genes.length} genes, ${percent(wrong, 1)} false`);
    expect(genes.length).toBeGreaterThan(30 * SEEDS);
    expect(wrong).toBeLessThanOrEqual(0.06);
  },
);
