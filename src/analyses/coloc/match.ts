// Gives each of a study's variants its row of a GWAS, with the effect turned to the study's counted allele.
import { remembered } from '../../base/remembered';
import { counted, thousands } from '../../base/words';
import type { Gwas } from '../../formats/references/references';
import { addCounts } from '../../numerics/columns';
import { textAt } from '../../numerics/texts';
import { otherAlleleOf, firstLocus, type Catalog } from '../../study/genome/catalog';
import { indexOfId } from '../../study/genome/feature-ids';
import { LocusIndex } from '../../study/genome/locus-index';

const COMPLEMENTS: Partial<Record<string, string>> = { A: 'T', C: 'G', G: 'C', T: 'A' };

/** By variant. `se` is NaN for one with no row. */
export interface Matched {
  beta: Float64Array;
  se: Float64Array;
  /** 0 where the study does not name its allele, so that the effect's sign means nothing. */
  isOriented: Uint8Array;
  counts: Record<'matched' | 'turned' | 'otherStrand' | 'dropped', number>;
}

/** 1 if the GWAS counts the same allele, −1 if the other, and 0 if its alleles are not the study's. */
function signOf([own, against]: string[], [effect, other]: (string | undefined)[]): number {
  const agrees = (a: string | undefined, b: string | undefined): boolean => a === '' || b === '' || a === b;
  if (effect === own && agrees(other, against)) return 1;
  return (other === own || (other === '' && against !== '')) && agrees(effect, against) ? -1 : 0;
}

export const matchGwas = remembered((gwas: Gwas, catalog: Catalog): Matched => {
  const { variants } = catalog;
  const count = variants.ids.length;
  const index = new LocusIndex(variants);
  const startingAt = (chromosome: string, start: number): Int32Array =>
    index
      .near({ chromosome: catalog.chromosomes.indexOf(chromosome), start, end: start }, 0)
      .filter((variant) => firstLocus(variants, variant)?.start === start);
  const [beta, se] = [0, 1].map(() => new Float64Array(count).fill(NaN));
  const matched: Matched = {
    beta,
    se,
    isOriented: new Uint8Array(count),
    counts: { matched: 0, turned: 0, otherStrand: 0, dropped: 0 },
  };
  gwas.ids.forEach((id, row) => {
    const placed = gwas.chromosomes[row] ? startingAt(gwas.chromosomes[row], gwas.positions[row]) : [];
    const candidates = [indexOfId(variants, id), ...placed].filter((variant) => variant >= 0);
    if (candidates.length === 0) return;
    const theirs = [gwas.effectAlleles[row], gwas.otherAlleles[row]];
    // A/T and C/G read the same on both strands, so they match as they are written.
    const strands = [theirs, theirs.map((allele) => COMPLEMENTS[allele])];
    for (const [strand, alleles] of Number.isFinite(gwas.betas[row]) && gwas.errors[row] > 0 ? strands.entries() : []) {
      for (const variant of candidates.filter((own) => Number.isNaN(se[own]))) {
        const ours = [textAt(variants.alleles, variant), otherAlleleOf(variants, variant)].map((allele) =>
          allele.toUpperCase(),
        );
        const sign = ours[0] ? signOf(ours, alleles) : 1;
        if (sign === 0) continue;
        [beta[variant], se[variant], matched.isOriented[variant]] = [
          sign * gwas.betas[row],
          gwas.errors[row],
          Number(ours[0] !== ''),
        ];
        addCounts(matched.counts, { matched: 1, turned: Number(sign < 0), otherStrand: strand, dropped: 0 });
        return;
      }
    }
    matched.counts.dropped++;
  });
  return matched;
});

export function matchText(gwas: Gwas, { counts: { matched, turned, otherStrand, dropped } }: Matched): string {
  return `Of ${counted(gwas.rows, 'row')} in the GWAS, ${thousands(matched)} are of the study’s variants: ${thousands(turned)} were turned to its allele, and ${thousands(otherStrand)} read from the other strand. ${thousands(dropped)} more had other alleles, had no estimate or came twice, and were dropped.`;
}
