import type { Catalog } from '../study/catalog';
import type { Study } from '../study/prepare';
import type { Settings, Values } from '../study/setting';
import type { Runner } from './runner';
import type { Table } from './table';

/** A method, as the command and the explorer both see it. */
export interface Analysis<S extends Settings, C extends Settings, Result> {
  /** The command's name. */
  name: string;
  description: string;
  /** Changing one of these takes a new run. */
  settings: S;
  /** These only choose among the findings of a finished run. */
  cutoffs: C;
  run(study: Study, values: Values<S> & Values<C>, run: Runner): Promise<Result>;
  tables(catalog: Catalog, result: Result, cutoffs: Values<C>): Table[];
  /** For run.json. */
  counts(catalog: Catalog, result: Result, cutoffs: Values<C>): Record<string, number>;
  /** The findings in a few plain sentences. */
  summary(catalog: Catalog, result: Result, cutoffs: Values<C>): string;
}
