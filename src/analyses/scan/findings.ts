// What a scan's headline counts, for the command, the screen and the report alike.
import { remembered } from '../../base/remembered';
import { listOf, counted, thousands } from '../../base/words';
import { chooseLoci } from '../../engine/egenes/loci';
import { FAMILIES, familyLogPs, familyOf, type Family } from '../../engine/egenes/thresholds';
import { isBesideMean } from '../../engine/variance/variance-egenes';
import { pick } from '../../numerics/arrays/indices';
import { byName } from '../../numerics/matrices/columns';
import type { Catalog } from '../../study/genome/catalog';
import type { ScanResult } from './run';

export interface Counted {
  /** Rows of the loci. */
  loci: Int32Array;
  genes: number;
  /** How many genes have a locus in each family. */
  families: Record<Family, number>;
  /** The significant variance loci that are beside a locus for the mean, and so are not among `loci`. */
  besideMean: Int32Array;
}

/** A shuffled control is held to the thresholds of the `real` run. */
export const countedLoci = remembered(
  (result: ScanResult, catalog: Catalog, fdr: number, real?: ScanResult): Counted => {
    const { loci, eGenes, meanLeads } = result;
    const { supported, genes, families } = chooseLoci(result, fdr, real);
    if (!meanLeads || !eGenes) {
      const byFamily = byName(FAMILIES, (family) => families[family].genes);
      return { loci: supported, genes, families: byFamily, besideMean: new Int32Array(0) };
    }
    const isBeside = (row: number): boolean => isBesideMean(catalog, meanLeads, loci.gene[row], loci.variant[row]);
    const own = supported.filter((row) => !isBeside(row));
    const genesIn = (rows: Int32Array): number => new Set(pick(loci.gene, rows)).size;
    return {
      loci: own,
      genes: genesIn(own),
      families: byName(FAMILIES, (family) =>
        genesIn(own.filter((row) => familyOf(eGenes, loci.gene[row], loci.isCis[row]) === family)),
      ),
      besideMean: supported.filter(isBeside),
    };
  },
);

/** How many genes have a locus in each family, such as "310 in cis and 12 in trans". Empty where the study has only one. */
export function familiesText({ unit }: Catalog, { eGenes }: ScanResult, { families }: Counted): string {
  const names = {
    cis: unit === 'cM' ? 'on the gene’s own chromosome' : 'in cis',
    trans: 'in trans',
    unplaced: 'with no position',
  };
  const tested = FAMILIES.filter((family) => eGenes && familyLogPs(eGenes)[family].some((logP) => logP >= 0));
  const counts = tested.map((family) => `${thousands(families[family])} ${names[family]}`);
  return tested.length > 1 ? listOf(counts) : '';
}

/** What this kind of scan finds, with its article. */
export function eqtlText({ interact, model }: Pick<ScanResult, 'interact' | 'model'>): string {
  if (model === 'variance') return 'a variance eQTL';
  return interact ? `an eQTL that depends on ${interact}` : 'an eQTL';
}

export function besideMeanText({ loci }: ScanResult, { besideMean }: Counted): string {
  const genes = new Set(pick(loci.gene, besideMean)).size;
  return genes === 0
    ? ''
    : `The variance of ${counted(genes, 'gene')} also differs on the chromosome of a locus for ${genes === 1 ? 'its' : 'their'} mean. The scale or an untyped variant may explain that, so those loci are counted apart.`;
}
