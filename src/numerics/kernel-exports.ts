/** The byte offset of an array in the workspace. */
type Address = number;

/** What kernels/index.ts exports. Each function is explained where it is written. */
export interface Kernels {
  memory: WebAssembly.Memory;
  firstFreeByte(): number;

  crossProducts(x: Address, count: number, stride: number, factor: number, out: Address, outStride: number): void;

  setLassoDesign(x: Address, samples: number, stride: number, variants: number, gram: Address): void;
  setLassoResponse(y: Address, correlations: Address): number;
  fitLasso(
    lambda: number,
    allowedGap: number,
    keyHigh: number,
    keyLow: number,
    fit: number,
    weights: Address,
    scratch: Address,
  ): number;
  lambdaGrid(largest: number, ratio: number, count: number, out: Address): void;
  validateFold(
    inTraining: Address,
    lambdas: Address,
    count: number,
    errors: Address,
    capacity: number,
    scratch: Address,
  ): number;

  scanTile(
    tile: Address,
    program: Address,
    variants: number,
    masks: Address,
    census: Address,
    scratch: Address,
    hits: Address,
  ): number;
}
