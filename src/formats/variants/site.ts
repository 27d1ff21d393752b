// A place in a file of genotypes, and the variants and names that come of it.
import { copyOf } from '../text/copy';

const LONGEST_ALLELE = 20;

/** Stands for the effect allele where the values are copy numbers, which have no other allele. */
export const COPY_NUMBER = 'CN';

export interface Site {
  /** '.' or empty where the file gives none. */
  id: string;
  /** Empty where there is no position. */
  chromosome: string;
  start: number;
  end: number;
  other: string;
  counted: string;
  centimorgans?: number;
}

export function shortAllele(allele: string): string {
  return allele.length > LONGEST_ALLELE
    ? `${allele.slice(0, LONGEST_ALLELE / 2)}+${allele.length - LONGEST_ALLELE / 2}`
    : allele;
}

/** VCF and PLINK 2 write '.' for an unknown allele, and PLINK 1 writes '0'. */
export function knownAllele(allele: string): string {
  return allele === '.' || allele === '0' ? '' : copyOf(shortAllele(allele));
}

/** `*` stands for a deletion that has its own record, and the others for any allele not listed. */
export function isRealAllele(allele: string): boolean {
  return allele !== '*' && allele !== '<*>' && allele !== '<NON_REF>';
}

/** A site's variant for each real one of its other alleles. `index` is that allele's place among them. */
export function variantsAt(site: Omit<Site, 'counted'>, alternatives: string[]): { site: Site; index: number }[] {
  const isSplit = alternatives.filter(isRealAllele).length > 1 && site.id !== '.' && site.id !== '';
  const variants: { site: Site; index: number }[] = [];
  alternatives.forEach((allele, index) => {
    const id = isSplit ? `${site.id}:${shortAllele(allele)}` : site.id;
    if (isRealAllele(allele)) variants.push({ site: { ...site, id, counted: allele }, index });
  });
  return variants;
}

export function idOf({ id, chromosome, start, other, counted: allele }: Site): string {
  return id !== '.' && id !== '' ? id : `${chromosome}:${start}:${shortAllele(other)}:${shortAllele(allele)}`;
}
