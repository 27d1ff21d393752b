// The hot loops, in AssemblyScript. They allocate nothing: the caller lays out the memory.
export { crossProducts } from './vectors';
export { setLassoDesign, setLassoResponse } from './lasso-problem';
export { fitLasso } from './lasso-fit';
export { lambdaGrid, validateFold } from './lasso-path';
export { scanTile } from './scan';

export function firstFreeByte(): usize {
  return __heap_base;
}
