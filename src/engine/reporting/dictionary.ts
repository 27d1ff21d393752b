// What each column of each table means, for the reader of a saved archive.
import { listTable, savedColumns, type Column, type Table } from '../../base/table';

/** For the columns that say nothing of themselves on screen. By name, or by table and name where that differs. */
const MEANINGS: Partial<Record<string, string>> = {
  gene: 'The gene’s ID, as in the expression file.',
  symbol: 'The gene’s symbol, where a file gives one.',
  variant: 'The variant’s ID.',
  lead: 'The ID of the lead variant, which is the strongest at its locus.',
  chr: 'The variant’s chromosome.',
  pos: 'The variant’s position: 1-based bases, or centimorgans where the study has only a genetic map.',
  start: 'Where the interval starts, in the unit of pos.',
  end: 'Where the interval ends, inclusive.',
  effect_allele: 'The allele whose copies are counted.',
  allele: 'The allele whose copies are counted.',
  location:
    'cis if the variant is near the gene or in LD with it, trans if not, and ambiguous if a position is missing.',
  beta: 'The change in transformed expression for each copy of the effect allele.',
  se: 'The standard error of beta.',
  effect_se: 'The standard error of effect.',
  statistic: 'The test statistic: t for a linear scan, LOD for a LOD scan, and otherwise F.',
  p: 'The p-value of this test.',
  q: 'The Benjamini–Hochberg q-value of this test.',
  gene_p: 'The gene-level p-value, which allows for all the variants that were tested for the gene.',
  cis_p: 'The gene-level p-value of the gene’s strongest cis locus.',
  trans_p: 'The gene-level p-value of the gene’s strongest trans locus.',
  threshold: 'The p-value that a trans test must reach to be significant for this gene.',
  cis_threshold: 'The p-value that a cis test must reach to be significant for this gene.',
};

const TYPES: Record<Column['kind'], string> = {
  text: 'text',
  number: 'number',
  count: 'number',
  probability: 'probability',
  flag: 'true or false',
};

const ENDS: Partial<Record<string, string>> = { a: 'first', b: 'second' };

export function meaningOf(table: Table, { name, help }: Column): string {
  const [, stem, end = ''] = /^(.*)_([ab])$/.exec(name) ?? [];
  const ofOneEnd = MEANINGS[stem] && `${MEANINGS[stem]} This is for the pair’s ${ENDS[end]} variant.`;
  return MEANINGS[`${table.name}.${name}`] ?? help ?? MEANINGS[name] ?? ofOneEnd ?? '';
}

/** Takes each table with the path of its file. */
export function dictionaryOf(files: [path: string, table: Table][]): Table {
  const entries = files.flatMap(([path, table]) =>
    savedColumns(table.columns).map((column) => ({ path, table, column })),
  );
  return listTable('data-dictionary', entries, [
    [{ name: 'file', kind: 'text' }, ({ path }) => path],
    [{ name: 'column', kind: 'text' }, ({ column }) => column.name],
    [{ name: 'type', kind: 'text' }, ({ column }) => TYPES[column.kind]],
    [{ name: 'meaning', kind: 'text' }, ({ table, column }) => meaningOf(table, column)],
  ]);
}
