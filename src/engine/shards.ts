import { optional, rejection, type AnyValues } from '../base/setting';
import { indices, indicesWhere, positionIn, union } from '../numerics/indices';
import type { Catalog } from '../study/genome/catalog';
import { ScopeMap, type ShardMembers } from '../study/genome/scope';
import type { Kept } from '../study/load/prepare';
import type { Scope } from '../study/settings';
import type { Analysis } from './analysis';
import { CHAIN_LENGTH } from './association/compile';

const MOST_SHARDS = 100_000;

/** `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

export const SHARD_SETTING = optional<Shard>({
  label: 'Shard',
  help: 'Do only part I of N, from 1. "alteqtl merge" joins the parts.',
  placeholder: 'I/N',
  parse(text) {
    const [index, count] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
    if (!(index >= 1 && index <= count && count <= MOST_SHARDS)) {
      throw rejection(`I/N, such as 3/20, with I from 1 to N and N at most ${MOST_SHARDS}`, text);
    }
    return { index, count };
  },
  format: ({ index, count }) => `${index}/${count}`,
});

export interface ShardPlan {
  shard: Shard;
  shardsBy: Analysis['shardsBy'];
  scope: Scope;
}

function bounds(total: number, { index, count }: Shard): [number, number] {
  return [Math.floor(((index - 1) * total) / count), Math.floor((index * total) / count)];
}

/** Shards are cut from the catalog before any filter, so that a shard knows its own before it holds any genotypes. */
function unfilteredMembers(unfiltered: Catalog, { shard, shardsBy, scope }: ShardPlan): Int32Array {
  const inOrder =
    shardsBy === 'variants'
      ? indices(unfiltered.variants.ids.length)
      : Int32Array.from(new ScopeMap(unfiltered, scope).geneBlocks(1), ([gene]) => gene);
  return inOrder.slice(...bounds(inOrder.length, shard)).sort();
}

/** The variants, numbered before any filter, whose genotypes a shard of a windowed analysis needs. */
export function variantsNeeded(unfiltered: Catalog, plan: ShardPlan, followsLinkage: boolean): Int32Array {
  // Past the cis distance, linkage decides what is cis, and it may reach anywhere on the chromosome.
  const isWide = followsLinkage && typeof plan.scope === 'number' && plan.scope > unfiltered.cisDistance;
  const scopeMap = new ScopeMap(unfiltered, isWide ? 'chromosome' : plan.scope);
  const ofGenes = Array.from(unfilteredMembers(unfiltered, { ...plan, shardsBy: 'genes' }), (gene) =>
    scopeMap.variantsOf(gene),
  );
  return union(plan.shardsBy === 'variants' ? [...ofGenes, unfilteredMembers(unfiltered, plan)] : ofGenes);
}

export function membersOf(unfiltered: Catalog, kept: Kept, plan: ShardPlan): ShardMembers {
  function own(kind: keyof ShardMembers): Int32Array {
    const members = unfilteredMembers(unfiltered, { ...plan, shardsBy: kind });
    return indicesWhere(kept[kind].length, (i) => positionIn(members, kept[kind][i]) >= 0);
  }
  if (plan.shardsBy === 'genes') return { genes: own('genes') };
  if (plan.scope !== 'all') return { genes: own('genes'), variants: own('variants') };
  // Whole chains, since a scan updates each variant's sums from the one before.
  const [first, end] = bounds(Math.ceil(kept.variants.length / CHAIN_LENGTH), plan.shard);
  return {
    genes: own('genes'),
    variants: indices(kept.variants.length).slice(first * CHAIN_LENGTH, end * CHAIN_LENGTH),
  };
}

export function planOf(analysis: Analysis, shard: Shard, catalog: Catalog, values: AnyValues): ShardPlan {
  return { shard, shardsBy: analysis.shardsBy, scope: analysis.scopeOf(catalog, values) };
}
