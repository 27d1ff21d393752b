// Every gene's null, from one scan of normal noise. Other tools permute each gene; but once made normal, all are alike.
import { once } from '../../base/once';
import { remembered } from '../../base/remembered';
import { chunks, indices, indicesWhere, pick, positionIn, runsOf, union } from '../../numerics/indices';
import { TILE_NULLS } from '../../numerics/layouts/scan';
import { readBlock } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { chromosomeOf, type Catalog } from '../../study/genome/catalog';
import { byPlace } from '../../study/genome/locus-index';
import { variantsInAUnit } from '../association/compile';
import { gather, type Runner } from '../runner';
import type { GeneNull, ScopeNull } from './gene-null';
import { nullFitTask, nullTask, raiseTo } from './null-task';
import { GenePlan } from './plan';

const DRAWS = 32 * TILE_NULLS;
/** The error of a scope that many genes share does not average out, so it gets more draws where they are cheap. */
const SHARED = { draws: 10 * DRAWS, mostCalls: 4e6, mostSamples: 1000 };
const DRAWS_FITTED_IN_A_UNIT = 200_000;

/** Gathers scopes, each once, as runs along an order of the variants in which a window is one run. */
class Scopes {
  readonly runs: Int32Array[] = [];
  /** The variants, in that order. */
  readonly order: Int32Array;
  private readonly rankOf: Int32Array | undefined;
  private readonly numbers = new Map<string, number>();

  constructor({ variants }: Catalog, byPosition: boolean) {
    const { ids, loci } = variants;
    this.order = byPosition
      ? byPlace(
          ids.length,
          (variant) => chromosomeOf(variants, variant),
          (variant) => loci.start[loci.first[variant]],
        )
      : indices(ids.length);
    if (this.order.every((variant, rank) => variant === rank)) return;
    const rankOf = (this.rankOf = new Int32Array(ids.length));
    this.order.forEach((variant, rank) => (rankOf[variant] = rank));
  }

  /** Gives the scope's number. */
  readonly add = remembered((variants: Int32Array): number => {
    const { rankOf } = this;
    const runs = runsOf(rankOf ? union([variants.map((variant) => rankOf[variant])]) : variants);
    const number = this.numbers.get(runs.join()) ?? this.runs.push(runs) - 1;
    this.numbers.set(runs.join(), number);
    return number;
  });
}

interface Chunk {
  variants: Int32Array;
  /** By the number of each scope that reaches into it: its runs of the chunk's rows. */
  scopes: Map<number, number[]>;
}

/** Cuts the variants that are in any scope into chunks of `size`. */
function chunksOf({ runs, order }: Scopes, size: number): Chunk[] {
  const isUsed = new Uint8Array(order.length);
  for (const own of runs) for (let i = 0; i < own.length; i += 2) isUsed.fill(1, own[i], own[i + 1]);
  const used = indicesWhere(order.length, (rank) => isUsed[rank] === 1);
  const all = chunks(used, size).map((ranks): Chunk => ({
    variants: ranks.map((rank) => order[rank]),
    scopes: new Map(),
  }));
  runs.forEach((own, scope) => {
    for (let i = 0; i < own.length; i += 2) {
      const from = positionIn(used, own[i]);
      const to = from + own[i + 1] - own[i];
      for (let first = from - (from % size); first < to; first += size) {
        const { scopes } = all[first / size];
        if (!scopes.has(scope)) scopes.set(scope, []);
        scopes.get(scope)?.push(Math.max(0, from - first), Math.min(size, to - first));
      }
    }
  });
  return all;
}

async function nullsOf(
  { subject: { cohort }, request }: GenePlan,
  scopes: Scopes,
  draws: number,
  isChained: boolean,
  run: Runner,
): Promise<ScopeNull[]> {
  if (scopes.runs.length === 0) return [];
  const units = chunksOf(scopes, variantsInAUnit(sampleCount(cohort)));
  const strongest: Float32Array[] = [];
  await run(nullTask, {
    stage: 'Scanning noise, for each gene’s null',
    shared: { byClass: request.byClass, seed: request.seed, draws, isChained },
    count: units.length,
    unit: async (index) => ({
      block: await readBlock(cohort, units[index].variants),
      scopes: Array.from(units[index].scopes.values(), (runs) => Int32Array.from(runs)),
    }),
    take: (maxima, index) =>
      [...units[index].scopes.keys()].forEach((scope, i) =>
        raiseTo((strongest[scope] ??= new Float32Array(draws)), maxima[i]),
      ),
  });
  const groups = chunks(indices(strongest.length), Math.ceil(DRAWS_FITTED_IN_A_UNIT / draws));
  const fits = await gather(run, nullFitTask, {
    stage: 'Smoothing the nulls',
    shared: null,
    count: groups.length,
    unit: (index) => pick(strongest, groups[index]),
  });
  return fits.flat();
}

/** By gene. */
export async function geneNulls(plan: GenePlan, run: Runner): Promise<Map<number, GeneNull>> {
  const { catalog, cohort } = plan.subject;
  const { scope } = plan.request;
  const [wide, narrow] = [new Scopes(catalog, scope !== 'all'), once(() => new Scopes(catalog, true))];
  const numbers = Array.from(plan.genes, (gene) => {
    const cis = plan.cisOf(gene);
    return { gene, whole: wide.add(plan.variantsOf(gene)), cis: cis ? narrow().add(cis) : -1 };
  });
  const samples = sampleCount(cohort);
  const isCheap = samples <= SHARED.mostSamples && samples * catalog.variants.ids.length <= SHARED.mostCalls;
  // Only with the scope all does every shard scan every variant, and so the same chains.
  const ofWhole = await nullsOf(
    plan,
    wide,
    typeof scope !== 'number' && isCheap ? SHARED.draws : DRAWS,
    scope === 'all',
    run,
  );
  const ofCis = numbers.some(({ cis }) => cis >= 0) ? await nullsOf(plan, narrow(), DRAWS, false, run) : [];
  return new Map(
    numbers.map(({ gene, whole, cis }) => [
      gene,
      { ...ofWhole[whole], cisPower: ofCis[cis]?.power ?? NaN, cisTests: ofCis[cis]?.tests ?? NaN },
    ]),
  );
}
