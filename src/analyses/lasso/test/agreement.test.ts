import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTsv } from '../../../../test/support/shared-data';
import { analyse, simulatedFiles, studyOf, textsOf } from '../../../../test/support/studies';
import { simulateHaploid } from '../../../simulate/haploid';
import { lasso } from '../definition';
import { hubsOf, significantGroups } from '../groups';
import { LASSO_FIGURES } from '../screen/figures';

const hundredths = (min, max) => fc.integer({ min, max }).map((value) => value / 100);
const keyOf = (gene, a, b) => `${gene} ${[a, b].sort().join(' ')}`;
const NOTHING = { gene: -1, variant: -1, partner: -1 };

test('at any cutoffs, the headline, the groups, the pairs, the network and the gene’s page agree', async () => {
  const study = await studyOf(simulatedFiles(simulateHaploid({ samples: 100, variants: 600, genes: 40 }, 1)));
  const { catalog } = study;
  const { result, values: usual } = await analyse(lasso, study, { models: 30 });
  const cutoffs = fc.record({
    c1: hundredths(-100, -20),
    c2: hundredths(5, 90),
    fdr: hundredths(1, 10),
    maxGenotypeR: hundredths(80, 100),
  });
  let seen = 0;
  const agree = (changes) => {
    const outcome = { catalog, result, values: { ...usual, ...changes } };
    const texts = textsOf(lasso, outcome);
    const [pairs, groups, redundant] = ['pairs', 'groups', 'redundant-pairs'].map((name) =>
      parseTsv(texts[name]).filter((row) => row.supported === 'true'),
    );
    seen += pairs.length;
    const counts = lasso.counts(outcome);
    expect([counts.supported, counts.groups]).toEqual([pairs.length, groups.length]);
    expect(counts.redundantPairs + counts.partialPairs + counts.nearbyRedundantPairs).toBe(redundant.length);
    expect(pairs.every((pair) => pair.weight_r <= changes.c1)).toBe(true);
    if (pairs.length > 0) {
      expect(lasso.summary(outcome)).toMatch(
        new RegExp(`${pairs.length} significant pairs? in ${groups.length} group`),
      );
    }
    const holds = (group, pair) =>
      group.gene === pair.gene &&
      [pair.variant_a, pair.variant_b].every((variant) => group.variants.split(' ').includes(variant));
    expect(groups.map((group) => Number(group.pairs))).toEqual(
      groups.map((group) => pairs.filter((pair) => holds(group, pair)).length),
    );
    expect(groups.reduce((sum, group) => sum + Number(group.pairs), 0)).toBe(pairs.length);
    expect(groups.every((group) => group.pairs > 0)).toBe(true);

    const networkOf = (picked) =>
      LASSO_FIGURES.network({ ...outcome, picked: { ...NOTHING, ...picked }, showCandidates: false })[0]?.plan;
    catalog.genes.ids.forEach((id, gene) => {
      const keysIn = (rows) =>
        rows.filter((row) => row.gene === id).map((row) => keyOf(id, row.variant_a, row.variant_b));
      const [ofTests, ofLasso] = lasso.aboutGene.map((section) => section.find(outcome, gene));
      expect(ofTests.pairs.map(({ a, b }) => keyOf(id, a, b))).toEqual(keysIn(redundant));
      expect(ofLasso.pairs.map(({ a, b }) => keyOf(id, a, b))).toEqual(keysIn(pairs));
      expect(ofLasso.groups.map(({ variants }) => variants.join(' '))).toEqual(
        groups.filter((row) => row.gene === id).map((row) => row.variants),
      );
      if (ofLasso.groups.length === 0) return;
      const { nodes, links } = networkOf({ gene }).graph;
      const genes = nodes.filter(({ kind }) => kind === 'gene').map((node) => node.id);
      const listed = new Set(
        [...pairs, ...redundant]
          .filter((row) => genes.includes(row.gene))
          .map((row) => keyOf('', row.variant_a, row.variant_b)),
      );
      const drawn = links
        .filter(({ kind }) => kind !== 'eqtl')
        .map(({ source, target }) => keyOf('', source.slice(8), target.slice(8)));
      expect(genes).toContain(id);
      expect(drawn.length).toBeGreaterThan(0);
      expect(drawn.filter((key) => !listed.has(key))).toEqual([]);
    });
    // A click on a locus of the overview opens that locus.
    const overview = networkOf({})?.graph.nodes.filter(({ kind }) => kind === 'group') ?? [];
    hubsOf(significantGroups(result, catalog, outcome.values))
      .slice(0, overview.length)
      .forEach(({ variant }, i) => {
        expect(networkOf({ variant }).graph.nodes.map((node) => node.id)).toContain(overview[i].id);
      });
  };
  fc.assert(fc.property(cutoffs, agree), {
    seed: 1,
    numRuns: 25,
    examples: [[{ c1: -1, c2: 0.3, fdr: 0.05, maxGenotypeR: 1 }]],
  });
  expect(seen).toBeGreaterThan(100);
});
