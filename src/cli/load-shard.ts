// A windowed shard reads its files twice: once for the names and places, and once for the genotypes that it needs.
// The others are judged by the filters as they go by, so every shard numbers the variants as a whole run would.
import type { Loaded } from '../project/project';
import type { ReadOptions } from '../formats/settings';
import { contentsOf, type FoundFile } from '../library/inputs';
import { readAndJoin, type Joined, type Loading } from '../library/load';
import { variantsNeeded, type ShardPlan } from '../engine/shards';
import { positionIn } from '../numerics/indices';
import { hasPositions, type Catalog } from '../study/genome/catalog';
import { callsFilter, CODING_ROWS } from '../study/load/filters';
import { chosenGenotypes } from '../study/load/prepare';
import { tallyOf } from '../numerics/tally';

/** Holds what choosing the samples depends on: a row with each sample's first call, and the rows that show the coding. */
function essentialRows({ minFrequency }: Loaded['settings']): NonNullable<ReadOptions['holds']> {
  let uncalled: number[] | undefined;
  return (calls, row) => {
    const before = uncalled ?? [...calls.keys()];
    uncalled = before.filter((sample) => Number.isNaN(calls[sample]));
    return uncalled.length < before.length || (minFrequency > 0 && row < CODING_ROWS);
  };
}

/** For each genotype file: the number of its first variant, and its columns for the chosen samples. */
function layoutsOf({ files }: Joined, columns: Int32Array): { first: number; columns: number[] }[] {
  const matrices = contentsOf(files).genotypes;
  const names = Array.from(columns, (column) => matrices[0].samples[column]);
  let end = 0;
  return matrices.map(({ ids, samples }) => {
    const columnOf = new Map(samples.map((name, column) => [name, column]));
    return { first: (end += ids.length) - ids.length, columns: names.map((name) => columnOf.get(name) ?? -1) };
  });
}

async function secondReading(
  loading: Loading,
  planFor: (catalog: Catalog) => ShardPlan,
): Promise<{ holdsFor?: (file: FoundFile) => ReadOptions['holds']; verdicts?: string[] }> {
  const { found, settings } = loading;
  const outline = await readAndJoin(loading, () => essentialRows(settings));
  const catalog = { ...outline.dataset.catalog, cisDistance: settings.cisDistance };
  if (!hasPositions(catalog.variants) || !hasPositions(catalog.genes)) return {};
  const plan = planFor(catalog);
  const view = chosenGenotypes(outline.dataset, settings);
  const layouts = layoutsOf(outline, view.columns);
  const isPlain =
    layouts.every(({ columns }) => !columns.includes(-1)) &&
    contentsOf(outline.files).genotypes.every(({ mayBeTransposed }) => !mayBeTransposed);
  if (plan.scope === 'all' || !isPlain) return {};

  const needed = variantsNeeded(catalog, plan);
  const judge = callsFilter(view, settings);
  const verdicts = Array.from<string>({ length: catalog.variants.ids.length });
  const chosen = new Float64Array(view.columns.length);
  const genotypeFiles = found.filter(({ role }) => role === 'genotypes' || role === 'cross');
  return {
    verdicts,
    holdsFor(file) {
      if (!genotypeFiles.includes(file)) return undefined;
      const { first, columns } = layouts[genotypeFiles.indexOf(file)];
      const isEssential = essentialRows(settings);
      return (calls, row) => {
        if (isEssential(calls, row) || positionIn(needed, first + row) >= 0) return true;
        for (let i = 0; i < columns.length; i++) chosen[i] = calls[columns[i]];
        verdicts[first + row] = judge(tallyOf(chosen)) ?? '';
        return false;
      };
    },
  };
}

/** `planFor` is asked with the catalog before any filter. */
export async function readForShard(loading: Loading, planFor: (catalog: Catalog) => ShardPlan): Promise<Joined> {
  const { holdsFor, verdicts } = await secondReading(loading, planFor);
  const { files, dataset } = await readAndJoin(loading, holdsFor);
  return { files, dataset: { ...dataset, verdicts } };
}
