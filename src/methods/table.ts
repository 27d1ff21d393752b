import { indices } from '../numerics/indices';
import { type Catalog, geneName, locationOf } from '../study/catalog';

interface Heading {
  /** In files. Scripts depend on it. */
  name: string;
  /** On screen. A column without one appears only in files. */
  title?: string;
  help?: string;
}

/** A `probability` is given as −log10 of itself. NaN and the empty string are missing. */
export type Column = Heading &
  (
    | { kind: 'text'; value(row: number): string; /** On screen, if it differs. */ label?(row: number): string }
    | { kind: 'number' | 'count' | 'probability'; value(row: number): number }
    | { kind: 'flag'; value(row: number): boolean }
  );

/** One definition serves the command's files, the explorer's tables and their exports. */
export interface Table {
  name: string;
  columns: Column[];
  /** What to pass to each column's `value`, in order. */
  rows: Int32Array;
}

type Lookup = ArrayLike<number>;

export function geneColumn(catalog: Catalog, gene: Lookup): Column {
  return {
    name: 'gene',
    title: 'Gene',
    kind: 'text',
    value: (row) => catalog.genes.ids[gene[row]],
    label: (row) => geneName(catalog, gene[row]),
  };
}

export function symbolColumn({ genes }: Catalog, gene: Lookup): Column {
  return { name: 'symbol', kind: 'text', value: (row) => genes.symbols[gene[row]] };
}

export function variantColumn({ variants }: Catalog, variant: Lookup, name = 'variant', title = 'Variant'): Column {
  return { name, title, kind: 'text', value: (row) => variants.ids[variant[row]] };
}

export function alleleColumn({ variants }: Catalog, variant: Lookup, name = 'effect_allele'): Column {
  return { name, kind: 'text', value: (row) => variants.alleles[variant[row]] };
}

export function locationColumn(
  catalog: Catalog,
  variant: Lookup,
  gene: Lookup,
  name = 'location',
): Column & { kind: 'text' } {
  return {
    name,
    title: 'Location',
    help: 'cis: near the gene. trans: far from it. ambiguous: a position is missing, or several disagree.',
    kind: 'text',
    value: (row) => locationOf(catalog, variant[row], gene[row]),
  };
}

export function numberColumn(kind: 'number' | 'count' | 'probability', values: Lookup, heading: Heading): Column {
  return { ...heading, kind, value: (row) => values[row] };
}

/** A small table, from a list of records. */
export function listTable<Item>(
  name: string,
  items: Item[],
  columns: [Heading & Pick<Column, 'kind'>, (item: Item) => string | number | boolean][],
): Table {
  return {
    name,
    rows: indices(items.length),
    columns: columns.map(([heading, of]) => ({ ...heading, value: (row: number) => of(items[row]) }) as Column),
  };
}
