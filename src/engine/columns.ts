// The columns that name variants and genes, for any table.
import type { Column } from '../base/table';
import { geneName, locationOf, type Catalog } from '../study/genome/catalog';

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
