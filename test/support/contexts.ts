// Studies with several contexts, loaded from files in memory as the library loads them.
import { once } from '../../src/base/once';
import { randomStream } from '../../src/numerics/statistics/random';
import { standardise } from '../../src/numerics/algebra/standardise';
import { simulateFamilies } from '../../src/simulate/families';
import { normal, times } from '../../src/simulate/simulation';
import { simulateTissues } from '../../src/simulate/tissues';
import { ALL_CONTEXTS } from '../../src/study/contexts/names';
import { firstLocus } from '../../src/study/genome/catalog';
import { realBackground } from './real-background';
import { genotypeRowsOf, matrixText, sampleNames, simulatedFiles, studyAt, tsv } from './studies';
import { KINDS_OF_FILE } from './treated';

export const BY_SHEET = { contextsBy: 'tissue', individualsBy: 'mouse' };
export const ALL = { in: ALL_CONTEXTS };

/** Texts by role, or for `context` and `contextCovariates` by name, as files. */
export function asFiles(texts) {
  const fileOf = (name, text) => (typeof text === 'string' ? new File([text], `${name}.tsv`) : asFiles(text));
  return Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, fileOf(name, text)]));
}

export const studyOfTexts = (texts, changes) => studyAt(asFiles(texts), changes);

export const tissuesTexts = (sizes) =>
  simulatedFiles(simulateTissues({ samples: 100, variants: 60, genes: 48, ...sizes }, 1));

export const tissuesStudy = (sizes, changes) => studyOfTexts(tissuesTexts(sizes), { ...BY_SHEET, ...ALL, ...changes });

/** Each has calls, the variants' places, and for each gene a part of its noise that runs in families. */
export const POPULATIONS = {
  human: once(async () => {
    const { study } = await realBackground(randomStream([1]));
    const calls = (await genotypeRowsOf(study.cohort)).map((row) => row.map(Math.round));
    return { calls, places: calls.map((_, variant) => [22, firstLocus(study.catalog.variants, variant).start]) };
  }),
  families: once(async () => {
    const pedigree = { samples: 320, variants: 1500, genes: 1200, sibs: 8, populations: 1, plantEvery: 0 };
    const { variants, genes } = simulateFamilies(pedigree, 1);
    return {
      calls: variants.map(({ values }) => values),
      places: variants.map(({ place }) => [place.chromosome, place.start]),
      inherited: (number) => genes[number % genes.length].values,
    };
  }),
};

/** `measured` is the share of the individuals, and `noise` an SD in log2. */
export const FIVE_CONTEXTS = [
  { measured: 0.95, noise: 0.25, covariates: 2 },
  { measured: 0.75, noise: 0.6, covariates: 30 },
  { measured: 0.6, noise: 0.4, covariates: 10 },
  { measured: 0.5, noise: 0.3, covariates: 5 },
  { measured: 0.4, noise: 0.5, covariates: 0 },
];

/** Of each six genes, two have no eQTL, two a shared one, one an eQTL in a single context, and one in some of them. */
function mixedEffects(gene, contexts, random) {
  const size = Math.sign(random() - 0.5) * (0.04 + 0.3 * random() ** 2);
  const only = Math.floor(random() * contexts);
  const patterns = [() => 0, () => 0, () => 1, () => 1, (c) => Number(c === only), (c) => Number((c + only) % 2)];
  return times(contexts, (context) => size * patterns[gene % 6](context));
}

/**
 * Each gene lies at its cause. An individual's errors have a correlation of 0.3 between contexts, each context shifts a
 * gene's level, and one gene in twenty is absent from a context. `effects` are in log2 for each SD of the genotype.
 */
export function plantContexts(
  { calls, places, inherited },
  { seed, genes, kind = 'log2', contexts = FIVE_CONTEXTS, effectsOf = mixedEffects, isMeasured },
) {
  const random = randomStream([seed, 'contexts']);
  const names = sampleNames(calls[0].length);
  const made = contexts.map(({ measured, covariates, noise }, context) => {
    const members = [...names.keys()].filter((i) => (isMeasured ? isMeasured(context, i) : random() < measured));
    const factors = times(covariates, () => members.map(() => normal(random)));
    const depths = members.map(() => (kind === 'counts' ? 3 * Math.exp(0.3 * normal(random)) : 1));
    return { name: `c${context + 1}`, members, factors, depths, noise, rows: [] };
  });
  const causes = times(genes, () => Math.floor(random() * calls.length));
  const effects = causes.map((cause, gene) => {
    const [dosages, level, own] = [
      Float64Array.from(calls[cause]),
      4 + 2.5 * normal(random),
      effectsOf(gene, contexts.length, random),
    ];
    standardise(dosages, []);
    const common = inherited?.(gene) ?? names.map(() => normal(random));
    made.forEach(({ members, factors, depths, noise, rows }, context) => {
      const [shift, loadings] = [
        1.2 * normal(random),
        factors.map(() => (0.6 * noise * normal(random)) / Math.sqrt(factors.length)),
      ];
      const apart = inherited?.(genes + 7 * gene + context) ?? names.map(() => normal(random));
      const values = members.map((i, k) => {
        const error = noise * (Math.sqrt(0.3) * common[i] + Math.sqrt(0.7) * apart[i]);
        const log = loadings.reduce(
          (sum, loading, f) => sum + loading * factors[f][k],
          level + shift + own[context] * dosages[i] + error,
        );
        return Number(KINDS_OF_FILE[kind](depths[k] * 2 ** log, random).toPrecision(6));
      });
      if (contexts.length < 3 || random() > 0.05) rows.push([`g${gene}`, ...values]);
      else own[context] = NaN;
    });
    return own;
  });
  const byName = (list, rowsOf) =>
    Object.fromEntries(
      list.map((own) => [own.name, tsv([['id', ...own.members.map((i) => names[i])], ...rowsOf(own)])]),
    );
  const positions = (prefix, list) =>
    tsv([['id', 'chr', 'start', 'end'], ...list.map(([chr, at], i) => [prefix + i, chr, at, at])]);
  return {
    effects,
    causes,
    texts: {
      genotypes: matrixText('v', calls),
      variantPositions: positions('v', places),
      genePositions: positions(
        'g',
        causes.map((cause) => places[cause]),
      ),
      context: byName(made, ({ rows }) => rows),
      contextCovariates: byName(
        made.filter(({ factors }) => factors.length > 0),
        ({ factors }) => factors.map((values, f) => [`factor${f + 1}`, ...values.map((value) => value.toFixed(5))]),
      ),
    },
  };
}
