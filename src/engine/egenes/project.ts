// Runs a whole program on the vectors of many probes, sixteen at a time.
import { extendBasis, projectOut, type Basis } from '../../numerics/basis';
import { ROW_BYTES, TILE_GENES } from '../../numerics/layouts/scan';
import { dot, scale } from '../../numerics/vectors';
import type { Workspace } from '../../numerics/workspace';
import type { Rotation } from '../mixed/rotation';
import type { WholeProgram } from './program';

export interface Vectors {
  /** The gene, and then the directions that it is tested given. */
  vectors: Float64Array[];
  /** Under a mixed model: the gene's heritability, and its length before it was scaled to 1. */
  level?: number;
  length?: number;
}

/** The same under a mixed model, where the vectors are orthonormal once whitened. Undefined if nothing of the gene is left. */
export function underMixedModel(rotation: Rotation, gene: Float64Array, given: Basis): Required<Vectors> | undefined {
  const z = rotation.rotate(gene);
  const level = rotation.levelOf(z);
  const directions: Basis = [];
  for (const direction of given) extendBasis(directions, rotation.whiten(rotation.rotate(direction), level));
  const y = rotation.whiten(z, level);
  projectOut(directions, y);
  const length = Math.sqrt(dot(y, y));
  if (!(length > 1e-8 * Math.sqrt(dot(gene, gene)))) return undefined;
  scale(y, 1 / length);
  return { vectors: [y, ...directions].map((vector) => rotation.asWeights(vector, level)), level, length };
}

/** `visit` hears where in `products` each of an item's vectors has its products with the program's terms. */
export function project<Item extends Vectors>(
  items: Item[],
  { bytes, mostTerms, firstTerm }: WholeProgram,
  workspace: Workspace,
  visit: (item: Item, products: Float64Array, lanes: number[]) => void,
): void {
  if (items.length === 0) return;
  const [samples, variants] = [items[0].vectors[0].length, firstTerm.length - 1];
  // An odd length, so that the lanes do not compete for the same lines of the cache.
  const laneLength = firstTerm[variants] | 9;
  const tileCount = Math.ceil(Math.max(...items.map(({ vectors }) => vectors.length)) / TILE_GENES);
  const { tiles, program, scratch, products } = workspace.arrange({
    tiles: [Float64Array, tileCount * TILE_GENES * samples],
    program: [Uint8Array, bytes.length],
    scratch: [Uint8Array, workspace.kernels.projectScratchBytes(mostTerms)],
    products: [Float64Array, tileCount * TILE_GENES * laneLength],
  });
  program.set(bytes);
  // Items fill a tile's lanes. One with many vectors takes several tiles.
  for (let next = 0; next < items.length;) {
    const loaded: { item: Item; lanes: number[] }[] = [];
    let used = 0;
    for (; next < items.length && used + items[next].vectors.length <= tileCount * TILE_GENES; next++) {
      const lanes = items[next].vectors.map((vector) => {
        const [tile, lane] = [Math.floor(used / TILE_GENES), used++ % TILE_GENES];
        for (let i = 0, at = tile * TILE_GENES * samples + lane; i < samples; i++, at += TILE_GENES) {
          tiles[at] = vector[i];
        }
        return (tile * TILE_GENES + lane) * laneLength;
      });
      loaded.push({ item: items[next], lanes });
    }
    for (let tile = 0; tile * TILE_GENES < used; tile++) {
      workspace.kernels.projectTile(
        tiles.byteOffset + tile * ROW_BYTES * samples,
        program.byteOffset,
        variants,
        scratch.byteOffset,
        products.byteOffset + tile * ROW_BYTES * laneLength,
        8 * laneLength,
      );
    }
    for (const { item, lanes } of loaded) visit(item, products, lanes);
  }
}
