// The figures of one gene that any analysis may show.
import { geneProfile, type Profile } from '../../engine/association/profile';
import type { TestField } from '../../engine/association/tests';
import { interactingWith, isCompared } from '../../engine/association/by-covariate';
import { ready } from '../../engine/mixed/ready';
import { withDeviations } from '../../engine/variance/deviations';
import { expressionByGroup } from '../../plot/expression-by-group';
import { founderEffectsFigure } from '../../plot/founder-effects';
import { spreadByGenotype } from '../../plot/spread-by-genotype';
import { takeRows, type Columns } from '../../numerics/matrices/columns';
import { indicesWhere } from '../../numerics/arrays/indices';
import { expressionByGenotype } from '../../plot/expression-by-genotype';
import type { Figure } from '../../plot/kit/figure';
import { AS_MEASURED } from '../../study/expression/pseudocount';
import { geneName } from '../../study/genome/catalog';
import { ScopeMap } from '../../study/genome/scope';
import { isWhole, type Study } from '../../study/study';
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
  { interact, contrastScale, meanLeads, foundersAt }: Profile,
): Promise<Figure[]> {
  const [{ catalog }, founders] = [study, foundersAt?.(gene, variant)];
  const ofFounders = founders ? [founderEffectsFigure(catalog, geneName(catalog, gene), variant, founders)] : [];
  if (!isWhole(study)) return ofFounders;
  if (interact) return [await expressionByGroup(study, gene, variant, interact, contrastScale)];
  if (meanLeads) return [await spreadByGenotype(study, gene, variant)];
  return [...ofFounders, await expressionByGenotype(study, gene, [variant], founders)];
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
