// How files become a cross with probabilities, and when they must not.
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/formats/limits';
import { inspect } from '../../src/formats/read';
import { randomStream } from '../../src/numerics/statistics/random';
import { simulateDense } from '../../src/simulate/dense';
import { simulateOutbred } from '../../src/simulate/outbred';
import { normal, times } from '../../src/simulate/simulation';
import { readBlock, readSite } from '../../src/study/block';
import { crossChecksOf } from '../../src/study/cross/checks';
import { onMarkers } from '../../src/study/cross/markers';
import { typeToOffer } from '../../src/study/cross/recognise';
import { outbredStudy, studyOfSimulation, twoFounders } from '../support/crosses';
import { genotypeRowsOf, sourceOf, studyAt, tsv } from '../support/studies';

function bred(type, sizes = {}) {
  const random = randomStream([type]);
  const cross = twoFounders(type, { samples: 150, chromosomes: 3, spacing: 10, ...sizes }, random);
  const genes = [
    { id: 'y', values: cross.variants[0].values.map(() => normal(random)), place: cross.variants[0].place },
  ];
  return { ...cross, genes, truth: [] };
}

/** R/qtl's csv, with each call written by `codeOf`. */
function asRqtl({ map, variants, genes }, codeOf, placeOf = ({ centimorgans }) => centimorgans) {
  const rows = [
    ['id', 'y', ...variants.map(({ id }) => id)],
    ['', '', ...map.map(({ chromosome }) => chromosome)],
    ['', '', ...map.map(placeOf)],
    ...genes[0].values.map((y, i) => [
      `s${String(i).padStart(3, '0')}`,
      y,
      ...variants.map(({ values }, marker) => (Number.isNaN(values[i]) ? '-' : codeOf(values[i], marker))),
    ]),
  ];
  return { cross: new File([tsv(rows, ',')], 'cross.csv') };
}

const letter = (call) => 'AHB'[call];
const notesOf = ({ origin }) => origin.dataset.notes.map(({ text }) => text).join(' ');
const probabilitiesOf = async ({ cohort }) => {
  const block = await readBlock(
    cohort,
    times(cohort.genotypes.variants, (i) => i),
  );
  return times(cohort.genotypes.variants, (row) => readSite(block, row));
};

