// A windowed shard reads its files twice: once for the names and places, and once for the genotypes that it needs.
// The others are judged by the filters as they go by, so every shard numbers the variants as a whole run would.
import type { Workers } from '../base/work';
import { variantsNeeded, type ShardPlan } from '../engine/shards';
import type { ReadOptions } from '../formats/settings';
import type { Source } from '../formats/source';
import { stepsHere } from '../library/inputs';
import { positionIn, union } from '../numerics/indices';
import { tallyOf } from '../numerics/tally';
import { sexLinkedVariants } from '../study/covariates/sexes';
import { hasPositions, type Catalog } from '../study/genome/catalog';
import { cisDistanceOf } from '../study/genome/cis';
import { backgroundIn, callsFilter, CODING_ROWS } from '../study/load/filters';
import { contentsOf, type Input } from '../study/load/inputs';
import { joinContents } from '../study/load/join';
import { loadStudy, readInputs, type Loading } from '../study/load/load';
import { chosenGenotypes } from '../study/load/prepare';
import type { StudySettings } from '../study/settings';
import type { WholeStudy } from '../study/study';

/** Holds what choosing the samples depends on: a row with each sample's first call, and the rows that show the coding. */
function essentialRows({ minFrequency }: StudySettings): NonNullable<ReadOptions['holds']> {
  let uncalled: number[] | undefined;
  return (calls, row) => {
    const before = uncalled ?? [...calls.keys()];
    uncalled = before.filter((sample) => Number.isNaN(calls[sample]));
    return uncalled.length < before.length || (minFrequency > 0 && row < CODING_ROWS);
  };
}

/** For each genotype file: the number of its first variant, and its columns for the chosen samples. */
function layoutsOf(inputs: Input<Source>[], columns: Int32Array): { first: number; columns: number[] }[] {
  const matrices = contentsOf(inputs).genotypes;
  const names = Array.from(columns, (column) => matrices[0].samples[column]);
  let end = 0;
  return matrices.map(({ ids, samples }) => {
    const columnOf = new Map(samples.map((name, column) => [name, column]));
    return { first: (end += ids.length) - ids.length, columns: names.map((name) => columnOf.get(name) ?? -1) };
  });
}

/** What the second reading keeps, and what it learns of the rest. Undefined where it has to keep everything. */
function secondReading(
  outline: Input<Source>[],
  settings: StudySettings,
  planFor: (catalog: Catalog) => ShardPlan,
): { holdsFor: (file: Source) => ReadOptions['holds']; verdicts: string[] } | undefined {
  const dataset = joinContents(contentsOf(outline), settings);
  const catalog = { ...dataset.catalog, cisDistance: cisDistanceOf(dataset.catalog, settings.cisDistance) };
  if (!hasPositions(catalog.variants) || !hasPositions(catalog.genes)) return undefined;
  const plan = planFor(catalog);
  const view = chosenGenotypes(dataset, settings);
  const layouts = layoutsOf(outline, view.columns);
  const isPlain =
    layouts.every(({ columns }) => !columns.includes(-1)) &&
    contentsOf(outline).genotypes.every(({ mayBeTransposed }) => !mayBeTransposed);
  if (plan.scope === 'all' || !isPlain) return undefined;

  // The background gives PCs, kinship and sex, and the tests on other chromosomes.
  const isOneAutosome = new Set(catalog.variants.loci.chromosome).size === 1 && !sexLinkedVariants(catalog).includes(1);
  const needsBackground = !isOneAutosome || settings.genotypePcs > 0 || settings.relatedness === 'model';
  const needed = union([
    variantsNeeded(catalog, plan, settings.cisDistance === null),
    ...(needsBackground ? [backgroundIn(dataset)] : []),
  ]);
  const judge = callsFilter(view, settings);
  const verdicts = Array.from<string>({ length: catalog.variants.ids.length });
  const chosen = new Float64Array(view.columns.length);
  const genotypeFiles = outline.filter(holdsGenotypes).map(({ file }) => file);
  return {
    verdicts,
    holdsFor(file) {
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

function holdsGenotypes({ role }: Input<Source>): boolean {
  return role === 'genotypes' || role === 'cross';
}

/** `planFor` is asked first with the catalog before any filter. */
export async function loadForShard(
  given: Input<Source>[],
  settings: StudySettings,
  workers: Workers,
  onProgress: Loading<Source>['onProgress'],
  planFor: (catalog: Catalog) => ShardPlan,
): Promise<WholeStudy> {
  let inputs = await readInputs(given, settings, {
    steps: stepsHere(workers, () => essentialRows(settings)),
    onProgress,
  });
  const second = secondReading(inputs, settings, planFor);
  inputs = inputs.map((input) => (holdsGenotypes(input) ? { ...input, read: undefined } : input));
  if (second) {
    const steps = stepsHere(workers, second.holdsFor);
    const join: typeof steps.join = async (contents) => ({
      ...(await steps.join(contents, settings)),
      verdicts: second.verdicts,
    });
    const study = await loadStudy(inputs, settings, { steps: { ...steps, join }, onProgress });
    // The filters may leave so few variants that the default scope is no window after all.
    if (planFor(study.catalog).scope !== 'all') return study;
  }
  return loadStudy(inputs, settings, { steps: stepsHere(workers), onProgress });
}
