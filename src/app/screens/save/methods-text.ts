// The methods section of a paper: one passage for the whole study, from the settings that were really used.
import { group } from 'd3';
import { version } from '../../../../package.json';
import { ANALYSES } from '../../../analyses';
import { attempt } from '../../../base/attempt';
import { listOf, counted, percent, sentencesIn, sizesText } from '../../../base/words';
import { methodOf, titleOf } from '../../../engine/analysis';
import { shapeOf } from '../../../formats/table/headings';
import { VARIANT_FILTERS } from '../../../formats/variants/variant-filters';
import { bySet } from '../../../project/project';
import { describeSet, withSetName } from '../../../study/contexts/summary';
import { CROSS_CITATIONS, crossMethod, hasProbabilities } from '../../../study/cross/describe';
import { EXPRESSED } from '../../../study/expression/counts';
import { hasPositions } from '../../../study/genome/catalog';
import { describeCis } from '../../../study/genome/cis';
import type { Study } from '../../../study/study';
import { haveSameSet } from '../../state/other-runs';
import { outcomeOf, type Work } from '../../state/outcomes';
import { studyChange } from '../../state/staleness';

const STUDY_CITATIONS = [
  ...CROSS_CITATIONS,
  'Benjamini and Hochberg (1995). Controlling the false discovery rate: a practical and powerful approach to multiple testing. Journal of the Royal Statistical Society B 57, 289–300.',
  'Robinson and Oshlack (2010). A scaling normalization method for differential expression analysis of RNA-seq data. Genome Biology 11, R25.',
];

const CONTROL =
  'As a negative control, each analysis was repeated once with the samples permuted against the genotypes.';

const MOST_COVARIATES_NAMED = 8;

export interface Methods {
  paragraphs: { heading: string; text: string }[];
  references: string[];
}

/** Whether each name's last number is one more than that of the name before it. */
function isRun(names: string[]): boolean {
  const numbers = names.map((name) => Number(/(\d+)\D*$/.exec(name)?.[1]));
  return numbers.every((number, i) => number === numbers[0] + i);
}

/** Numbered covariates are given as a range. QTLtools names its PCs by a whole path, of which only the end is kept. */
export function covariatesText(covariates: string[]): string {
  const names = covariates.map((name) => name.replace(/^.*[\\/].*[\\/]/, '').replace(/^\S+_(?=PC\d+$)/, ''));
  const kinds = Array.from(group(names, shapeOf).values(), (own) =>
    own.length > 2 ? [isRun(own) ? `${own[0]} to ${own.at(-1)}` : `${own.length} covariates such as ${own[0]}`] : own,
  ).flat();
  return kinds.length > MOST_COVARIATES_NAMED ? counted(covariates.length, 'covariate') : listOf(kinds);
}

function cisText({ catalog }: Study): string | false {
  if (!hasPositions(catalog.variants) || !hasPositions(catalog.genes)) return false;
  if (catalog.unit === 'bp') return `A variant was called cis ${describeCis(catalog)}, and trans otherwise.`;
  return (
    catalog.isTransByChromosome === true &&
    'The markers had only genetic positions, so a locus was called trans if it lay on another chromosome than its gene.'
  );
}

