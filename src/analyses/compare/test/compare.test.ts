import { describe, expect, test } from 'vitest';
import { analyse, simulatedFiles, sourceOf, studyOf, tsv } from '../../../../test/support/studies';
import { mean, pearson } from '../../../../test/twins/plain';
import { readReferences } from '../../../formats/references/read';
import { hypergeometricTail } from '../../../numerics/distributions';
import { welchTest } from '../../../numerics/welch';
import { simulateF2 } from '../../../simulate/f2';
import { simulateNetwork } from '../../../simulate/network';
import { mrmr } from '../../mrmr/definition';
import { scan } from '../../scan/definition';
import { compare } from '../definition';
import { precisionCurve } from '../precision';

// -phyper(overlap - 1, marked, total - marked, drawn, lower.tail = FALSE, log.p = TRUE) / log(10)
test.each([
  [3, 40, 12, 20000, 5.79312065108],
  [1, 5, 50, 1000, 0.644687457135],
  [12, 300, 45, 15000, 10.2800153908],
  [150, 200, 180, 20000, 300.407664125],
  [2, 90, 20, 100, -0],
  [5, 5, 5, 10, 2.40140054078],
])('an overlap of %i between %i and %i of %i matches R’s phyper', (overlap, marked, drawn, total, logP) => {
  expect(hypergeometricTail(overlap, marked, drawn, total)).toBeCloseTo(logP, 8);
});

// t.test(a, b, alternative = "greater")
test.each([
  [
    [0.61, 0.35, 0.92, 0.48, 0.77],
    [0.22, 0.41, 0.19, 0.3, 0.27, 0.52, 0.25],
    2.87437457616,
    5.53353965439,
    0.0154894760154,
  ],
  [[1, 2, 3], [2, 5, 9, 4], -1.8973665961, 3.85714285714, 0.933363916282],
])('Welch’s test matches R’s t.test, case %#', (a, b, t, df, p) => {
  expect(welchTest(a, b)).toEqual({
    t: expect.closeTo(t, 9),
    df: expect.closeTo(df, 9),
    logP: expect.closeTo(-Math.log10(p), 9),
  });
});

// average_precision_score, with the pairs that have no score given one lowest score.
test.each([
  [[9, 8, 7, 6, 5, 4], [1, 0, 1, 1, 0, 0], 3, 6, 0.805555555556],
  [[5, 5, 5, 3, 3, 1, 0.5], [1, 0, 1, 0, 1, 0, 1], 4, 7, 0.62619047619],
  [[2, 7, 7, 4], [0, 1, 0, 1], 5, 40, 0.308333333333],
])('AUPR matches scikit-learn, case %#', (scores, labels, truths, pairs, area) => {
  expect(precisionCurve(Float64Array.from(scores), (i) => labels[i] === 1, truths, pairs).area).toBeCloseTo(area, 10);
});

const keyOf = ({ variant, gene }) => `${variant} ${gene}`;

