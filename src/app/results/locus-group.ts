// A gene's locus figure, marked with whatever any analysis has found there.
import type { Profile } from '../../engine/association/profile';
import { standardErrorOf } from '../../engine/association/tests';
import { testThresholds } from '../../engine/egenes/thresholds';
import { indicesWhere, positionIn } from '../../numerics/arrays/indices';
import { largestFirst } from '../../numerics/arrays/order';
import type { Figure } from '../../plot/kit/figure';
import { locusFigure } from '../../plot/locus/figure';
import type { Region } from '../../plot/locus/region';
import { readBlock } from '../../study/block';
import { readForLd } from '../../study/cross/probabilities';
import { chromosomeOf, foundersIn, locationOf, type Catalog } from '../../study/genome/catalog';
import { indexOfId } from '../../study/genome/feature-ids';
import { changeIn, geneLines, traitIn } from '../state/outcomes';
import { geneTests, type GeneContext } from './gene-figures';
import { later, type Later } from './shown';

/** What a screen knows better than the gene's significant findings do. */
type Known = Partial<Pick<Region, 'pips' | 'colocalisation'>>;

/** The −log10 p that a gene's test of this variant must reach, and the family that sets it. */
function thresholdAt(catalog: Catalog, { eGenes, fdr }: Profile, gene: number, variant: number): Region['threshold'] {
  const [row, location] = [eGenes ? positionIn(eGenes.genes.gene, gene) : -1, locationOf(catalog, variant, gene)];
  const logP = eGenes && fdr && row >= 0 ? testThresholds(eGenes, fdr, row)[location === 'cis' ? 'cis' : 'trans'] : NaN;
  return Number.isFinite(logP)
    ? { logP, label: `eGene threshold${location === 'ambiguous' ? '' : ` in ${location}`}` }
    : undefined;
}

/** The variant that a gene is shown at, if none is selected: its strongest. If that is within chance, its strongest in cis. */
export function usualLead(
  catalog: Catalog,
  profile: Profile,
  gene: number,
  { variant, logP }: Region['tests'],
): number | undefined {
  const order = largestFirst(logP);
  if (order.length === 0) return undefined;
  const isChance = logP[order[0]] < (thresholdAt(catalog, profile, gene, variant[order[0]])?.logP ?? 0);
  const inCis = isChance ? order.find((row) => locationOf(catalog, variant[row], gene) === 'cis') : undefined;
  return variant[inCis ?? order[0]];
}

/** Led by `variant`, or without one by its `usualLead`. There is none if that variant has no test or no position. */
export async function locusFigures(
  { study, work }: GeneContext,
  gene: number,
  variant: number,
  tests: Region['tests'],
  profile: Profile,
  known: Known = {},
): Promise<Figure[]> {
  const { catalog, cohort } = study;
  const chromosomeAt = (row: number): number => chromosomeOf(catalog.variants, tests.variant[row]);
  const placed = indicesWhere(tests.variant.length, (row) => chromosomeAt(row) >= 0);
  const wanted = variant < 0 ? usualLead(catalog, profile, gene, tests) : variant;
  const lead = placed.find((row) => tests.variant[row] === wanted);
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
  return [
    locusFigure({
      catalog,
      gene,
      tests,
      testName: profile.name,
      lead,
      genotypesOf: block && ((own) => readForLd(block.genotypes, positionIn(near, own))),
      threshold: thresholdAt(catalog, profile, gene, tests.variant[lead]),
      trait: traitIn(work, catalog),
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
      const effects = !byClass &&
        !foundersIn(context.study.catalog) && {
          beta,
          se: beta.map((own, row) => standardErrorOf(own, rSquared[row], df2[row])),
        };
      yield await locusFigures(context, gene, variant, { variant: tested, logP, ...effects }, profile, known);
    },
  );
}
