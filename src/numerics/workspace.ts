import { Stock } from '../base/stock';
import { kernelBytes } from './kernels.generated';
import type { Kernels } from './kernel-exports';
import { VECTOR_MULTIPLE } from './layouts/vectors';

type ArrayType = { BYTES_PER_ELEMENT: number; new (buffer: ArrayBuffer, offset: number, length: number): unknown };
type Layout = Record<string, [type: ArrayType, length: number]>;

/** The arrays of a layout. A kernel takes one by its address, which is its `byteOffset`. */
export type Arrays<L extends Layout> = {
  [Name in keyof L]: L[Name][0] extends { prototype: infer Array } ? Array : never;
};

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;

let compiled: WebAssembly.Module | undefined;

/** An instance of the SIMD kernels, with a memory of its own. */
export class Workspace {
  readonly kernels: Kernels;

  constructor() {
    compiled ??= new WebAssembly.Module(kernelBytes);
    this.kernels = new WebAssembly.Instance(compiled).exports as unknown as Kernels;
  }

  /** Lays zeroed arrays over the memory. Arrays from an earlier call are void afterwards. */
  arrange<L extends Layout>(layout: L): Arrays<L> {
    const { memory } = this.kernels;
    const first = this.kernels.firstFreeByte();
    let end = first;
    const places = Object.entries(layout).map(([name, [type, length]]) => {
      const offset = Math.ceil(end / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
      end = offset + length * type.BYTES_PER_ELEMENT;
      return { name, type, length, offset };
    });
    new Uint8Array(memory.buffer).fill(0, first, end);
    if (end > memory.buffer.byteLength) memory.grow(Math.ceil((end - memory.buffer.byteLength) / PAGE_BYTES));
    return Object.fromEntries(
      places.map(({ name, type, length, offset }) => [name, new type(memory.buffer, offset, length)]),
    ) as Arrays<L>;
  }
}

/** A memory never shrinks, so one that has grown past this is let go. */
const MOST_BYTES_KEPT = 64e6;

/** For tasks to borrow. */
export const WORKSPACES = new Stock(
  () => new Workspace(),
  ({ kernels }) => kernels.memory.buffer.byteLength <= MOST_BYTES_KEPT,
);

export function withWorkspace<Value>(work: (workspace: Workspace) => Value): Value {
  const workspace = WORKSPACES.take();
  const value = work(workspace);
  WORKSPACES.giveBack(workspace);
  return value;
}

/** The length of a vector with the zeros that the kernels need after it. */
export function padded(length: number): number {
  return Math.ceil(length / VECTOR_MULTIPLE) * VECTOR_MULTIPLE;
}
