import type { Features } from '../../study/genome/catalog';

const indexes = new WeakMap<string[], Map<string, number>>();

/** The number of the variant or gene with this ID, or −1. */
export function indexOfId({ ids }: Features, id: string | undefined): number {
  if (id === undefined) return -1;
  const index = indexes.get(ids) ?? new Map(ids.map((name, i) => [name, i]));
  indexes.set(ids, index);
  return index.get(id) ?? -1;
}
