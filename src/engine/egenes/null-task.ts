import type { Task } from '../../base/work';
import { tabulatedTail } from '../../numerics/distributions';
import { TILE_NULLS } from '../../numerics/layouts/scan';
import { randomStream, type StreamKey } from '../../numerics/random';
import { WORKSPACES } from '../../numerics/workspace';
import { buffersOf, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { CHAIN_LENGTH } from '../association/compile';
import { fitNull, type ScopeNull } from './gene-null';
import { Normaliser } from './normal-gene';
import { compileWhole, type WholeProgram } from './program';

export interface NullShared {
  byClass: boolean;
  seed: number;
  /** A multiple of TILE_NULLS. */
  draws: number;
  isChained: boolean;
}

export interface NullUnit {
  block: Block;
  /** Each scope's variants, as runs of the block's rows. */
  scopes: Int32Array[];
}

function nullTile(normaliser: Normaliser, samples: number, key: StreamKey): Float32Array {
  const random = randomStream(key);
  const tile = new Float32Array(TILE_NULLS * samples);
  const values = new Float64Array(samples);
  for (let lane = 0; lane < TILE_NULLS; lane++) {
    for (let i = 0; i < samples; i++) values[i] = random();
    normaliser.normalise(values, [], key);
    for (let i = 0; i < samples; i++) tile[i * TILE_NULLS + lane] = values[i];
  }
  return tile;
}

/** For each row, and one past the last, the number of its segment: a stretch that no scope's edge falls within. */
function segmentsOf(variants: number, scopes: Int32Array[]): Int32Array {
  const segmentOf = new Int32Array(variants + 1);
  for (const runs of scopes) for (const edge of runs) segmentOf[edge] = 1;
  segmentOf[0] = 0;
  segmentOf[variants] = 1;
  for (let row = 1; row <= variants; row++) segmentOf[row] += segmentOf[row - 1];
  return segmentOf;
}

export function raiseTo(largest: Float32Array, values: Float32Array): void {
  for (let i = 0; i < largest.length; i++) if (values[i] > largest[i]) largest[i] = values[i];
}

/** Gives, for each scope, each null gene's strongest −log10 p. A variant is scanned once, however many scopes hold it. */
export const nullTask: Task<NullShared, NullUnit, Float32Array[]> = {
  name: 'null-genes',
  unitBuffers: ({ block }) => buffersOf(block),
  partBuffers: (maxima) => maxima.map(({ buffer }) => buffer),
  open({ byClass, seed, draws, isChained }, borrow) {
    const workspace = borrow(WORKSPACES);
    const tiles: Float32Array[] = [];
    const tails: ((rSquared: number) => number)[] = [];
    let normaliser: Normaliser | undefined;
    let last: WholeProgram | undefined;
    return ({ block, scopes }) => {
      const [samples, variants] = [sampleCount(block), block.genotypes.rows.length];
      const { basis } = block.adjustment;
      const { bytes, mostTerms, firstTerm } = (last = compileWhole(
        block,
        byClass,
        (row) => !isChained || row % CHAIN_LENGTH === 0,
        workspace,
        last,
      ));
      const segmentOf = segmentsOf(variants, scopes);
      const segments = segmentOf[variants];
      const { tile, program, slots, scratch, maxima } = workspace.arrange({
        tile: [Float32Array, TILE_NULLS * samples],
        program: [Uint8Array, bytes.length],
        slots: [Int32Array, variants],
        scratch: [Uint8Array, workspace.kernels.projectScratchBytes(mostTerms)],
        maxima: [Float32Array, TILE_NULLS * segments * mostTerms],
      });
      program.set(bytes);
      // R² is comparable only among variants with the same degrees of freedom, so each number of them has its own slot.
      for (let row = 0; row < variants; row++) {
        slots[row] = segmentOf[row] * mostTerms + Math.max(0, firstTerm[row + 1] - firstTerm[row] - 1);
      }

      const strongest = Array.from({ length: segments }, () => new Float32Array(draws));
      for (let first = 0; first < draws; first += TILE_NULLS) {
        normaliser ??= new Normaliser(basis, borrow(WORKSPACES));
        tile.set((tiles[first / TILE_NULLS] ??= nullTile(normaliser, samples, [seed, 'null', first])));
        maxima.fill(0);
        workspace.kernels.maximiseTile(
          tile.byteOffset,
          program.byteOffset,
          variants,
          slots.byteOffset,
          scratch.byteOffset,
          maxima.byteOffset,
        );
        for (let slot = 0; slot < segments * mostTerms; slot++) {
          const df1 = 1 + (slot % mostTerms);
          const tail = (tails[df1] ??= tabulatedTail(df1, samples - basis.length - df1));
          const own = strongest[Math.floor(slot / mostTerms)];
          for (let lane = 0; lane < TILE_NULLS; lane++) {
            const rSquared = maxima[slot * TILE_NULLS + lane];
            if (rSquared > 0) own[first + lane] = Math.max(own[first + lane], tail(rSquared));
          }
        }
      }
      return scopes.map((runs) => {
        const largest = new Float32Array(draws);
        for (let run = 0; run < runs.length; run += 2) {
          for (let segment = segmentOf[runs[run]]; segment < segmentOf[runs[run + 1]]; segment++) {
            raiseTo(largest, strongest[segment]);
          }
        }
        return largest;
      });
    };
  },
};

export const nullFitTask: Task<null, Float32Array[], ScopeNull[]> = {
  name: 'null-fits',
  unitBuffers: (maxima) => maxima.map(({ buffer }) => buffer),
  open: () => (maxima) => maxima.map(fitNull),
};
