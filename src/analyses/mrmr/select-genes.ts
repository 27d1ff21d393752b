import { gather, type Runner } from '../../engine/runner';
import { chunks, indices, positionIn, union } from '../../numerics/indices';
import { readBlock } from '../../study/block';
import type { Cohort } from '../../study/cohort';
import { ifsTask, type IfsCurve } from './ifs';
import { rankingTask, type Ranking } from './ranking';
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

/** Ranks the genes for each variant, and draws its IFS curve. */
export async function selectGenes(
  { cohort, states, variants, genesOf }: Search,
  settings: MrmrSettings,
  run: Runner,
): Promise<(Ranking & IfsCurve)[]> {
  const { ranking, maxGenes, distance } = settings;
  const { strata } = cohort.adjustment;
  const variantsIn = (group: Int32Array): Int32Array => group.map((i) => variants[i]);

  const searches = groupsOf(
    variants.length,
    genesOf ? Infinity : GENES_SEARCHED_IN_A_UNIT / cohort.expression.rows.length,
  );
  const ranked = await gather(run, rankingTask, {
    stage: 'Ranking genes',
    shared: { states, strata, ranking, maxGenes },
    count: searches.length,
    unit: async (index) => ({
      genotypes: await cohort.genotypes.read(variantsIn(searches[index])),
      scopes: genesOf ? Array.from(variantsIn(searches[index]), genesOf) : null,
    }),
  });
  const rankings = ranked.flat();

  const curves = groupsOf(variants.length, DISTANCES_IN_A_UNIT / (maxGenes * strata.length ** 2));
  const scored = await gather(run, ifsTask, {
    stage: 'Choosing genes by IFS',
    shared: { distance },
    count: curves.length,
    async unit(index) {
      const lists = Array.from(curves[index], (i) => new Int32Array(rankings[i].gene));
      const genes = union(lists);
      return {
        block: await readBlock(cohort, variantsIn(curves[index]), genes),
        rankings: lists.map((list) => list.map((gene) => positionIn(genes, gene))),
      };
    },
  });
  return scored.flat().map((curve, i) => ({ ...rankings[i], ...curve }));
}
