// A probe tests one gene, made normal, against some variants, given the covariates and any other variants.
import type { Task } from '../../base/work';
import { ColumnsBuilder, type Columns } from '../../numerics/columns';
import { rSquaredAt, rSquaredTail } from '../../numerics/distributions';
import { firstIndex, sameIndices } from '../../numerics/indices';
import { ROW_BYTES, TILE_GENES } from '../../numerics/layouts/scan';
import { readRow, type MatrixView } from '../../numerics/matrix-view';
import { WORKSPACES } from '../../numerics/workspace';
import { buffersOf, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { lodOf } from '../association/task';
import { ConditionalTests } from './conditional-tests';
import { Normaliser } from './normal-gene';
import type { GeneRequest } from './plan';
import { compileWhole, type WholeProgram } from './program';

export const PROBE_TEST_FIELDS = ['probe', 'variant', 'logP', 'lod', 'isCis'] as const;
export type ProbeTests = Columns<(typeof PROBE_TEST_FIELDS)[number]>;

/** The tests to keep: by −log10 p, in cis and elsewhere; or by LOD. */
export type Keeping = Record<'cis' | 'trans', number> | { lod: number };

export interface UnitProbe {
  number: number;
  /** A row of the block's expression, and the ID that keys the breaking of its ties. */
  gene: number;
  geneId: string;
  /** Rows of the unit's `given`. */
  given: number[];
  /** Runs of the block's variants. */
  scope: Int32Array;
  cis: Int32Array;
  keeps?: Keeping;
}

export interface ProbeUnit {
  /** The study's numbers for the block's variants. */
  variants: Int32Array;
  block: Block;
  given: MatrixView;
  probes: UnitProbe[];
  isChained: boolean;
}

export interface ProbePart {
  /** Each probe's strongest tests, in cis and anywhere, for each number of degrees of freedom. */
  best: ProbeTests;
  kept: ProbeTests;
}

function isWithin(runs: Int32Array, row: number): boolean {
  return firstIndex(runs.length, (i) => runs[i] > row) % 2 === 1;
}

type Tails = (df1: number, df2: number) => (rSquared: number) => number;

/** `free` is the degrees of freedom that the covariates and the given variants leave. */
function report(
  tests: ConditionalTests,
  probe: UnitProbe,
  unit: ProbeUnit,
  free: number,
  tails: Tails,
  into: Record<keyof ProbePart, ColumnsBuilder<keyof ProbeTests>>,
): void {
  const { rSquared, df1 } = tests;
  const { scope, cis, keeps } = probe;
  const samples = sampleCount(unit.block);
  const logPAt = (row: number): number => (free > df1[row] ? tails(df1[row], free - df1[row])(rSquared[row]) : 0);
  const record = (table: keyof ProbePart, row: number, logP: number): void =>
    into[table].add([
      probe.number,
      unit.variants[row],
      logP,
      lodOf(rSquared[row], samples),
      Number(isWithin(cis, row)),
    ]);
  const strongest = [...new Set([...tests.strongestIn(scope), ...tests.strongestIn(cis)])];
  for (const row of strongest) record('best', row, logPAt(row));
  if (!keeps) return;

  const floorAt = (row: number): number => ('lod' in keeps ? 0 : keeps[isWithin(cis, row) ? 'cis' : 'trans']);
  if (!strongest.some((row) => logPAt(row) >= floorAt(row))) return;
  // One degree of freedom needs the least R² for a given p, so this is a floor for all.
  const least = 'lod' in keeps ? 1 - 10 ** ((-2 * keeps.lod) / samples) : rSquaredAt(tails(1, free - 1), keeps.cis);
  for (let run = 0; run < scope.length; run += 2) {
    for (let row = scope[run]; row < scope[run + 1]; row++) {
      if (rSquared[row] < least || df1[row] === 0) continue;
      const logP = logPAt(row);
      if (logP >= floorAt(row)) record('kept', row, logP);
    }
  }
}

export const probeTask: Task<Pick<GeneRequest, 'byClass' | 'seed'>, ProbeUnit, ProbePart> = {
  name: 'probes',
  unitBuffers: ({ block, given }) => [...buffersOf(block), given.values.bytes.buffer],
  open({ byClass, seed }, borrow) {
    const workspace = borrow(WORKSPACES);
    const known = new Map<string, ReturnType<Tails>>();
    const tails: Tails = (df1, df2) => {
      const tail = known.get(`${df1},${df2}`) ?? rSquaredTail(df1, df2);
      known.set(`${df1},${df2}`, tail);
      return tail;
    };
    let normaliser: Normaliser | undefined;
    let last: { variants: Int32Array; isChained: boolean; program: WholeProgram } | undefined;

    return (unit) => {
      const { variants, block, isChained } = unit;
      const samples = sampleCount(block);
      const { basis } = block.adjustment;
      normaliser ??= new Normaliser(basis, borrow(WORKSPACES));
      if (last?.isChained !== isChained || !sameIndices(last.variants, variants)) {
        last = { variants, isChained, program: compileWhole(block, byClass, isChained, workspace, last?.program) };
      }
      const { bytes, mostTerms, firstTerm } = last.program;
      const probes = [];
      for (const probe of unit.probes) {
        const given = normaliser.spanOf(probe.given.map((row) => readRow(unit.given, row)));
        const values = readRow(block.expression, probe.gene);
        if (normaliser.normalise(values, given, [seed, 'ties', probe.geneId])) {
          probes.push({ probe, vectors: [values, ...given] });
        }
      }
      // An odd length, so that the lanes do not compete for the same lines of the cache.
      const laneLength = firstTerm[variants.length] | 9;
      const tileCount = Math.ceil(Math.max(1, ...probes.map(({ vectors }) => vectors.length)) / TILE_GENES);
      const { tiles, program, scratch, products } = workspace.arrange({
        tiles: [Float64Array, tileCount * TILE_GENES * samples],
        program: [Uint8Array, bytes.length],
        scratch: [Uint8Array, workspace.kernels.projectScratchBytes(mostTerms)],
        products: [Float64Array, tileCount * TILE_GENES * laneLength],
      });
      program.set(bytes);
      const tests = new ConditionalTests(last.program);
      const into = { best: new ColumnsBuilder(PROBE_TEST_FIELDS), kept: new ColumnsBuilder(PROBE_TEST_FIELDS) };

      // Probes fill a tile's lanes, with the gene and then each given direction. One with many takes several tiles.
      for (let next = 0; next < probes.length;) {
        const loaded: { probe: UnitProbe; lanes: number[] }[] = [];
        let used = 0;
        for (; next < probes.length && used + probes[next].vectors.length <= tileCount * TILE_GENES; next++) {
          const lanes = probes[next].vectors.map((vector) => {
            const [tile, lane] = [Math.floor(used / TILE_GENES), used++ % TILE_GENES];
            for (let i = 0, at = tile * TILE_GENES * samples + lane; i < samples; i++, at += TILE_GENES) {
              tiles[at] = vector[i];
            }
            return (tile * TILE_GENES + lane) * laneLength;
          });
          loaded.push({ probe: probes[next].probe, lanes });
        }
        for (let tile = 0; tile * TILE_GENES < used; tile++) {
          workspace.kernels.projectTile(
            tiles.byteOffset + tile * ROW_BYTES * samples,
            program.byteOffset,
            variants.length,
            scratch.byteOffset,
            products.byteOffset + tile * ROW_BYTES * laneLength,
            8 * laneLength,
          );
        }
        for (const { probe, lanes } of loaded) {
          tests.fill(products, lanes, probe.scope);
          const free = samples - basis.length - (lanes.length - 1);
          if (free > 1) report(tests, probe, unit, free, tails, into);
        }
      }
      return { best: into.best.finish(), kept: into.kept.finish() };
    };
  },
};
