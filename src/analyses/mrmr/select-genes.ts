import type { Runner } from '../../engine/running/runner';
import { byName, type Columns } from '../../numerics/matrices/columns';
import { chunks, indices, positionIn, union } from '../../numerics/arrays/indices';
import { readBlock } from '../../study/block';
import type { Cohort } from '../../study/cohort';
import { ifsTask } from './ifs';
import { RANK_FIELDS, rankingTask } from './ranking';
import type { MrmrSettings } from './settings';

/** Units are sized to take a fraction of a second: by genes searched, and by distances between samples. */
const GENES_SEARCHED_IN_A_UNIT = 1_000_000;
const DISTANCES_IN_A_UNIT = 100_000_000;
const MOST_VARIANTS_IN_A_UNIT = 64;

export interface Search {
  cohort: Cohort;
  /** From `geneStates`. */
  states: Int32Array;
  variants: Int32Array;
  /** The genes in a variant's scope, ascending. Without this, all are. */
  genesOf?: (variant: number) => Int32Array;
}

function groupsOf(count: number, size: number): Int32Array[] {
  return chunks(indices(count), Math.min(MOST_VARIANTS_IN_A_UNIT, Math.ceil(size)));
}

export const CURVE_FIELDS = ['peak', 'chosen', 'baseline', 'samples'] as const;

export interface Selected {
  /** Every variant's ranked genes, one variant after another. Variant i's run from `starts[i]` to `starts[i + 1]`. */
  steps: Columns<(typeof RANK_FIELDS)[number] | 'accuracy' | 'meanShape'>;
  starts: Int32Array;
  curves: Columns<(typeof CURVE_FIELDS)[number]>;
  /** The first variant's. */
  confusion: Float64Array;
}

/** Ranks the genes for each variant, and draws its IFS curve. Parts go straight into the columns, which can be gigabytes. */
export async function selectGenes(
  { cohort, states, variants, genesOf }: Search,
  settings: MrmrSettings,
  run: Runner,
): Promise<Selected> {
  const { ranking, maxGenes, distance } = settings;
  const { strata } = cohort.adjustment;
  const geneCount = cohort.expression.rows.length;
  const variantsIn = (group: Int32Array): Int32Array => group.map((i) => variants[i]);
  const starts = new Int32Array(variants.length + 1);
  variants.forEach(
    (variant, i) => (starts[i + 1] = starts[i] + Math.min(maxGenes, genesOf?.(variant).length ?? geneCount)),
  );
  const steps = byName([...RANK_FIELDS, 'accuracy', 'meanShape'], () => new Float64Array(starts[variants.length]));
  const curves = byName(CURVE_FIELDS, () => new Float64Array(variants.length));
  let confusion: Float64Array = new Float64Array(0);

  const searches = groupsOf(variants.length, genesOf ? Infinity : GENES_SEARCHED_IN_A_UNIT / geneCount);
  await run(rankingTask, {
    stage: 'Ranking genes',
    shared: { states, strata, ranking, maxGenes },
    count: searches.length,
    unit: async (index) => ({
      genotypes: await cohort.genotypes.read(variantsIn(searches[index])),
      scopes: genesOf ? Array.from(variantsIn(searches[index]), genesOf) : null,
    }),
    take(rankings, index) {
      searches[index].forEach((i, k) => RANK_FIELDS.forEach((name) => steps[name].set(rankings[k][name], starts[i])));
    },
  });

  const groups = groupsOf(variants.length, DISTANCES_IN_A_UNIT / (maxGenes * strata.length ** 2));
  await run(ifsTask, {
    stage: 'Choosing genes by IFS',
    shared: { distance },
    count: groups.length,
    async unit(index) {
      const lists = Array.from(groups[index], (i) => new Int32Array(steps.gene.subarray(starts[i], starts[i + 1])));
      const genes = union(lists);
      return {
        block: await readBlock(cohort, variantsIn(groups[index]), genes),
        rankings: lists.map((list) => list.map((gene) => positionIn(genes, gene))),
      };
    },
    take(drawn, index) {
      if (index === 0) ({ confusion } = drawn[0]);
      groups[index].forEach((i, k) => {
        const curve = { ...drawn[k], peak: drawn[k].accuracies[drawn[k].chosen - 1] };
        steps.accuracy.set(curve.accuracies, starts[i]);
        steps.meanShape.set(curve.shapes, starts[i]);
        for (const name of CURVE_FIELDS) curves[name][i] = curve[name];
      });
    },
  });
  return { steps, starts, curves, confusion };
}
