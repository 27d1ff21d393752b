import type { Catalog } from '../study/genome/catalog';
import type { Study } from '../study/load/prepare';
import type { References } from '../formats/references/references';
import type { Settings, Values } from '../base/setting';
import type { Scope } from '../study/settings';
import type { Runner } from './runner';
import type { Table } from '../base/table';

/** A method, as the command, the explorer and the library all see it. */
export interface Analysis<
  S extends Settings = Settings,
  C extends Settings = Settings,
  Result = unknown,
  Piece = unknown,
> {
  /** The command's name. */
  name: string;
  description: string;
  /** Changing one of these takes a new run. */
  settings: S;
  /** These only choose among the findings of a finished run. */
  cutoffs: C;
  /** What is known from elsewhere, that its findings are held against. */
  reference?: keyof References;
  /** Throws if the findings could not be held against the references, before any work is done. */
  check?(catalog: Catalog, cutoffs: Values<C>, references: References): void;
  shardsBy: 'genes' | 'variants';
  scopeOf(catalog: Catalog, settings: Values<S>): Scope;
  /** Does the whole study, or its `share`. */
  work(study: Study, values: Values<S> & Values<C>, run: Runner): Promise<Piece>;
  /** Joins the pieces of all the shares, in order, and does what needs them all, such as q. */
  finish(catalog: Catalog, pieces: Piece[], values: Values<S> & Values<C>): Result;
  /** Every column of a result that holds variants' numbers. */
  variantColumns(result: Result): Float64Array[];
  /** Every table that it may write. */
  tableNames: string[];
  tables(catalog: Catalog, result: Result, cutoffs: Values<C>, references: References): Table[];
  /** For run.json. */
  counts(catalog: Catalog, result: Result, cutoffs: Values<C>, references: References): Record<string, number>;
  /** The findings in a few plain sentences. */
  summary(catalog: Catalog, result: Result, cutoffs: Values<C>, references: References): string;
}

export async function runWhole<S extends Settings, C extends Settings, Result, Piece>(
  analysis: Analysis<S, C, Result, Piece>,
  study: Study,
  values: Values<S> & Values<C>,
  run: Runner,
): Promise<Result> {
  return analysis.finish(study.catalog, [await analysis.work(study, values, run)], values);
}
