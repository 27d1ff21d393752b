import { indicesWhere } from '../../numerics/arrays/indices';
import { textAt, type Texts } from '../../numerics/arrays/texts';

const MOST_LISTED = 1000;

export interface Removal {
  what: 'sample' | 'variant' | 'gene' | 'trait' | 'covariate';
  reason: string;
  count: number;
  /** The first of those removed. */
  ids: string[];
}

/** The indices for which `reasonFor` gives no reason. The rest are counted in `removals`. */
export function keepUnless(
  what: Removal['what'],
  ids: Texts,
  removals: Removal[],
  reasonFor: (index: number) => string | undefined,
): Int32Array {
  const byReason = new Map<string, Removal>();
  const kept = indicesWhere(ids.length, (index) => {
    const reason = reasonFor(index);
    if (reason === undefined) return true;
    const removal = byReason.get(reason) ?? { what, reason, count: 0, ids: [] };
    byReason.set(reason, removal);
    if (removal.count++ < MOST_LISTED) removal.ids.push(textAt(ids, index));
    return false;
  });
  removals.push(...byReason.values());
  return kept;
}
