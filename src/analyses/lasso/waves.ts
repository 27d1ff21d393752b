// Only an eGene can have a supported pair, so genes are fitted in order of their hope.
import { counted } from '../../base/words';
import { exactLevel } from '../../engine/association/collect';
import type { EGenesPart } from '../../engine/egenes/stepwise';
import { benjaminiHochberg, countAtLeast, toLog } from '../../numerics/statistics/false-discovery';
import { largestFirst } from '../../numerics/arrays/order';

const FIRST_GENES = 40;
const GROWTH = 5;

export interface Wave {
  /** Ascending. */
  genes: Int32Array;
  /** What can be said once it and those before it are done, if that is worth showing. */
  note?: string;
}

/** With `supportedOnly`, they end at the last gene that any shard, any control or the slider could make an eGene. */
export function wavesOf(
  { genes: { gene, logGeneP } }: EGenesPart,
  settings: { fdr: number; supportedOnly: boolean },
): Wave[] {
  const order = largestFirst(logGeneP).map((row) => gene[row]);
  const eGenes = countAtLeast(benjaminiHochberg(logGeneP), toLog(settings.fdr));
  const ends: { end: number; note?: string }[] = [];
  for (let end = FIRST_GENES; end < eGenes; end *= GROWTH) {
    ends.push({
      end,
      note: `These are the findings so far, from the strongest ${end} of ${counted(eGenes, 'eGene')}.`,
    });
  }
  ends.push({
    end: eGenes,
    note: `Every eGene at q ≤ ${settings.fdr} has been fitted, so these are all the significant pairs. The other genes can only add pairs that are not significant.`,
  });
  ends.push({
    end: settings.supportedOnly ? countAtLeast(logGeneP, toLog(exactLevel(settings)) - 1e-9) : order.length,
  });
  return ends.map(({ end, note }, i) => ({ genes: order.slice(ends[i - 1]?.end ?? 0, end).sort(), note }));
}
