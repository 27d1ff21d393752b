// Cuts the work of a sweep into units: some neighbouring genes, with some or all of the variants in their scopes.
import { remembered } from '../../base/remembered';
import { chunks, evenlySpaced, sameIndices } from '../../numerics/arrays/indices';
import { readRow, sliceView, type MatrixView } from '../../numerics/matrices/matrix-view';
import { countInRuns, expandRuns, NO_RUNS, uniteRuns, type Runs } from '../../numerics/arrays/runs';
import { readBlock, type Block } from '../../study/block';
import { sampleCount, type Cohort } from '../../study/cohort';
import { modelFor, type MixedModel, type Relatedness } from '../../study/relatedness/relatedness';
import { gapsIn, mostGapsLeftOut } from './expression-gaps';

/** Tests lower `calls`, to cut a small study as a genome is cut. No result depends on these. */
export const UNIT_SIZE = {
  /** Samples × variants. A unit of dosages has half as many, since each may take 26 bytes on every thread. */
  calls: 2 ** 24,
  /** Of the mixed models' eigenvectors, where a unit has more than one model. */
  modelCells: 2 ** 22,
  /** Genes with one scope share a unit by the hundreds, and those with windows with their neighbours. */
  genes: 512,
  /** Of its genes' phenotypes. */
  values: 2 ** 23,
};

export interface SweepUnit {
  /** The study's numbers for the block's variants, ascending, and for its genes. */
  variants: Int32Array;
  genes: Int32Array;
  block: Block;
  /** Tells apart units that have the same variants in other samples, or under other covariates. */
  panel?: string;
  /** Each variant's group of chromosomes, and the mixed model that leaves it out. */
  relatedness?: { groups: Uint8Array; models: Map<number, MixedModel> } & Pick<Relatedness, 'geneHeritabilities'>;
  /** For genotype × covariate under a mixed model: the same models, for each of its two groups of samples. */
  sideModels?: Map<number, MixedModel>[];
}

function mostVariants(cohort: Cohort): number {
  const { hasDosages, founders = 1 } = cohort.genotypes;
  return Math.ceil(UNIT_SIZE.calls / (hasDosages ? 2 : 1) / founders / sampleCount(cohort));
}

const GENES_SAMPLED = 200;

/** Of a gene: its expression, and a direction for each gap that is left out. */
const meanValues = remembered((expression: MatrixView): number => {
  const samples = expression.columns.length;
  const genes = evenlySpaced(expression.rows.length, GENES_SAMPLED);
  const gaps = genes.reduce((sum, gene) => sum + gapsIn(readRow(expression, gene)).length, 0);
  return samples * (1 + Math.min(gaps / genes.length, mostGapsLeftOut(samples, false)));
});

function genesInAUnit({ expression }: Cohort): number {
  return Math.min(UNIT_SIZE.genes, Math.ceil(UNIT_SIZE.values / meanValues(expression)));
}

/** Cuts an ascending list of variants into units' worth, of about one size. */
export function cutVariants(cohort: Cohort, variants: Int32Array): Int32Array[] {
  const cut = (list: Int32Array): Int32Array[] =>
    list.length === 0 ? [] : chunks(list, Math.ceil(list.length / Math.ceil(list.length / mostVariants(cohort))));
  const groups = cohort.relatedness?.groups;
  const present = groups ? [...new Set(variants.map((variant) => groups[variant]))] : [];
  if (!groups || present.length * sampleCount(cohort) ** 2 <= UNIT_SIZE.modelCells) return cut(variants);
  return present.flatMap((group) => cut(variants.filter((variant) => groups[variant] === group)));
}

export interface Neighbours<Item> {
  items: Item[];
  /** The variants in any of their scopes, cut into units' worth. Groups with the same variants share this array. */
  pieces: Int32Array[];
}

/**
 * Gathers items that are next to each other in the list, while their variants fit one unit. Where one scope alone takes
 * half a unit, they go on until they have twice its variants.
 */
export function neighbours<Item>(
  cohort: Cohort,
  items: Iterable<Item>,
  scopeOf: (item: Item) => Runs,
  most: number = genesInAUnit(cohort),
): Neighbours<Item>[] {
  const groups: { items: Item[]; runs: Runs; widest: number }[] = [];
  const models = cohort.relatedness?.groups;
  for (const item of items) {
    const scope = scopeOf(item);
    if (scope.length === 0) continue;
    const last = groups.at(-1);
    const runs = uniteRuns(last?.runs ?? NO_RUNS, scope);
    const widest = Math.max(last?.widest ?? 0, countInRuns(scope));
    const fits = countInRuns(runs) <= Math.max(mostVariants(cohort), 2 * widest);
    if (last && last.items.length < most && fits && models?.[last.runs[0]] === models?.[scope[0]]) {
      last.items.push(item);
      [last.runs, last.widest] = [runs, widest];
    } else {
      groups.push({ items: [item], runs: scope, widest: countInRuns(scope) });
    }
  }
  let pieces: Int32Array[] = [];
  return groups.map(({ items: own, runs }, i) => {
    if (i === 0 || !sameIndices(runs, groups[i - 1].runs)) pieces = cutVariants(cohort, expandRuns(runs));
    return { items: own, pieces };
  });
}

/** A unit for each group and piece. Those with the same variants come together, since a thread encodes them once. */
export function unitsOf<Item>(groups: Neighbours<Item>[]): { items: Item[]; variants: Int32Array }[] {
  const byPiece = new Map<Int32Array, Item[][]>();
  for (const { items, pieces } of groups) {
    for (const piece of pieces) byPiece.set(piece, [...(byPiece.get(piece) ?? []), items]);
  }
  return [...byPiece].flatMap(([variants, lists]) => lists.map((items) => ({ items, variants })));
}

/** Makes a function that reads a unit. Units in a row with the same `variants` share one reading of them. */
export function unitReader(cohort: Cohort): (variants: Int32Array, genes?: ArrayLike<number>) => Promise<SweepUnit> {
  let last: { variants: Int32Array; unit: Promise<SweepUnit> } | undefined;
  async function read(variants: Int32Array): Promise<SweepUnit> {
    const { relatedness } = cohort;
    const groups = relatedness && Uint8Array.from(variants, (variant) => relatedness.groups[variant]);
    const modelOf = (group: number): [number, MixedModel] => [
      group,
      modelFor(relatedness, [variants[groups?.indexOf(group) ?? 0]]) as MixedModel,
    ];
    return {
      variants: variants.slice(),
      genes: new Int32Array(0),
      block: await readBlock(cohort, variants),
      relatedness: groups && {
        groups,
        models: new Map(Array.from(new Set(groups), modelOf)),
        geneHeritabilities: relatedness.geneHeritabilities,
      },
      sideModels:
        cohort.contrast &&
        relatedness?.sideModels?.map(
          (models) => new Map(Array.from(new Set(groups), (group) => [group, models[group]])),
        ),
    };
  }
  return async (variants, genes = []) => {
    if (last?.variants !== variants) last = { variants, unit: read(variants) };
    const unit = await last.unit;
    return {
      ...unit,
      genes: new Int32Array(genes),
      block: { ...unit.block, expression: sliceView(cohort.expression, genes) },
    };
  };
}

/** The memory that a unit alone holds. Its genotypes may be the next unit's too. */
export function unitBuffers({ block }: SweepUnit): ArrayBufferLike[] {
  return [block.expression.values.bytes.buffer];
}
