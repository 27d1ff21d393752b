// A gene's locus figure, marked with whatever any analysis has found there.
import { ANALYSES } from '../../analyses';
import type { Profile } from '../../engine/association/profile';
import { standardErrorOf } from '../../engine/association/tests';
import { testThresholds } from '../../engine/egenes/thresholds';
import { indicesWhere, positionIn } from '../../numerics/arrays/indices';
import type { Figure } from '../../plot/kit/figure';
import { locusFigure } from '../../plot/locus/figure';
import type { Region } from '../../plot/locus/region';
import { readBlock, readGenotypes } from '../../study/block';
import { chromosomeOf, locationOf } from '../../study/genome/catalog';
import { indexOfId } from '../../study/genome/feature-ids';
import { changeIn, geneLines, referencesOf } from '../state/outcomes';
import { geneTests, type GeneContext } from './gene-figures';
import { later, type Later } from './shown';

/** What a screen knows better than the gene's significant findings do. */
type Known = Partial<Pick<Region, 'pips' | 'colocalisation'>>;

/** Led by `variant`, or without one by the strongest. There is none if that variant has no test or no position. */
export async function locusFigures(
  { study, work }: GeneContext,
  gene: number,
  variant: number,
  tests: Region['tests'],
  { name, eGenes, fdr }: Profile,
  known: Known = {},
): Promise<Figure[]> {
  const { catalog, cohort } = study;
  const chromosomeAt = (row: number): number => chromosomeOf(catalog.variants, tests.variant[row]);
  const placed = indicesWhere(tests.variant.length, (row) => chromosomeAt(row) >= 0);
  const lead =
    variant < 0 && placed.length > 0
      ? placed.reduce((best, row) => (tests.logP[row] > tests.logP[best] ? row : best))
      : placed.find((row) => tests.variant[row] === variant);
  if (lead === undefined) return [];
  const near = placed.filter((row) => chromosomeAt(row) === chromosomeAt(lead));
  const block =
    cohort &&
    (await readBlock(
      cohort,
      near.map((row) => tests.variant[row]),
    ));
  // A mark on this plot cannot say that it is out of date, so only current findings are marked.
  const found = geneLines(work, catalog.genes.ids[gene]).map((line) =>
    changeIn(line.analysis, study, work) ? {} : (line.found ?? {}),
  );
  const numberOf = (id: string): number => indexOfId(catalog.variants, id);
  const row = eGenes ? positionIn(eGenes.genes.gene, gene) : -1;
  const family = locationOf(catalog, tests.variant[lead], gene) === 'cis' ? 'cis' : 'trans';
  const threshold = eGenes && fdr && row >= 0 ? testThresholds(eGenes, fdr, row)[family] : NaN;
  const references = referencesOf(work.referenceFiles);
  return [
    locusFigure({
      catalog,
      gene,
      tests,
      testName: name,
      lead,
      genotypesOf: block && ((own) => readGenotypes(block, positionIn(near, own))),
      threshold: Number.isFinite(threshold) ? threshold : undefined,
      trait: ANALYSES.map((analysis) => analysis.traitTrack?.(catalog, references)).find(Boolean),
      colocalisation: found
        .flatMap(({ colocalisations = [] }) => colocalisations)
        .find((own) => chromosomeOf(catalog.variants, numberOf(own.variant)) === chromosomeAt(lead))?.about,
      pips: (found.find(({ pips }) => pips?.length)?.pips ?? []).map((own) => ({
        ...own,
        variant: numberOf(own.variant),
      })),
      pairs: found
        .flatMap(({ pairs = [] }) => pairs)
        .map(({ a, b, kind }) => ({ a: numberOf(a), b: numberOf(b), kind })),
      ...known,
    }),
  ];
}

/** Tests the gene again first. */
export function locusGroup(
  context: GeneContext,
  gene: number,
  variant: number,
  profile: Profile,
  known?: Known,
): Later {
  const { scope, byClass, interact, meanLeads, eGenes } = profile;
  return later(
    [context.study, context.work, gene, variant, scope, byClass, interact, meanLeads, eGenes],
    async function* () {
      const tests = await geneTests(context, gene, profile);
      if (!tests) return;
      const { variant: tested, logP, beta, rSquared, df2 } = tests;
      const effects = !byClass && { beta, se: beta.map((own, row) => standardErrorOf(own, rSquared[row], df2[row])) };
      yield await locusFigures(context, gene, variant, { variant: tested, logP, ...effects }, profile, known);
    },
  );
}
