// LD pruning, as in PLINK's --indep-pairwise: a variant is kept unless it repeats one that was kept shortly before it.
import type { Task } from '../../base/work';
import { chunks, indicesWhere } from '../../numerics/arrays/indices';
import { joinNumbers } from '../../numerics/arrays/numbers';
import { centre, rowOf } from '../../numerics/algebra/vectors';
import { padded, WORKSPACES } from '../../numerics/wasm/workspace';
import { sampleCount } from '../../study/cohort';
import { readForLd, type Genotypes } from '../../study/cross/probabilities';
import { chromosomeOf, selectVariants } from '../../study/genome/catalog';
import { byPlace } from '../../study/genome/locus-index';
import type { Subject } from '../../study/study';
import { gather, type Runner } from '../running/runner';

/** A variant is compared with so many of the last that were kept. */
const WINDOW = 100;
const CALLS_IN_A_UNIT = 10_000_000;

/** Gives the rows that are kept. */
export const pruneTask: Task<{ rSquared: number }, Genotypes, Int32Array> = {
  name: 'prune',
  unitBuffers: ({ values }) => [values.bytes.buffer],
  open({ rSquared }, borrow) {
    const workspace = borrow(WORKSPACES);
    return (view) => {
      const samples = readForLd(view, 0).length;
      const stride = padded(samples);
      const { ring } = workspace.arrange({ ring: [Float64Array, (WINDOW + 1) * stride] });
      const columns = Array.from({ length: WINDOW + 1 }, (_, slot) => rowOf(ring, slot, stride).subarray(0, samples));
      const squares = new Float64Array(WINDOW + 1);
      const product = (a: number, b: number): number =>
        workspace.kernels.dot(columns[a].byteOffset, columns[b].byteOffset, 8 * stride);
      let kept = 0;
      return indicesWhere(view.rows.length, (row) => {
        const own = kept % (WINDOW + 1);
        columns[own].set(readForLd(view, row, columns[own].subarray(0, view.columns.length)));
        centre(columns[own]);
        squares[own] = product(own, own);
        for (let back = 1; back <= Math.min(kept, WINDOW); back++) {
          const other = (kept - back) % (WINDOW + 1);
          if (product(own, other) ** 2 >= rSquared * squares[own] * squares[other]) return false;
        }
        kept++;
        return true;
      });
    };
  },
};

/** The variants that are left once those at this r² or more with an earlier one are gone, ascending. */
export async function pruned({ catalog, cohort }: Subject, rSquared: number, run: Runner): Promise<Int32Array> {
  const { variants } = catalog;
  const order = byPlace(
    variants.ids.length,
    (variant) => chromosomeOf(variants, variant),
    (variant) => variants.loci.start[variants.loci.first[variant]],
  );
  const pieces = chunks(order, Math.ceil(CALLS_IN_A_UNIT / sampleCount(cohort) / (cohort.genotypes.founders ?? 1)));
  const parts = await gather(run, pruneTask, {
    stage: `Thinning the variants to r² < ${rSquared}`,
    shared: { rSquared },
    count: pieces.length,
    unit: (index) => cohort.genotypes.read(pieces[index]),
  });
  return (joinNumbers(parts.map((rows, index) => rows.map((row) => pieces[index][row]))) as Int32Array).sort();
}

/** The study with only these variants, which ascend, and are numbered afresh. */
export function withVariants({ catalog, cohort, shard }: Subject, chosen: Int32Array): Subject {
  const { genotypes, sexLinked, relatedness } = cohort;
  const ofChosen = (values: Uint8Array): Uint8Array => Uint8Array.from(chosen, (variant) => values[variant]);
  return {
    shard,
    catalog: { ...catalog, variants: selectVariants(catalog.variants, chosen) },
    cohort: {
      ...cohort,
      genotypes: {
        ...genotypes,
        variants: chosen.length,
        read: (variants) => genotypes.read(Int32Array.from(variants, (variant) => chosen[variant])),
      },
      sexLinked: sexLinked && { ...sexLinked, variants: ofChosen(sexLinked.variants) },
      relatedness: relatedness && { ...relatedness, groups: ofChosen(relatedness.groups) },
    },
  };
}
