// A probe tests one gene, made normal, against some variants, given the covariates and any other variants.
import { once } from '../../base/once';
import type { Task } from '../../base/work';
import { ColumnsBuilder, type Columns } from '../../numerics/columns';
import { rSquaredAt, rSquaredTail } from '../../numerics/distributions';
import { firstIndex, sameIndices } from '../../numerics/indices';
import { readRow, type MatrixView } from '../../numerics/matrix-view';
import { WORKSPACES } from '../../numerics/workspace';
import { buffersOf, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import type { MixedModel } from '../../study/relatedness/relatedness';
import { lodOf } from '../association/task';
import { Slopes } from '../contrast/slopes';
import { Rotation } from '../mixed/rotation';
import { ConditionalTests } from './conditional-tests';
import { Normaliser } from './normal-gene';
import type { GeneRequest } from './plan';
import { chainsOf, compileWhole, type WholeProgram } from './program';
import { project, underMixedModel, type Vectors } from './project';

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
  mixed?: MixedModel;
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
  tests: ConditionalTests | Slopes,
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

    const ofRotation = once(() => borrow(WORKSPACES));

    return (unit) => {
      const { variants, block, isChained, mixed } = unit;
      const into = { best: new ColumnsBuilder(PROBE_TEST_FIELDS), kept: new ColumnsBuilder(PROBE_TEST_FIELDS) };
      if (block.contrast) {
        const slopes = new Slopes(block, workspace);
        for (const probe of unit.probes) {
          slopes.fill(probe.gene, probe.scope, true);
          report(slopes, probe, unit, slopes.df + 1, tails, into);
        }
        return { best: into.best.finish(), kept: into.kept.finish() };
      }
      const { basis } = block.adjustment;
      const rotation = mixed && new Rotation(mixed, ofRotation());
      normaliser ??= new Normaliser(basis, borrow(WORKSPACES));
      if (last?.isChained !== isChained || !sameIndices(last.variants, variants)) {
        const startsChain = isChained ? chainsOf(variants) : () => true;
        last = {
          variants,
          isChained,
          program: compileWhole(block, byClass, startsChain, workspace, last?.program, rotation),
        };
      }
      const { program } = last;
      const probes: (Vectors & { probe: UnitProbe })[] = [];
      for (const probe of unit.probes) {
        const given = normaliser.spanOf(probe.given.map((row) => readRow(unit.given, row)));
        const values = readRow(block.expression, probe.gene);
        if (!normaliser.normalise(values, given, [seed, 'ties', probe.geneId])) continue;
        const vectors = rotation ? underMixedModel(rotation, values, given) : { vectors: [values, ...given] };
        if (vectors) probes.push({ ...vectors, probe });
      }
      const tests = new ConditionalTests(program);
      project(probes, program, workspace, ({ probe, level = 0 }, products, lanes) => {
        tests.fill(products, lanes, probe.scope, program.grams?.[level]);
        const free = (rotation?.size ?? sampleCount(block) - basis.length) - (lanes.length - 1);
        if (free > 1) report(tests, probe, unit, free, tails, into);
      });
      return { best: into.best.finish(), kept: into.kept.finish() };
    };
  },
};
