import { COLLINEAR } from '../../numerics/basis';
import { ColumnsBuilder, type Columns } from '../../numerics/columns';
import { rSquaredTail } from '../../numerics/distributions';
import { positionIn, sameIndices } from '../../numerics/indices';
import { rowOf } from '../../numerics/vectors';
import { padded, Workspace } from '../../numerics/workspace';
import { buffersOf, readExpression, readGenotypes, sampleCount, type Cohort } from '../../study/cohort';
import type { Task } from '../runner';
import { CENSUS_BINS, type Census, LARGEST_R_SQUARED } from './census';
import { ProgramWriter, TILE_GENES } from './program';
import { classModel, linearModel } from './variant-model';

export const TEST_FIELDS = ['variant', 'gene', 'samples', 'df1', 'df2', 'rSquared', 'beta', 'logP', 'asked'] as const;
export type TestField = (typeof TEST_FIELDS)[number];

/** Chains of variants start at multiples of this, so that no result depends on how the work was cut. */
export const CHAIN_LENGTH = 64;
/** Thresholds are eased by this share, and the hits then judged exactly. */
const SLACK = 1e-9;
/** In the kernel's memory, a group has three rows of best tests, and then its census as 32-bit counts. */
const BEST_DOUBLES = 3 * TILE_GENES;
const GROUP_DOUBLES = BEST_DOUBLES + Math.ceil(CENSUS_BINS / 2);

export interface ScanShared {
  byClass: boolean;
  /** A test is kept if it has this −log10 p, or this LOD, or was asked for. */
  leastLogP: number;
  leastLod: number;
  wantsBest: boolean;
}

export interface ScanUnit {
  /** The study's numbers for the cohort's variants and genes. */
  variants: Int32Array;
  genes: Int32Array;
  cohort: Cohort;
  /** For each gene, the variants in its scope; null for all. */
  scopes: Int32Array[] | null;
  /** For each gene, the variants whose tests are wanted however weak. */
  asked: number[][];
}

export interface ScanPart {
  tests: Columns<TestField>;
  /** Each gene's strongest test in each group of variants. */
  best: Columns<TestField>;
  census: Census;
}

/** The variants that share their degrees of freedom. */
interface Group {
  index: number;
  tail(rSquared: number): number;
  leastRSquared: number;
}

interface Compiled {
  variants: Int32Array;
  writer: ProgramWriter;
  groups: Map<string, Group>;
  models: ({ samples: number; df1: number; df2: number; slopeFactor: number; group: Group } | undefined)[];
}

export function lodOf(rSquared: number, samples: number): number {
  return (-samples / 2) * (Math.log1p(-rSquared) / Math.LN10);
}

function rSquaredAt(tail: Group['tail'], logP: number): number {
  let low = 0;
  let high = LARGEST_R_SQUARED;
  for (let step = 0; step < 40; step++) {
    const middle = (low + high) / 2;
    if (tail(middle) < logP) low = middle;
    else high = middle;
  }
  return low;
}

function compile({ variants, cohort, scopes }: ScanUnit, { byClass, leastLogP, leastLod }: ScanShared): Compiled {
  const writer = new ProgramWriter();
  const groups = new Map<string, Group>();
  const models = Array.from(variants, (variant, i) => {
    if (scopes || variant % CHAIN_LENGTH === 0) writer.breakChain();
    const model = (byClass ? classModel : linearModel)(readGenotypes(cohort, i), cohort.adjustment.basis);
    if (!model) {
      writer.skip();
      return undefined;
    }
    const { samples, df1, df2 } = model;
    let group = groups.get(`${df1},${df2}`);
    if (!group) {
      const tail = rSquaredTail(df1, df2);
      group = { index: groups.size, tail, leastRSquared: rSquaredAt(tail, leastLogP) };
      groups.set(`${df1},${df2}`, group);
    }
    const least = Math.min(group.leastRSquared, 1 - 10 ** ((-2 * leastLod) / samples));
    writer.add(model, 8 * GROUP_DOUBLES * group.index, least * (1 - SLACK));
    return { samples, df1, df2, group, slopeFactor: byClass ? NaN : model.whitening[0][0] ** 2 };
  });
  return { variants, writer, groups, models };
}

function mark(masks: Int32Array, variants: Int32Array, chosen: Iterable<number>, bit: number): void {
  for (const variant of chosen) {
    const at = positionIn(variants, variant);
    if (at >= 0) masks[at] |= bit;
  }
}

function scanUnit(
  unit: ScanUnit,
  { writer, groups, models }: Compiled,
  shared: ScanShared,
  workspace: Workspace,
): ScanPart {
  const { variants, genes, cohort, scopes, asked } = unit;
  const { basis } = cohort.adjustment;
  const stride = padded(sampleCount(cohort));
  const { y, directions, tile, program, masks, tallies, scratch, hits } = workspace.arrange({
    y: [Float64Array, stride],
    directions: [Float64Array, basis.length * stride],
    tile: [Float64Array, TILE_GENES * sampleCount(cohort)],
    program: [Uint8Array, writer.bytes.length],
    masks: [Int32Array, variants.length],
    tallies: [Float64Array, GROUP_DOUBLES * groups.size],
    scratch: [Float64Array, TILE_GENES * (3 + writer.mostTerms)],
    hits: [Float64Array, 4 * TILE_GENES * variants.length],
  });
  program.set(writer.bytes);
  basis.forEach((direction, k) => directions.set(direction, k * stride));
  const expression = y.subarray(0, sampleCount(cohort));
  const kept = new ColumnsBuilder(TEST_FIELDS);
  const best = new ColumnsBuilder(TEST_FIELDS);
  const leaders = Array.from(groups.values(), ({ index }) => rowOf(tallies, index, GROUP_DOUBLES));

  for (let first = 0; first < genes.length; first += TILE_GENES) {
    const lanes = Math.min(TILE_GENES, genes.length - first);
    const lengths: number[] = [];
    for (let lane = 0; lane < lanes; lane++) {
      readExpression(cohort, first + lane, expression);
      lengths.push(
        workspace.kernels.loadLane(
          y.byteOffset,
          expression.length,
          directions.byteOffset,
          basis.length,
          COLLINEAR,
          tile.byteOffset,
          lane,
        ),
      );
    }
    masks.fill(scopes ? 0 : lengths.reduce((bits, length, lane) => bits | (Number(length > 0) << lane), 0));
    lengths.forEach((length, lane) => {
      if (scopes && length > 0) mark(masks, variants, scopes[first + lane], 1 << lane);
      mark(masks, variants, asked[first + lane], 1 << (TILE_GENES + lane));
    });

    for (const leader of leaders) leader.fill(shared.wantsBest ? -1 : Infinity, 0, TILE_GENES);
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
    for (let at = 0; at < 4 * found; at += 4) record(kept, hits[at], hits[at + 1], hits[at + 2], hits[at + 3]);
    for (const leader of shared.wantsBest ? leaders : []) {
      for (let lane = 0; lane < lanes; lane++) {
        if (leader[lane] >= 0) {
          record(best, leader[TILE_GENES + lane], lane, leader[lane], leader[2 * TILE_GENES + lane]);
        }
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
  owned: ({ cohort }) => buffersOf(cohort),
  open(shared) {
    const workspace = new Workspace();
    let compiled: Compiled | undefined;
    return (unit) => {
      if (!compiled || !sameIndices(compiled.variants, unit.variants)) compiled = compile(unit, shared);
      return scanUnit(unit, compiled, shared, workspace);
    };
  },
};
