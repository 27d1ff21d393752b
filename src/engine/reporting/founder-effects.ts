// The founders' effects at each locus of a multi-parent population, as a result holds them and as a table.
import { group } from 'd3';
import * as v from 'valibot';
import { remembered } from '../../base/remembered';
import { listTable, type Column, type Table } from '../../base/table';
import { pick } from '../../numerics/arrays/indices';
import { columnsFromRows, type Columns } from '../../numerics/matrices/columns';
import { foundersIn, type Catalog } from '../../study/genome/catalog';
import type { FounderEffects } from '../association/founder-effects';
import { alleleColumn } from './columns';
import { columnsSchema } from './result-schema';

/** A row for each founder of each locus, in their order. `gene` may be a trait's number, and `size` tells a gene's models apart. */
export const FOUNDER_FIELDS = ['gene', 'size', 'variant', 'isCis', 'effect', 'se', 'isHigh'] as const;
export type FounderRows = Columns<(typeof FOUNDER_FIELDS)[number]>;
type LocusKey = Record<'gene' | 'size' | 'variant', number>;

/** @internal */
export const FOUNDER_ROWS_SCHEMA = v.optional(columnsSchema(FOUNDER_FIELDS));

export function founderRowsOf(loci: (LocusKey & { isCis?: number; founders?: FounderEffects })[]): FounderRows {
  const distinct = new Map(loci.map((locus) => [keyOf(locus), locus]));
  return columnsFromRows(
    FOUNDER_FIELDS,
    [...distinct.values()].flatMap(
      ({ gene, size, variant, isCis = 0, founders }) =>
        founders?.effects.map((effect, i) => ({
          gene,
          size,
          variant,
          isCis,
          effect,
          se: founders.errors[i],
          isHigh: Number(founders.isHigh[i]),
        })) ?? [],
    ),
  );
}

function keyOf({ gene, size, variant }: LocusKey): string {
  return `${gene} ${size} ${variant}`;
}

const rowsByLocus = remembered(({ gene, size, variant }: FounderRows) =>
  group(gene.keys(), (row) => keyOf({ gene: gene[row], size: size[row], variant: variant[row] })),
);

export function founderEffectsAt(table: FounderRows | undefined, locus: LocusKey): FounderEffects | undefined {
  const rows = table && rowsByLocus(table).get(keyOf(locus));
  return (
    rows && {
      effects: pick(table.effect, rows),
      errors: pick(table.se, rows),
      isHigh: pick(table.isHigh, rows).map(Boolean),
    }
  );
}

/** The founders that seem to carry the raising allele. */
export function highFoundersText(catalog: Catalog, effects: Pick<FounderEffects, 'isHigh'> | undefined): string {
  return (foundersIn(catalog) ?? []).filter((_, founder) => effects?.isHigh[founder]).join('+');
}

/** A locus's effect allele. Among founders, it is named by those that carry it. */
export function locusAlleleColumn(
  catalog: Catalog,
  variants: Float64Array,
  effectsAt: (row: number) => FounderEffects | undefined,
): Column {
  if (!foundersIn(catalog)) return alleleColumn(catalog, variants);
  return {
    name: 'effect_allele',
    title: 'Raised by',
    after: 'effect',
    help: 'The founders that seem to share the raising allele. The effect is for each copy of one of their haplotypes.',
    kind: 'text',
    value: (row) => highFoundersText(catalog, effectsAt(row)),
  };
}

/** `name` is the gene's ID, or the trait's name. */
export function founderEffectsTable(
  catalog: Catalog,
  loci: { name: string; number: number; founders?: FounderEffects }[],
): Table {
  const rows = loci.flatMap(({ founders, ...locus }) =>
    (foundersIn(catalog) ?? []).flatMap((founder, i) =>
      founders
        ? { ...locus, founder, effect: founders.effects[i], se: founders.errors[i], isHigh: founders.isHigh[i] }
        : [],
    ),
  );
  return listTable('founder-effects', rows, [
    [{ name: 'gene', help: 'The gene’s ID, or the trait’s name.', kind: 'text' }, ({ name }) => name],
    [{ name: 'locus', help: 'Its number in the table of loci.', kind: 'count' }, ({ number }) => number],
    [{ name: 'founder', help: 'The founder’s name, as in its file.', kind: 'text' }, ({ founder }) => founder],
    [
      {
        name: 'effect',
        help: 'Of two copies of the founder’s haplotype, about the founders’ mean, on the measured scale. NA for a founder that hardly anyone carries.',
        kind: 'number',
      },
      ({ effect }) => effect,
    ],
    [{ name: 'se', help: 'The standard error of the effect.', kind: 'number' }, ({ se }) => se],
    [
      {
        name: 'allele',
        help: 'high or low: the founder’s side in the split into two alleles that explains the most.',
        kind: 'text',
      },
      ({ effect, isHigh }) => (Number.isNaN(effect) ? '' : isHigh ? 'high' : 'low'),
    ],
  ]);
}