describe('a cross in R/qtl’s files', () => {
  test.each(['f2', 'bc', 'riself'])('is recognised as %s, and mapped on a grid of 1 cM', async (type) => {
    const study = await studyAt(asRqtl(bred(type), letter));
    expect(study.catalog.cross).toEqual({ type });
    expect(notesOf(study)).toContain('The file names no type of cross');
    expect(study.sizes).toMatchObject({ markers: 24, variants: 3 * 71 });
    expect(study.catalog.variants.ids.slice(9, 12)).toEqual(['c1.loc9', 'm2', 'c1.loc11']);
  });

  test.each(['f2', 'bc', 'riself'])('is recognised as %s where its phenotypes are traits', async (type) => {
    const study = await studyAt(asRqtl(bred(type), letter), { traitPhenotypes: ['y'] });
    expect(study.catalog.cross).toEqual({ type });
  });

  test('is a backcross if its letters say so, however often they recombine', async () => {
    const study = await studyAt(asRqtl(bred('riself'), (call) => (call === 2 ? 'H' : 'A')));
    expect(study.catalog.cross).toEqual({ type: 'bc' });
  });

  test('that was genotyped selectively keeps every position, and its untyped individuals are no relatives', async () => {
    const cross = bred('bc', { chromosomes: 8 });
    for (const { values } of cross.variants.slice(16)) values.fill(NaN, 60);
    const study = await studyAt(asRqtl(cross, letter));
    expect(study.sizes).toMatchObject({ markers: 16, variants: 8 * 71 });
    expect(study.origin.kept.relatedness.remedy).toBe('none');
  });

  test('keeps to its markers when asked', async () => {
    const { catalog, sizes } = await studyAt(asRqtl(bred('f2'), letter), { crossType: 'none' });
    expect([catalog.cross, sizes.variants]).toEqual([undefined, 24]);
  });

  test('keeps a dominant marker, however it is written, and fills it for the methods that take markers', async () => {
    const cross = bred('f2');
    const dominant = (codes) => (call, marker) =>
      codes[marker === 3 && call < 2 ? 3 : marker === 5 && call > 0 ? 4 : call];
    const codings = ['AHBDC', '12345', ['AA', 'AB', 'BB', 'not BB', 'not AA']];
    const [study, ...others] = await Promise.all(codings.map((codes) => studyAt(asRqtl(cross, dominant(codes)))));
    const heterozygous = async (own) => (await probabilitiesOf(own)).map(({ classes }) => classes[1]);
    for (const other of others) expect(await heterozygous(other)).toEqual(await heterozygous(study));

    const [filled, truth] = [(await genotypeRowsOf(onMarkers(study).cohort))[3], cross.variants[3].values];
    // Midway between two markers that differ, neither genotype is the likelier.
    expect(filled.filter(Number.isNaN).length).toBeLessThan(0.03 * filled.length);
    expect(filled.filter((call, i) => truth[i] < 2 && call === 2)).toEqual([]);
    expect(filled.filter((call, i) => call === truth[i]).length).toBeGreaterThan(0.85 * truth.length);
  });

  test.each([
    [
      'a map in bases',
      (cross) => asRqtl(cross, letter, ({ centimorgans }) => 2e6 * centimorgans),
      /may be in another unit/,
    ],
    [
      'a map in Morgans',
      (cross) => asRqtl(cross, letter, ({ centimorgans }) => centimorgans / 100),
      /recombine far more often/,
    ],
    [
      'alleles that are not by founder',
      (cross) => asRqtl(cross, (call, marker) => letter(marker % 3 ? call : 2 - call)),
      /same founder’s allele/,
    ],
  ])('with %s keeps to its markers and says why, or refuses a type that is asked for', async (_, filesOf, why) => {
    const files = filesOf(bred('f2'));
    const study = await studyAt(files);
    expect(study.catalog.cross).toBeUndefined();
    expect(notesOf(study)).toMatch(why);
    await expect(studyAt(files, { crossType: 'f2' })).rejects.toThrow(why);
  });

  test('past the limit of memory is tested on its grid alone, with the same probabilities there', async () => {
    const files = asRqtl(bred('f2', { spacing: 0.7 }), letter);
    const whole = await studyAt(files, { step: 5 });
    const limit = LIMITS.probabilityBytes;
    try {
      LIMITS.probabilityBytes = 200_000;
      const study = await studyAt(files, { step: 5 });
      expect(study.sizes).toMatchObject({ markers: whole.sizes.markers, variants: 3 * 15 });
      expect(notesOf(study)).toMatch(/only the grid is tested/);
      const all = await probabilitiesOf(whole);
      expect(await probabilitiesOf(study)).toEqual(
        study.catalog.variants.ids.map((id) => all[whole.catalog.variants.ids.indexOf(id)]),
      );
      await expect(studyAt(files, { step: 0.5, crossType: 'f2' })).rejects.toThrow(/Raise "Grid step/);
    } finally {
      LIMITS.probabilityBytes = limit;
    }
  });
});

describe('a plain matrix', () => {
  test('is left as it is, and offered the type that it looks like', async () => {
    for (const type of ['f2', 'bc']) {
      const study = await studyOfSimulation(bred(type));
      expect([study.catalog.cross, typeToOffer(study.origin.dataset)]).toEqual([undefined, type]);
    }
    const people = await studyOfSimulation(simulateDense({ samples: 100, variants: 200, genes: 5 }, 1));
    expect(typeToOffer(people.origin.dataset)).toBeUndefined();
  });

  test('in bases needs the cM per Mb, and its grid is then placed in bases', async () => {
    const cross = bred('f2');
    await expect(studyOfSimulation(cross, { crossType: 'f2' })).rejects.toThrow(/no genetic map.*--cm-per-mb/);
    const { variants } = (await studyOfSimulation(cross, cross.settings)).catalog;
    expect([variants.ids[3], variants.loci.start[3]]).toEqual(['c1.loc3', 6_000_001]);
  });

  test('keeps the scale of its calls, whichever two numbers inbred lines have', async () => {
    const cross = bred('riself');
    const coded = (codeOf) => ({
      ...cross,
      variants: cross.variants.map((own) => ({
        ...own,
        values: own.values.map((call) => (call === 1 ? NaN : codeOf(call))),
      })),
    });
    const dosagesOf = async (codeOf) =>
      (await probabilitiesOf(await studyOfSimulation(coded(codeOf), cross.settings)))[15].dosages;
    const usual = await dosagesOf((call) => call);
    for (const codeOf of [(call) => call / 2, (call) => 1 + call / 2, (call) => call - 1]) {
      (await dosagesOf(codeOf)).forEach((dosage, i) => expect(dosage).toBeCloseTo(codeOf(usual[i]), 12));
    }
  });

  test.each([
    ['bc', /three genotypes/],
    ['ail', /number of generations/],
    ['risib8', /genotypes of 8 founders/],
  ])('of an F2 is refused as %s', async (crossType, why) => {
    await expect(studyOfSimulation(bred('f2'), { crossType, cmPerMb: 0.5 })).rejects.toThrow(why);
  });
});

test('a bad DNA sample stands out by its crossovers and errors, and is named', async () => {
  const { origin } = await outbredStudy({ variants: 450 });
  const outliers = crossChecksOf(origin.dataset, origin.kept.samples).filter(({ isOutlier }) => isOutlier);
  expect(outliers.map(({ sample }) => sample)).toEqual(['s120']);
  expect(origin.kept.warnings.join()).toMatch(/far more crossovers.*"s120"/);
});

test('founders whose alleles are coded the other way round bring a warning', async () => {
  const simulation = simulateOutbred({ samples: 60, variants: 300, genes: 20, chromosomes: 2 }, 1);
  const warningsOf = async () => (await studyOfSimulation(simulation)).origin.kept.warnings.join(' ');
  expect(await warningsOf()).not.toContain('fit the model badly');
  for (const founder of simulation.cross.founders) founder.calls = founder.calls.map((call) => 2 - call);
  expect(await warningsOf()).toContain('fit the model badly');
});

test('an F2 has as many crossovers as its two meioses give', async () => {
  const cross = bred('f2', { spacing: 1.5, samples: 300 });
  const { origin } = await studyOfSimulation(cross, cross.settings);
  const checks = crossChecksOf(origin.dataset, origin.kept.samples);
  expect(checks.reduce((sum, { crossovers }) => sum + crossovers, 0) / checks.length).toBeCloseTo(2 * 3 * 0.75, 0);
});

describe('founder probabilities that another tool made', () => {
  const random = randomStream(['given']);
  const [names, positions] = [times(20, (i) => `s${i + 10}`), ['p1', 'p2']];
  const given = positions.map(() =>
    names.map(() => {
      const [a, b] = [random(), random()];
      return [a * b, a * (1 - b), 1 - a];
    }),
  );
  const long = (headings, cellsOf) => [
    ['sample', 'marker', ...headings],
    ...positions.flatMap((id, at) => names.map((name, i) => [name, id, ...cellsOf(given[at][i])])),
  ];
  const LAYOUTS = {
    'a row for each individual and position': long(['A', 'B', 'C'], (shares) => shares),
    'R’s numbers for the rows, and the individuals after the positions': long(['A', 'B', 'C'], (shares) => shares).map(
      ([sample, marker, ...shares], row) => [row || '', marker, sample, ...shares],
    ),
    'no first founder': long(['B', 'C'], (shares) => shares.slice(1)),
    diplotypes: long(['AA', 'AB', 'BB', 'AC', 'BC', 'CC'], ([a, b, c]) => [
      a * a,
      2 * a * b,
      b * b,
      2 * a * c,
      2 * b * c,
      c * c,
    ]),
    'R’s columns for an array': [
      ['', ...positions.flatMap((id) => ['A', 'B', 'C'].map((founder) => `${founder}.${id}`))],
      ...names.map((name, i) => [name, ...given.flatMap((own) => own[i])]),
    ],
  };
  const expression = new File(
    [
      tsv([
        ['id', ...names],
        ['y', ...names.map(() => normal(random))],
      ]),
    ],
    'expression.tsv',
  );
  const studyFrom = (rows, more = {}) =>
    studyAt({ genotypeProbabilities: new File([tsv(rows)], 'probs.tsv'), expression, ...more });

  test.each(Object.keys(LAYOUTS))('are read with %s', async (layout) => {
    expect((await inspect(sourceOf(tsv(LAYOUTS[layout]), 'probs.tsv'))).roles[0]).toBe('genotypeProbabilities');
    const study = await studyFrom(LAYOUTS[layout]);
    expect([study.catalog.variants.ids, study.catalog.cross.founders]).toEqual([positions, ['A', 'B', 'C']]);
    (await probabilitiesOf(study)).forEach(({ founders }, at) =>
      founders.forEach((dosages, founder) =>
        dosages.forEach((dosage, i) => expect(dosage).toBeCloseTo(2 * given[at][i][founder], 12)),
      ),
    );
  });

  test('may have founders with long names, and positions in the unit that is given', async () => {
    const [headings, ...rows] = LAYOUTS['R’s columns for an array'];
    const named = await studyFrom([headings.map((heading) => heading.replace('B.', 'B6.')), ...rows]);
    expect(named.catalog.cross.founders).toEqual(['A', 'B6', 'C']);
    const placed = new File([tsv(long(['chr', 'pos', 'A', 'B', 'C'], (shares) => [1, 3.1642, ...shares]))], 'p.tsv');
    const study = await studyAt({ genotypeProbabilities: placed, expression }, { positionUnit: 'Mb' });
    expect(study.catalog.variants.loci.start[0]).toBe(3_164_200);
  });

  test('are refused with the cause, where a row is wrong, repeated or lacking, or there are genotypes too', async () => {
    const rows = LAYOUTS['a row for each individual and position'];
    await expect(studyFrom(rows.with(3, ['s12', 'p1', 0.9, 0.9, 0]))).rejects.toThrow(/line 4.*sum to 1/);
    await expect(studyFrom([...rows, rows[1]])).rejects.toThrow(/"s10" is given twice at "p1"/);
    await expect(studyFrom(rows.slice(0, -1))).rejects.toThrow(/"s29" has no probabilities at "p2"/);
    const genotypes = new File(
      [
        tsv([
          ['id', ...names],
          ['m', ...names.map((_, i) => i % 3)],
        ]),
      ],
      'genotypes.tsv',
    );
    await expect(studyFrom(rows, { genotypes })).rejects.toThrow(/take the place of the genotypes/);
    await expect(async () => onMarkers(await studyFrom(rows))).rejects.toThrow(/needs the genotypes at markers/);
  });
});
