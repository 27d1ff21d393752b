// The registry of analyses: a line for each, under its own name. Threads load this, so none of it may import React.
export { coloc } from './coloc/definition';
export { compare } from './compare/definition';
export { contexts } from './contexts/definition';
export { enrich } from './enrich/definition';
export { epistasis } from './epistasis/definition';
export { hotspots } from './hotspots/definition';
export { lasso } from './lasso/definition';
export { mediate } from './mediate/definition';
export { mrmr } from './mrmr/definition';
export { scan } from './scan/definition';
export { sets } from './sets/definition';
export { traits } from './traits/definition';
