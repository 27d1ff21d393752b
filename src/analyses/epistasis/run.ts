import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { quoted } from '../../base/words';
import { GenePlan } from '../../engine/egenes/plan';
import { scaleDoubtOf } from '../../engine/epistasis/doubt';
import { testLociInPairs, type Interactions, type InteractionsPart } from '../../engine/epistasis/loci';
import { testPairs } from '../../engine/epistasis/pairs';
import type { Runner } from '../../engine/running/runner';
import type { Catalog } from '../../study/genome/catalog';
import { indexOfId } from '../../study/genome/feature-ids';
import { scanScope } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { EPISTASIS_SETTINGS, type EpistasisSettings } from './settings';

export type EpistasisResult = Interactions & { scope: Scope };

export function epistasisScope(catalog: Catalog, { pair, scope }: EpistasisSettings): Scope {
  return pair.length > 0 ? 'all' : scanScope(catalog, scope);
}

function variantsNamed({ variants }: Catalog, ids: string[]): number[] {
  const setting = mention(EPISTASIS_SETTINGS, 'pair');
  if (new Set(ids).size !== 2 || ids.length !== 2) {
    throw new InputError(`Give ${setting} two different variants, as A,B.`);
  }
  const unknown = ids.find((id) => indexOfId(variants, id) < 0);
  if (unknown !== undefined) {
    throw new InputError(`${quoted(unknown)}, under ${setting}, is not among the variants that the filters left.`);
  }
  return ids.map((id) => indexOfId(variants, id)).sort((a, b) => a - b);
}

export async function workEpistasis(
  subject: Subject,
  values: EpistasisSettings & { fdr: number },
  run: Runner,
): Promise<InteractionsPart> {
  const plan = new GenePlan(subject, { ...values, byClass: false, scope: epistasisScope(subject.catalog, values) });
  if (values.pair.length === 0) return testLociInPairs(subject, plan.request, run);
  const [a, b] = variantsNamed(subject.catalog, values.pair);
  const pairs = Array.from(plan.genes(), (gene) => ({ gene, a, b, given: [], size: 0 }));
  return { doubt: scaleDoubtOf(subject.cohort), tests: await testPairs(plan, pairs, run, ['size']) };
}
