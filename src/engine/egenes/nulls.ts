// A gene's p-value compares its best variant with the best variant of a null phenotype, as a permutation test does. Once
// genes are made normal they all have the same distribution, so one set of null phenotypes serves them all.
import { remembered } from '../../base/remembered';
import { chunks, indices, pick, sameIndices } from '../../numerics/arrays/indices';
import type { Runs } from '../../numerics/arrays/runs';
import { sampleCount, type Cohort } from '../../study/cohort';
import { neighbours, unitReader, unitsOf } from '../association/units';
import { ready } from '../mixed/ready';
import { gather, type Runner } from '../running/runner';
import { among, measuredFor } from '../traits/measured';
import { permutedMaxima } from '../traits/permutations';
import { keepsTies } from '../traits/tied';
import { fitNull, geneNullOf, type GeneNull, type ScopeNull } from './gene-null';
import { DRAWS, nullFitTask, nullTask, type NullShared } from './null-task';
import type { GenePlan } from './plan';

/** The error of a scope that many genes share does not average out, so it gets more draws where they are cheap. */
const SHARED = { draws: 10 * DRAWS, mostCalls: 4e6, mostSamples: 1000 };
const IN_A_UNIT = { scopes: 16_384, drawsFitted: 2_000_000 };

interface Scope {
  runs: Runs;
  draws: number;
  strongest?: Float32Array;
  fit?: ScopeNull;
}

function raiseTo(largest: Float32Array | undefined, values: Float32Array): Float32Array {
  for (let i = 0; largest && i < values.length; i++) if (largest[i] > values[i]) values[i] = largest[i];
  return values;
}

async function fitScopes(cohort: Cohort, scopes: Scope[], shared: NullShared, run: Runner): Promise<void> {
  scopes.sort((a, b) => a.runs[0] - b.runs[0]);
  const units = unitsOf(neighbours(cohort, scopes, ({ runs }) => runs, IN_A_UNIT.scopes)).map(
    ({ items, variants }) => ({
      variants,
      items: items.filter(
        ({ runs }) => runs[0] <= variants[variants.length - 1] && runs[runs.length - 1] > variants[0],
      ),
    }),
  );
  const read = unitReader(cohort);
  await run(nullTask, {
    stage: 'Scanning null phenotypes',
    shared,
    count: units.length,
    unit: async (index) => ({
      ...(await read(units[index].variants)),
      scopes: units[index].items.map(({ runs }) => runs),
    }),
    take: (maxima, index) =>
      units[index].items.forEach((scope, i) => (scope.strongest = raiseTo(scope.strongest, maxima[i]))),
  });
  const groups = chunks(indices(scopes.length), Math.ceil(IN_A_UNIT.drawsFitted / shared.draws));
  const fits = await gather(run, nullFitTask, {
    stage: 'Fitting each gene’s null distribution',
    shared: null,
    count: groups.length,
    unit: (index) => pick(scopes, groups[index]).map(({ strongest }) => strongest as Float32Array),
  });
  fits.flat().forEach((fit, i) => (scopes[i].fit = fit));
}

/** For a trait that keeps its ties: from permuting it. Undefined if too few individuals have it. */
async function ownNull({ subject, request }: GenePlan, trait: number, run: Runner): Promise<ScopeNull | undefined> {
  const cohort = among(subject.cohort, Int32Array.of(trait), measuredFor(subject.cohort, trait));
  if (!cohort) return undefined;
  const own = await ready({ ...subject, cohort: { ...cohort, transform: 'rank-normal' } }, run);
  const [{ logPs }] = await permutedMaxima(own.cohort, { ...request, permutations: DRAWS }, run);
  return fitNull(Float32Array.from(logPs));
}

/** By gene. */
export async function geneNulls(plan: GenePlan, genes: Iterable<number>, run: Runner): Promise<Map<number, GeneNull>> {
  const { catalog, cohort } = plan.subject;
  const { scope, byClass, seed } = plan.request;
  const samples = sampleCount(cohort);
  const isCheap =
    !cohort.relatedness && samples <= SHARED.mostSamples && samples * catalog.variants.ids.length <= SHARED.mostCalls;
  const distinct = new Map<string, Scope>();
  function scopeFor(runs: Runs, draws: number): Scope {
    const key = `${draws} ${runs.join()}`;
    return distinct.get(key) ?? (distinct.set(key, { runs, draws }).get(key) as Scope);
  }
  const wholeScope = remembered((runs: Runs) =>
    scopeFor(runs, typeof scope !== 'number' && !plan.isCisOnly && isCheap ? SHARED.draws : DRAWS),
  );
  const byGene = Array.from(genes, (gene) => {
    const cis = plan.cisOf(gene);
    const whole = wholeScope(plan.scopeOf(gene));
    return {
      gene,
      whole,
      cis: cis?.length ? (sameIndices(cis, whole.runs) ? whole : scopeFor(cis, DRAWS)) : undefined,
    };
  });
  for (const draws of [SHARED.draws, DRAWS]) {
    const scopes = [...distinct.values()].filter((own) => own.draws === draws);
    // Genotype × covariate takes the null of a plain scan.
    if (scopes.length > 0) await fitScopes({ ...cohort, contrast: undefined }, scopes, { byClass, seed, draws }, run);
  }
  const nulls = new Map(byGene.map(({ gene, whole, cis }) => [gene, geneNullOf(whole.fit as ScopeNull, cis?.fit)]));
  for (const gene of nulls.keys()) {
    const own = !cohort.contrast && keepsTies(cohort, gene) && (await ownNull(plan, gene, run));
    if (own) nulls.set(gene, geneNullOf(own));
  }
  return nulls;
}
