import { lasso } from '../methods/lasso/analysis';

export const METHODS = { lasso };

export type MethodName = keyof typeof METHODS;
export type ResultOf<Name extends MethodName> = Awaited<ReturnType<(typeof METHODS)[Name]['run']>>;

export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];
