// What an analysis knows of one gene, in shapes that the gene's page and the region plot can show for any analysis.
// Variants go by ID, since the runs may come from differently filtered studies.
import type { Columns } from '../numerics/columns';
import type { Catalog } from '../study/genome/catalog';
import type { PairKind } from './linkage';

export interface FoundPair {
  a: string;
  b: string;
  kind: PairKind | 'backup';
  genotypeR: number;
  logQ: number;
}

export interface FoundVariant {
  variant: string;
  logQ: number;
}

/** Supported findings only, the strongest first. */
export interface GeneFindings {
  variants?: FoundVariant[];
  pairs?: FoundPair[];
  /** Each set's members, the likeliest first. */
  sets?: { variant: string; pip: number }[][];
}

export interface GeneSection<Of> {
  label: string;
  /** The tab of the analysis's screen that lists these. */
  tab?: string;
  find(outcome: Of, gene: number): GeneFindings;
}

/** The gene's pairs among `rows`. */
export function foundPairs(
  { variants: { ids } }: Catalog,
  table: Columns<'gene' | 'a' | 'b' | 'genotypeR' | 'logQ'>,
  rows: Int32Array,
  gene: number,
  kindAt: (row: number) => FoundPair['kind'],
): FoundPair[] {
  return Array.from(
    rows.filter((row) => table.gene[row] === gene),
    (row) => ({
      a: ids[table.a[row]],
      b: ids[table.b[row]],
      kind: kindAt(row),
      genotypeR: table.genotypeR[row],
      logQ: table.logQ[row],
    }),
  );
}

/** The gene's variants among `rows`. */
export function foundVariants(
  { variants: { ids } }: Catalog,
  table: Columns<'gene' | 'variant' | 'logQ'>,
  rows: Int32Array,
  gene: number,
): FoundVariant[] {
  return Array.from(
    rows.filter((row) => table.gene[row] === gene),
    (row) => ({ variant: ids[table.variant[row]], logQ: table.logQ[row] }),
  ).sort((a, b) => b.logQ - a.logQ);
}
