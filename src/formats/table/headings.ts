/** The usual names of the columns that describe a variant or gene. */
export const HEADINGS = {
  id: /^#?(id|name|marker|snp|variant|gene|probe|probe_?set|phenotype|feature|cn[pv]|rs|transcript|ensembl_gene|gene stable)[_. ]?(id)?$/i,
  chromosome: /^#?((gene|snp|variant)[_. ]?)?(chr|chrom|chromosome|seqnames?|contig)([_. ]?name|\/scaffold name)?$/i,
  start:
    /^((gene|snp|variant|chrom|tx)[_. ]?)?(start|begin|left|pos|position|bp|tss|location)([_. ]?(pos|position))?([_. ]*\(?(bp|mbp?|kb|cm)\)?)?$|^(cm|mb)$/i,
  end: /^((gene|snp|variant|chrom|tx)[_. ]?)?(end|stop|right)([_. ]?(pos|position))?([_. ]*\(?(bp|mbp?|kb|cm)\)?)?$/i,
  symbol: /^((gene|hgnc|mgi|pr_gene)[_. ]?)?symbol$|^(external_)?gene[_. ]?name$/i,
  other:
    /^(strand|length|width|gc|description|entrez([_. ]?(gene)?_?id)?|gene[_. ]?(type|biotype|length)|ref|alt|alleles?|maf)$/i,
};

/** Beside the column of IDs, this gives each row's group. */
export const GROUP_HEADING = /^(gene|group|cluster|ensembl_gene)([_. ]?id)?$|^gid$/i;

export const STRAND_HEADING = /^(gene[_. ]?)?strand$/i;

/** A column of the samples' names or numbers. */
export const SAMPLE_HEADING =
  /^#?(sample|individual|ind|subject|patient|donor|mouse|animal|plant|line|strain)s?[_. ]?(id|name|no\.?|num|number)?$|^#?i?id$/i;

/** A name with its numbers made alike, so that S01 and S42 compare equal. */
export function shapeOf(name = ''): string {
  return name.replace(/\d+/g, '0');
}
