import type { Task } from '../../base/work';
import { ColumnsBuilder, type Columns } from '../../numerics/columns';
import { positionsIn, sameIndices } from '../../numerics/indices';
import {
  BEST_DOUBLES,
  BestAt,
  CENSUS_BINS,
  GROUP_DOUBLES,
  HIT_DOUBLES,
  HitAt,
  TILE_GENES,
} from '../../numerics/layouts/scan';
import { rowOf } from '../../numerics/vectors';
import { WORKSPACES, type Workspace } from '../../numerics/workspace';
import { buffersOf, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { readExpression } from '../../study/expression/read';
import type { MixedModel } from '../../study/relatedness/relatedness';
import { adjuster, adjusterLayout } from './adjuster';
import { LARGEST_R_SQUARED, type Census } from './census';
import { CHAIN_LENGTH, compile, type Compiled, type Group, type Thresholds } from './compile';
import type { Floor } from './strongest';

export const TEST_FIELDS = ['variant', 'gene', 'samples', 'df1', 'df2', 'rSquared', 'beta', 'logP', 'asked'] as const;
export type TestField = (typeof TEST_FIELDS)[number];

export interface ScanShared extends Thresholds {
  wantsBest: boolean;
}

/** By gene, the variants whose tests are wanted however weak, ascending. */
export type Asked = Map<number, Int32Array>;

export interface ScanUnit {
  /** The study's numbers for the block's variants and genes. */
  variants: Int32Array;
  genes: Int32Array;
  block: Block;
  /** For each gene, the variants in its scope; null for all. */
  scopes: Int32Array[] | null;
  asked: Asked;
  mixed?: MixedModel;
  floor?: Floor;
}

export interface ScanPart {
  tests: Columns<TestField>;
  /** Each gene's strongest test in each group of variants. */
  best: Columns<TestField>;
  census: Census;
}

/** Of a slope on one degree of freedom. */
export function standardErrorOf(beta: number, rSquared: number, df2: number): number {
  return Math.abs(beta) * Math.sqrt((1 - rSquared) / (rSquared * df2));
}

export function lodOf(rSquared: number, samples: number): number {
  return (-samples / 2) * (Math.log1p(-rSquared) / Math.LN10);
}

function mark(masks: Int32Array, variants: Int32Array, chosen: Int32Array, bit: number): void {
  const rows = positionsIn(variants, chosen);
  for (let i = 0; i < rows.length; i++) masks[rows[i]] |= bit;
}

function scanUnit(unit: ScanUnit, compiled: Compiled, shared: ScanShared, workspace: Workspace): ScanPart {
  const { variants, genes, block, scopes, asked } = unit;
  const { groups, models } = compiled;
  const { basis } = block.adjustment;
  const arrays = workspace.arrange({
    ...adjusterLayout(basis),
    tile: [Float64Array, TILE_GENES * sampleCount(block)],
    program: [Uint8Array, compiled.program.length],
    masks: [Int32Array, variants.length],
    tallies: [Float64Array, GROUP_DOUBLES * groups.size],
    scratch: [Float64Array, workspace.kernels.scanScratchDoubles(compiled.mostTerms)],
    hits: [Float64Array, HIT_DOUBLES * TILE_GENES * variants.length],
  });
  const { y, tile, program, masks, tallies, scratch, hits } = arrays;
  program.set(compiled.program);
  const adjustedLength = adjuster(workspace, arrays, basis);
  const expression = new Float64Array(sampleCount(block));
  const kept = new ColumnsBuilder(TEST_FIELDS);
  const best = new ColumnsBuilder(TEST_FIELDS);
  const leaders = Array.from(groups.values(), ({ index }) => rowOf(tallies, index, GROUP_DOUBLES));

  for (let first = 0; first < genes.length; first += TILE_GENES) {
    const lanes = Math.min(TILE_GENES, genes.length - first);
    const lengths: number[] = [];
    for (let lane = 0; lane < lanes; lane++) {
      const length = adjustedLength(readExpression(block, first + lane, expression));
      if (length > 0) workspace.kernels.loadLane(y.byteOffset, expression.length, 1 / length, tile.byteOffset, lane);
      lengths.push(length);
    }
    masks.fill(scopes ? 0 : lengths.reduce((bits, length, lane) => bits | (Number(length > 0) << lane), 0));
    lengths.forEach((length, lane) => {
      if (scopes && length > 0) mark(masks, variants, scopes[first + lane], 1 << lane);
      const wanted = asked.get(genes[first + lane]);
      if (wanted) mark(masks, variants, wanted, 1 << (TILE_GENES + lane));
    });

    for (const leader of leaders) {
      leader.fill(shared.wantsBest ? -1 : Infinity, BestAt.rSquared, BestAt.rSquared + TILE_GENES);
    }
    const found = workspace.kernels.scanTile(
      tile.byteOffset,
      program.byteOffset,
      variants.length,
      masks.byteOffset,
      tallies.byteOffset,
      scratch.byteOffset,
      hits.byteOffset,
    );
    const record = (into: typeof kept, at: number, lane: number, explained: number, sum: number): void => {
      const model = models[at];
      if (!model) return;
      const { samples, df1, df2 } = model;
      const rSquared = Math.min(explained, LARGEST_R_SQUARED);
      const logP = model.group.tail(rSquared);
      const wasAsked = (masks[at] >>> (TILE_GENES + lane)) & 1;
      if (into === kept && logP < shared.leastLogP && lodOf(rSquared, samples) < shared.leastLod && !wasAsked) return;
      into.add([
        variants[at],
        genes[first + lane],
        samples,
        df1,
        df2,
        rSquared,
        sum * lengths[lane] * model.slopeFactor,
        logP,
        wasAsked,
      ]);
    };
    for (let at = 0; at < HIT_DOUBLES * found; at += HIT_DOUBLES) {
      record(kept, hits[at + HitAt.variant], hits[at + HitAt.lane], hits[at + HitAt.rSquared], hits[at + HitAt.sum]);
    }
    for (const leader of shared.wantsBest ? leaders : []) {
      for (let lane = 0; lane < lanes; lane++) {
        const rSquared = leader[BestAt.rSquared + lane];
        if (rSquared >= 0) record(best, leader[BestAt.variant + lane], lane, rSquared, leader[BestAt.sum + lane]);
      }
    }
  }

  const countsOf = ({ index }: Group): Float64Array =>
    new Float64Array(new Uint32Array(tallies.buffer, leaders[index].byteOffset + 8 * BEST_DOUBLES, CENSUS_BINS));
  return {
    tests: kept.finish(),
    best: best.finish(),
    census: Object.fromEntries([...groups].map(([key, group]) => [key, countsOf(group)])),
  };
}

export const scanTask: Task<ScanShared, ScanUnit, ScanPart> = {
  name: 'scan',
  unitBuffers: ({ block }) => buffersOf(block),
  open(shared, borrow) {
    const workspace = borrow(WORKSPACES);
    let last: { variants: Int32Array; compiled: Compiled } | undefined;
    return (unit) => {
      const { variants, block, scopes } = unit;
      if (!last || !sameIndices(last.variants, variants)) {
        const startsChain = (row: number): boolean => scopes !== null || variants[row] % CHAIN_LENGTH === 0;
        last = { variants, compiled: compile(block, startsChain, shared, workspace, last?.compiled) };
      }
      return scanUnit(unit, last.compiled, shared, workspace);
    };
  },
};
