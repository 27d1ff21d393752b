// The figures of one gene that any analysis may show.
import { geneProfile, type Profile } from '../../engine/association/profile';
import type { TestField } from '../../engine/association/tests';
import { interactingWith, isCompared } from '../../engine/association/by-covariate';
import { ready } from '../../engine/mixed/ready';
import { withDeviations } from '../../engine/variance/deviations';
import { expressionByGroup } from '../../plot/expression-by-group';
import { spreadByGenotype } from '../../plot/spread-by-genotype';
import { takeRows, type Columns } from '../../numerics/matrices/columns';
import { indicesWhere, positionIn } from '../../numerics/arrays/indices';
import { expressionByGenotype } from '../../plot/expression-by-genotype';
import type { Figure } from '../../plot/kit/figure';
import { regionFigure, type Region } from '../../plot/region';
import { readBlock, readGenotypes } from '../../study/block';
import { AS_MEASURED } from '../../study/expression/pseudocount';
import { firstLocus } from '../../study/genome/catalog';
import { indexOfId } from '../../study/genome/feature-ids';
import { ScopeMap } from '../../study/genome/scope';
import { isWhole, type Study } from '../../study/study';
import { changeIn, geneLines } from '../state/outcomes';
import { later, type Later, type Shown } from './shown';

/** All that they need of what is shown. */
export type GeneContext = Pick<Shown, 'study' | 'work' | 'details'>;

/** Expression by genotype, where the samples are at hand. */
export async function peopleFigures(study: Study, gene: number, variants: number[]): Promise<Figure[]> {
  return isWhole(study) ? [await expressionByGenotype(study, gene, variants)] : [];
}

/** The same, drawn to show what this kind of scan tests. */
export async function scanPeopleFigures(
  study: Study,
  gene: number,
  variant: number,
  { interact, contrastScale, meanLeads }: Profile,
): Promise<Figure[]> {
  if (!isWhole(study)) return [];
  if (interact) return [await expressionByGroup(study, gene, variant, interact, contrastScale)];
  return [await (meanLeads ? spreadByGenotype(study, gene, variant) : expressionByGenotype(study, gene, [variant]))];
}

export function peopleGroup(study: Study, gene: number, variants: number[]): Later {
  return later([study, gene, ...variants], async function* () {
    yield await peopleFigures(study, gene, variants);
  });
}

/** A gene's test with each variant in scope. Without the samples: those that were kept, if any were. */
export async function geneTests(
  { study, details }: GeneContext,
  gene: number,
  { scope, byClass = false, interact, contrastScale, meanLeads, kept }: Profile,
): Promise<Columns<TestField> | undefined> {
  if (!isWhole(study)) {
    return (
      kept &&
      takeRows(
        kept,
        indicesWhere(kept.gene.length, (row) => kept.gene[row] === gene),
      )
    );
  }
  if (interact && contrastScale && !isCompared(study, interact, contrastScale, gene)) return undefined;
  const key = [study, gene, scope, byClass, interact, contrastScale?.name, meanLeads];
  return details.make('gene tests', key, async (run) => {
    let subject = await ready(study, run);
    if (interact) subject = await interactingWith(subject, interact, contrastScale ?? AS_MEASURED, run);
    if (meanLeads) {
      subject = await withDeviations({ ...subject, shard: { genes: Int32Array.of(gene) } }, meanLeads, run);
    }
    return geneProfile(subject, gene, new ScopeMap(study.catalog, scope).variantsOf(gene), byClass, run);
  });
}

/** Led by `variant` if that was tested, and else by the strongest. None if no variant has a position. */
async function regionFigures(
  { study, work }: GeneContext,
  gene: number,
  variant: number,
  tests: Region['tests'],
): Promise<Figure[]> {
  const { catalog, cohort } = study;
  const chromosomeAt = (row: number): number | undefined =>
    firstLocus(catalog.variants, tests.variant[row])?.chromosome;
  const placed = indicesWhere(tests.variant.length, (row) => chromosomeAt(row) !== undefined);
  if (placed.length === 0) return [];
  const lead =
    placed.find((row) => tests.variant[row] === variant) ??
    placed.reduce((best, row) => (tests.logP[row] > tests.logP[best] ? row : best));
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
    regionFigure({
      catalog,
      genotypesOf: block && ((row) => readGenotypes(block, positionIn(near, row))),
      gene,
      tests,
      lead,
      pairs: found
        .flatMap(({ pairs = [] }) => pairs)
        .map(({ a, b, kind }) => ({ a: numberOf(a), b: numberOf(b), kind })),
      sets: found
        .flatMap(({ sets = [] }) => sets)
        .map(({ number, members }) => ({ number, members: members.map((member) => numberOf(member.variant)) })),
    }),
  ];
}

/** A gene's region, marked with the pairs and sets that any analysis has found there. */
export function regionGroup(context: GeneContext, gene: number, variant: number, profile: Profile): Later {
  return later(
    [context.study, context.work, gene, variant, profile.scope, profile.byClass, profile.interact, profile.meanLeads],
    async function* () {
      const tests = await geneTests(context, gene, profile);
      if (tests) yield await regionFigures(context, gene, variant, tests);
    },
  );
}