describe('on an F2 cross', () => {
  const simulation = simulateF2({ samples: 100, variants: 60, genes: 300 }, 1);
  const files = simulatedFiles(simulation);

  test('the comparison holds just what each method finds by itself', async () => {
    const study = await studyOf(files);
    const truth = await readReferences(
      'truth',
      sourceOf(
        tsv([['gene', 'variant'], ...simulation.truth.map(({ variant, gene }) => [gene, variant]), ['SIM1', 'absent']]),
      ),
    );
    const { overlap, methods } = await analyse(compare, study, { accuracy: 0.8 }, truth);
    const scanned = async (model, passes) => (await analyse(scan, study, { model })).associations.filter(passes);
    const alone = {
      mrmr: (await analyse(mrmr, study, { accuracy: 0.8 })).eqtls.filter(({ supported }) => supported === 'true'),
      lod: await scanned('lod', ({ statistic }) => statistic >= 3),
      linear: await scanned('linear', ({ q }) => q <= 0.05),
      anova: await scanned('anova', ({ q }) => q <= 0.05),
    };
    const sets = Object.values(alone).map((rows) => new Set(rows.map(keyOf)));
    Object.entries(alone).forEach(([method, rows], k) => {
      expect(rows.length).toBeGreaterThan(10);
      expect(new Set(overlap.filter((row) => row[method] === 'true').map(keyOf))).toEqual(sets[k]);
      const confirmed = rows.filter((row) => sets.filter((set) => set.has(keyOf(row))).length >= 3);
      const right = simulation.truth.filter((pair) => sets[k].has(keyOf(pair)));
      expect(Number(methods[k].confirmed)).toBe(confirmed.length);
      expect(Number(methods[k].recall)).toBeCloseTo(right.length / simulation.truth.length, 6);
    });
    expect(Math.max(...methods.map((row) => row.relative_aupr))).toBe(1);
  });

  test('enrichment finds the hotspot through STRING’s IDs, counting each gene’s probes once', async () => {
    // Genes 10 apart share a symbol in twos, so the hotspot's 30 probes are 15 genes.
    const symbolOf = (gene) => `Sym${gene % 10}-${Math.floor(gene / 20)}`;
    const genePositions = files.genePositions
      .replace('end\n', 'end\tsymbol\n')
      .replace(/^SIM(\d+).*/gm, (line, number) => `${line}\t${symbolOf(number - 1)}`);
    const partners = [2, 22, 42, 62, 82, 102, 122, 5].map(symbolOf);
    const links = tsv(
      [
        ['protein1', 'protein2', 'combined_score'],
        ...partners.map((_, i) => [`10090.P${i}`, '10090.HUB', i === 0 ? 150 : 700]),
      ],
      ' ',
    );
    const info = tsv([
      ['#string_protein_id', 'preferred_name', 'annotation'],
      ['10090.HUB', 'Apoe', 'a "quote'],
      ...partners.map((name, i) => [`10090.P${i}`, name.toUpperCase(), '']),
    ]);
    const interactions = (
      await Promise.all([links, info].map((text) => readReferences('interactions', sourceOf(text))))
    ).flatMap((read) => read.interactions);
    const study = await studyOf({ ...files, genePositions });
    const run = (changes, given = interactions) =>
      analyse(enrichment, study, { partnersOf: 'apoe', accuracy: 0.8, ...changes }, { truth: [], interactions: given });

    const tables = await run({});
    const own = new Set(
      tables.eqtls
        .filter(({ variant, supported }) => variant === 'm20' && supported === 'true')
        .map(({ symbol }) => symbol),
    );
    const overlap = partners.slice(1).filter((name) => own.has(name)).length;
    expect(overlap).toBeGreaterThan(2);
    expect(tables.enrichment[0]).toMatchObject({
      variant: 'm20',
      overlap: `${overlap}`,
      variant_genes: `${own.size}`,
      set_genes: '7',
      background: '150',
      nearby_gene: expect.stringMatching(/^Sym/),
    });
    expect(-Math.log10(tables.enrichment[0].p)).toBeCloseTo(hypergeometricTail(overlap, 7, own.size, 150), 6);
    await expect(run({}, interactions.slice(0, 1))).rejects.toThrow(/add its protein\.info file/);
    await expect(run({ partnersOf: null })).rejects.toThrow(/Name the gene/);
  });
});

test('in the network simulator, a true marker moves its gene and a random one does not', () => {
  const { variants, genes, truth, interactions } = simulateNetwork({ samples: 200, genes: 200, degree: 10 }, 1);
  const strength = (marker, gene) => Math.abs(pearson(variants[marker].values, genes[gene].values));
  const pairs = truth.map(({ variant, gene }) => [variant.slice(1) - 1, gene.slice(3) - 1]);
  const cis = pairs.filter(([marker, gene]) => marker === gene);
  expect((2 * interactions.length) / 200).toBeCloseTo(10, 0);
  expect(cis.length / 200).toBeCloseTo(0.25, 0.7);
  expect(mean(cis.map((pair) => strength(...pair)))).toBeGreaterThan(0.35);
  expect(mean(pairs.map((pair) => strength(...pair)))).toBeGreaterThan(
    1.8 * mean(pairs.map(([marker, gene]) => strength((marker + 77) % 200, gene))),
  );
  // Markers 5 cM apart recombine in 8.7% of inbred lines; with 5% errors in each, 16.5% differ.
  const differing = variants.flatMap(({ values }, i) =>
    i % 10 === 0 ? [] : values.map((call, line) => Number(call !== variants[i - 1].values[line])),
  );
  expect(mean(differing)).toBeCloseTo(0.165, 1.7);
});