function studyText(study: Study): string {
  const { settings, withheld, sizes, adjustedFor, simulated, remedies, inputs } = study;
  const { subset, minCarriers, maxMissing, minFrequency, region, genes, variants, transform, maxFloor, shuffle } =
    settings;
  const [rePaired, leftOut] = (['pairSamples', 'dropSamples'] as const).map(
    (key) => withheld?.counts[key] ?? settings[key].length,
  );
  const kinship = inputs.some(({ role }) => role === 'kinship')
    ? 'the kinship matrix given'
    : 'kinship from the other chromosomes';
  return [
    `${simulated ? 'Simulated data' : 'Data'} were analysed with alteqtl ${version}.`,
    study.set && describeSet(study.set),
    settings.asShares && 'Each phenotype was taken as its share of its group’s total.',
    subset && `Only samples with ${subset.covariate} = ${subset.value} were used.`,
    withheld?.counts.subset && 'Only samples with one value of a covariate were used.',
    rePaired > 0 && `${counted(rePaired, 'sample was', 'samples were')} re-paired with other genotypes.`,
    leftOut > 0 && `${counted(leftOut, 'sample was', 'samples were')} excluded.`,
    crossMethod(study.catalog, settings),
    remedies?.isScaledByTmm &&
      `Genes with at least ${EXPRESSED.reads} reads in ${percent(EXPRESSED.share)} of the samples were kept, and their counts were scaled to counts per million by the trimmed mean of M values (Robinson and Oshlack, 2010).`,
    sizes.markers !== 0 &&
      `${study.catalog.cross ? 'Markers' : 'Variants'} were kept if at least ${counted(minCarriers, 'sample')} differed from the commonest genotype${minFrequency > 0 ? `, the minor allele frequency was at least ${minFrequency},` : ''} and at most ${percent(maxMissing)} of the calls were missing.`,
    sizes.genes > 0 &&
      `Genes were kept if they varied, ${maxFloor < 1 ? `had no more than ${percent(maxFloor)} of the samples tied at their lowest value, ` : ''}and lacked at most ${percent(maxMissing)} of their values.`,
    region && `Variants were limited to ${VARIANT_FILTERS.region.format(region)}.`,
    genes.length > 0 && 'Only a chosen list of genes was analysed.',
    variants.length > 0 && 'Only a chosen list of variants was analysed.',
    `This left ${listOf(sizesText(sizes).split(' · '))}.`,
    transform === 'none'
      ? `${sizes.genes > 0 ? 'Expression was' : 'The traits were'} not transformed.`
      : `Each ${sizes.genes > 0 ? 'gene’s expression' : 'trait'} was given a rank-based inverse normal transform.`,
    adjustedFor.length > 0 && `Analyses were adjusted for ${covariatesText(adjustedFor)}.`,
    remedies?.isMixed &&
      `Relatedness was modelled by a linear mixed model, with ${remedies.kinship ?? kinship} and ${settings.heritability === null ? 'each gene’s heritability estimated by REML' : `a heritability of ${settings.heritability}`}.`,
    cisText(study),
    'All q-values are those of Benjamini and Hochberg (1995).',
    shuffle !== null && `The samples were shuffled (seed ${shuffle}), so every finding is due to chance.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A reference counts as cited where the text has its first author, and then its year. */
function isCited(reference: string, text: string): boolean {
  const [, author, year] = /^(\p{L}+).*?\((\d{4})\)/u.exec(reference) ?? [];
  return new RegExp(`${author}[^.()]*[( ]${year}`).test(text);
}

/** Analyses share steps, such as the test for eGenes, so a sentence is said only once for each study. */
export function methodsOf(present: Study, work: Work): Methods {
  const runs = bySet(work).flatMap(({ runs: ofSet }) =>
    ANALYSES.flatMap((analysis) => {
      const run = ofSet[methodOf(analysis).name];
      if (!run) return [];
      const outcome = outcomeOf(analysis, run, work);
      const { value: text } = attempt(() => {
        analysis.check?.(outcome.catalog, outcome.values, outcome.references);
        return analysis.methodsText(outcome);
      });
      return text ? { analysis, run, text } : [];
    }),
  );
  const areOne = (a: Study, b: Study): boolean => haveSameSet(a, b) && !studyChange(a, b);
  const studies = runs
    .map(({ run }) => run.study)
    // A cross's study of positions counts its markers too.
    .sort((a, b) => Number(hasProbabilities(b.catalog)) - Number(hasProbabilities(a.catalog)))
    .filter((study, i, all) => all.findIndex((other) => areOne(other, study)) === i);
  const paragraphs = (studies.length > 0 ? studies : [present]).flatMap((study) => {
    const own = runs.filter(({ run }) => areOne(run.study, study));
    const titles = own.map(({ analysis, run }) => withSetName(titleOf(analysis, run.result), study.set));
    const said = new Set<string>();
    return [
      {
        heading: studies.length > 1 ? `Data for ${listOf(titles)}` : 'Data',
        text: studyText(study) + (own.length > 0 && own.every(({ run }) => run.control) ? ` ${CONTROL}` : ''),
      },
      ...own.map(({ text }, i) => ({
        heading: titles[i],
        text: sentencesIn(text)
          .filter((sentence, k) => {
            const isNew = !said.has(sentence);
            said.add(sentence);
            return isNew || k === 0;
          })
          .join(' '),
      })),
    ];
  });
  const whole = paragraphs.map(({ text }) => text).join(' ');
  const known = new Set([...STUDY_CITATIONS, ...runs.flatMap(({ analysis }) => analysis.citations)]);
  return { paragraphs, references: [...known].filter((reference) => isCited(reference, whole)).sort() };
}

export function plainText({ paragraphs, references }: Methods): string {
  return `${[...paragraphs.map(({ heading, text }) => `${heading}. ${text}`), 'References', ...references].join('\n\n')}\n`;
}
