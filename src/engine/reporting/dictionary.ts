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
  supported: 'Whether the finding is significant at the false discovery rate.',
  n: 'The samples that have a call.',
  r2: 'The share of the gene’s transformed variance that the lead adds to its other loci.',
  hotspot: 'The hotspot’s number, from the largest.',
  'hotspots.candidates': 'Its first three candidate regulators.',
  'regulators.rank': 'The gene’s rank among the hotspot’s candidate regulators.',
  rank: 'The gene’s place in the variant’s mRMR ranking.',
  'variants.accuracy': 'The best leave-one-out accuracy with which the ranked genes predict the genotype.',
  interaction:
    'The coefficient of the product of the two genotypes, on the measured scale. It is negative for redundancy.',
  p_before_log: 'The p-value of the interaction before expression was logged. NA if it was not logged.',
  genotype_r: 'The correlation between the two variants’ genotypes.',
  nonzero: 'The share of the Lasso fits in which the variant has a weight.',
  'genes.variants': 'The number of variants that the gene was fitted to.',
  group: 'The group’s number within its gene.',
  'phenotype-groups.group': 'The group’s name. A phenotype with no group is one by itself, under its own ID.',
  'groups.size': 'The number of variants in the group.',
  place: 'Where the locus is.',
  backups: 'The number of these genes for which the two loci are redundant.',
  names: 'The genes on which the two loci interact.',
  set: 'The credible set’s number within its gene.',
  ties: 'The variants that are identical to its weakest member, and were left out only because the set was full.',
  log10_bf: 'The log10 of the Bayes factor for the set’s effect.',
  'coloc.set': 'The credible set’s number within its gene, or NA for the gene’s whole window.',
  'coloc.supported': 'Whether this row makes the gene colocalised: it is a credible set whose H4 reaches the cutoff.',
  suggestive: 'Whether only the whole window reaches the H4 cutoff, and none of the gene’s credible sets.',
  window_variants: 'The number of the study’s variants in the window, whether or not the GWAS has them.',
  method: 'mRMR, or one of the three scans.',
  found: 'The number of pairs of a variant and a gene that the method found.',
  confirmed_share: 'The share of them that at least two other methods found too.',
  precision: 'The share of the method’s findings that are in the truth table.',
  recall: 'The share of the truth table that the method found.',
  true: 'Whether the pair is in the truth table.',
  mrmr: 'Whether mRMR found the pair.',
  lod: 'Whether the pair has LOD ≥ 3.',
  linear: 'Whether the pair is significant in the linear scan.',
  anova: 'Whether the pair is significant in the ANOVA scan.',
  nearby_gene: 'The gene nearest to the variant.',
  'enrichment.set': 'The gene set, or the gene whose partners were looked for.',
  variant_genes: 'The number of genes that mRMR chose for the variant.',
  'enrichment.genes': 'The variant’s genes that are in the set.',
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
