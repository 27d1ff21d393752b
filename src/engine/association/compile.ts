// The scan is a small compiler. variant-model.ts turns each variant into terms and their whitening; program.ts emits
// those as sparse byte code; and the kernel `scanTile` runs the program on each tile of genes that task.ts loads.
// This file drives the first two stages, once for a block of variants.
import { rSquaredAt, rSquaredTail } from '../../numerics/distributions';
import { GROUP_DOUBLES } from '../../numerics/layouts/scan';
import type { Workspace } from '../../numerics/workspace';
import { readDosages, readGenotypes, sexGroupsAt, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { adjuster, adjusterLayout } from './adjuster';
import { ProgramWriter, writerLayout } from './program';
import { classModel, linearModel } from './variant-model';

/** Chains of variants start at multiples of this, so that no result depends on how the work was cut. */
export const CHAIN_LENGTH = 64;
/** Thresholds are eased by this share, and the hits then judged exactly. */
const SLACK = 1e-9;

export interface Thresholds {
  byClass: boolean;
  /** A test is kept if it has this −log10 p, or this LOD, or was asked for. */
  leastLogP: number;
  leastLod: number;
}

/** The variants that share their degrees of freedom. */
export interface Group {
  index: number;
  tail(rSquared: number): number;
  leastRSquared: number;
}

export interface Compiled {
  program: Uint8Array;
  mostTerms: number;
  groups: Map<string, Group>;
  /** Undefined for a variant that cannot be tested. */
  models: ({ samples: number; df1: number; df2: number; slopeFactor: number; group: Group } | undefined)[];
}

/** Makes the kernel's program for a block's variants. It takes over the memory of a `spent` one. */
export function compile(
  block: Block,
  startsChain: (row: number) => boolean,
  { byClass, leastLogP, leastLod }: Thresholds,
  workspace: Workspace,
  spent?: Compiled,
): Compiled {
  const { basis } = block.adjustment;
  const arrays = workspace.arrange({ ...adjusterLayout(basis), ...writerLayout(sampleCount(block)) });
  const adjustedLength = adjuster(workspace, arrays, basis);
  const writer = new ProgramWriter(workspace, arrays, spent?.program.buffer);
  const genotypes = new Float64Array(sampleCount(block));
  const groups = new Map<string, Group>();
  const models = Array.from(block.genotypes.rows, (_, row) => {
    if (startsChain(row)) writer.breakChain();
    const sexes = sexGroupsAt(block, row);
    const model = byClass
      ? classModel(readGenotypes(block, row, genotypes), basis, sexes)
      : linearModel(readDosages(block, row, genotypes), basis.length, adjustedLength, sexes?.directions);
    if (!model) {
      writer.skip();
      return undefined;
    }
    const { samples, df1, df2 } = model;
    const key = `${df1},${df2}`;
    let group = groups.get(key);
    if (!group) {
      const tail = rSquaredTail(df1, df2);
      group = { index: groups.size, tail, leastRSquared: rSquaredAt(tail, leastLogP) };
      groups.set(key, group);
    }
    const least = Math.min(group.leastRSquared, 1 - 10 ** ((-2 * leastLod) / samples));
    writer.add(model, 8 * GROUP_DOUBLES * group.index, least * (1 - SLACK));
    return {
      samples,
      df1,
      df2,
      group,
      slopeFactor: byClass ? NaN : model.whitening[model.nuisanceTerms][model.nuisanceTerms] ** 2,
    };
  });
  return { program: writer.finish(), mostTerms: writer.mostTerms, groups, models };
}

/** Variants in a unit: whole chains, of about a million calls in all. */
export function variantsInAUnit(samples: number): number {
  return CHAIN_LENGTH * Math.ceil(2 ** 20 / samples / CHAIN_LENGTH);
}
