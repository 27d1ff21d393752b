// The methods paragraph of a paper, from the settings that were really used.
import { version } from '../../../../package.json';
import type { AnalysisName } from '../../../analyses/index';
import { MRMR_SETTINGS } from '../../../analyses/mrmr/settings';
import { describeScope } from '../../../study/genome/scope';
import type { Scope } from '../../../study/settings';
import { VARIANT_FILTERS } from '../../../formats/variant-filters';
import { basesText, counted, percent } from '../../../base/words';
import type { AllSettings, Loaded } from '../../../project/project';

const CITATIONS = {
  lasso:
    'Wang, Xu and Shi (2014). Finding alternative expression quantitative trait loci by exploring sparse model space. Journal of Computational Biology.',
  mrmr: 'Huang and Cai (2013). An information-theoretic machine learning approach to expression QTL analysis. PLoS ONE.',
  ranking:
    'Peng, Long and Ding (2005). Feature selection based on mutual information: criteria of max-dependency, max-relevance, and min-redundancy. IEEE Transactions on Pattern Analysis and Machine Intelligence 27, 1226–1238.',
  sets: 'Wang, Sarkar, Carbonetto and Stephens (2020). A simple new approach to variable selection in regression, with application to genetic fine mapping. Journal of the Royal Statistical Society B 82, 1273–1300.',
  fdr: 'Benjamini and Hochberg (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57, 289–300.',
};

const CITED: Record<AnalysisName, (keyof typeof CITATIONS)[]> = {
  lasso: ['lasso'],
  sets: ['sets'],
  mrmr: ['mrmr', 'ranking'],
  scan: [],
  compare: ['mrmr', 'ranking'],
  enrich: ['mrmr', 'ranking'],
};

export function citationsFor(names: AnalysisName[]): string[] {
  return [...new Set([...names.flatMap((name) => CITED[name]), 'fdr' as const])].map((key) => CITATIONS[key]).sort();
}

function studyText({ settings, sizes, adjustedFor, simulated }: Loaded): string {
  const { subset, minCarriers, maxMissing, minFrequency, region, genes, variants, transform, cisDistance, shuffle } =
    settings;
  return [
    `${simulated ? 'Simulated data' : 'Data'} were analysed with alteqtl ${version}.`,
    subset && `Only samples with ${subset.covariate} = ${subset.value} were used.`,
    `Variants needed ${counted(minCarriers, 'sample')} outside their commonest genotype${minFrequency > 0 ? ` and a minor allele frequency of ${minFrequency}` : ''}; genes had to vary; and either could lack at most ${percent(maxMissing)} of its values.`,
    region && `Variants were limited to ${VARIANT_FILTERS.region.format(region)}.`,
    genes.length + variants.length > 0 && 'Only the genes or variants named in the command were kept.',
    `This left ${counted(sizes.samples, 'sample')}, ${counted(sizes.variants, 'variant')} and ${counted(sizes.genes, 'gene')}.`,
    transform === 'none' ? 'Expression was not transformed.' : 'Each gene was rank-normal transformed.',
    adjustedFor.length > 0 && `Analyses were adjusted for ${adjustedFor.join(', ')}.`,
    `A variant within ${basesText(cisDistance)} of a gene was called cis.`,
    shuffle !== null && `The samples were shuffled (seed ${shuffle}), so every finding is chance.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function mrmrText(
  { stateCut, maxGenes, ranking, distance, accuracy, fdr }: AllSettings['mrmr'],
  scope: string,
): string {
  return (
    `Following Huang and Cai (2013), with each gene set against ${scope}, expression was cut into three states at ± ${stateCut} SD and up to ${counted(maxGenes, 'gene')} ranked for each variant by the ${MRMR_SETTINGS.ranking.choices?.[ranking]} criterion (Peng, Long and Ding, 2005). ` +
    `The fewest genes with the best leave-one-out nearest-neighbour accuracy (${distance === 'cosine' ? 'cosine' : 'Euclidean'} distance) were candidates if it reached ${accuracy}, and supported if their own ANOVA had q ≤ ${fdr}.`
  );
}

const taken = (candidates: boolean): string => (candidates ? 'candidates' : 'supported genes');

type ValuesOf<Name extends AnalysisName> = AllSettings[Name] & (Name extends 'enrich' ? AllSettings['mrmr'] : unknown);

const METHOD_TEXTS: { [Name in AnalysisName]: (values: ValuesOf<Name>, scope: string) => string } = {
  lasso: ({ models, tolerance, lambda, seed, c1, c2, fdr, maxGenotypeR }, scope) =>
    `Following Wang, Xu and Shi (2014), each gene was fitted to ${scope} by the Lasso ${models} times from random starts (seed ${seed}), with λ ${lambda === null ? 'chosen by five-fold cross-validation' : `= ${lambda}`}, until the duality gap was at most ${tolerance} of the empty model’s objective. ` +
    `Two variants were a candidate pair if their weights correlated at ${c1} or below and each was non-zero in more than ${percent(c2)} of fits${maxGenotypeR < 1 ? `, with genotype |r| ≤ ${maxGenotypeR}` : ''}; and supported if each alone had q ≤ ${fdr} in a linear scan.`,
  sets: ({ effects, coverage, minPurity, fdr }, scope) =>
    `Each gene was fitted to ${scope} by the sum of single effects (Wang, Sarkar, Carbonetto and Stephens, 2020), with up to ${counted(effects, 'effect')}; ${100 * coverage}% credible sets with every |r| ≥ ${minPurity} were kept. ` +
    `Lead variants of two sets with |r| < 0.3 were called a backup pair if their interaction was negative at q ≤ ${fdr} (one-sided).`,
  mrmr: mrmrText,
  scan: ({ model, fdr }, scope) =>
    `Each gene was tested against ${scope} by ${{ linear: 'linear regression on the allele count', anova: 'ANOVA over genotype classes', lod: 'marker regression (LOD) over genotype classes' }[model]}; tests with q ≤ ${fdr} were called hits.`,
  compare: (values, scope) =>
    `${mrmrText(values, scope)} Its ${taken(values.candidates)} were compared with marker regression at LOD ≥ 3, and with linear and ANOVA scans at q ≤ ${values.fdr}.`,
  enrich: (values, scope) =>
    `${mrmrText(values, scope)} Each variant’s ${taken(values.candidates)} were tested for overlap with ${values.partnersOf ? `the interaction partners of ${values.partnersOf} (score ≥ ${values.minScore})` : 'the given gene sets'} by the hypergeometric upper tail, with probes collapsed to genes and the genes tested as background.`,
};

export function methodsText(name: AnalysisName, loaded: Loaded, values: object, scope: Scope): string {
  return `${studyText(loaded)} ${METHOD_TEXTS[name](values as never, describeScope(scope))} q values follow Benjamini and Hochberg (1995), over all tests made.`;
}
