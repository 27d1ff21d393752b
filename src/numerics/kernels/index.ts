// The hot loops, in AssemblyScript. They allocate nothing: the caller lays out the memory.
export { combineColumns, crossProducts, productsWith } from './vectors';
export { findByte, packPlainCalls } from './text';
export { surveyRow } from './survey';
export { setLassoDesign, setLassoResponse } from './lasso-problem';
export { fitLasso } from './lasso-fit';
export { lambdaGrid, validateFold } from './lasso-path';
export { adjust, loadLane, writeTerm } from './scan-terms';
export { scanTile } from './scan';
export { setStrata } from './information';
export { findRelevance, rankGenes, setGeneStates } from './mrmr';
export { countVotes } from './neighbours';

export function firstFreeByte(): usize {
  return __heap_base;
}
