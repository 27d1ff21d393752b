// How the alleles of a GWAS's row fit those of a study's variant.

/** The effect allele and the other one, in capitals. Either is empty where it is not known. */
export type Alleles = [effect: string, other: string];

export interface Fit {
  /** 1 if both have the same effect allele, and −1 if the one's is the other's other allele. */
  sign: number;
  /** `unchecked` where the study names no alleles, and `indelCodes` where one side has I and D for the other's sequences. */
  by: 'sameStrand' | 'indelCodes' | 'otherStrand' | 'unchecked';
}

const COMPLEMENTS: Partial<Record<string, string>> = { A: 'T', C: 'G', G: 'C', T: 'A' };
const INDEL_CODE = /^[ID-]$/;

function reverseComplement(allele: string): string {
  if (allele.length === 1) return COMPLEMENTS[allele] ?? '?';
  return Array.from(allele, (base) => COMPLEMENTS[base] ?? '?')
    .reverse()
    .join('');
}

/** A/T and C/G read the same on both strands. */
export function isPalindromic([effect, other]: Alleles): boolean {
  return COMPLEMENTS[effect] === other;
}

export function isIndel([effect, other]: Alleles): boolean {
  return effect !== '' && other !== '' && effect.length !== other.length;
}

/** An indel's alleles as I for the longer and D for the shorter. R, for the reference, is whichever the other is not. */
function asIndelCodes([effect, other]: Alleles): Alleles | undefined {
  if (effect === 'I' || other === '-' || (other === 'D' && effect === 'R')) return ['I', 'D'];
  if (other === 'I' || effect === '-' || (effect === 'D' && (other === 'R' || other === ''))) return ['D', 'I'];
  if (!isIndel([effect, other])) return undefined;
  return effect.length > other.length ? ['I', 'D'] : ['D', 'I'];
}

/** 1, −1, or 0 if they are not the same alleles. */
function signOf([effect, other]: Alleles, [theirEffect, theirOther]: Alleles): number {
  const agrees = (a: string, b: string): boolean => a === '' || b === '' || a === b;
  if (theirEffect === effect && agrees(theirOther, other)) return 1;
  if (theirOther === effect) return agrees(theirEffect, other) ? -1 : 0;
  return theirOther === '' && other !== '' && theirEffect === other ? -1 : 0;
}

/** Undefined if the row is of other alleles. */
export function fitOf(ofStudy: Alleles, ofRow: Alleles): Fit | undefined {
  if (ofStudy[0] === '') return { sign: 1, by: 'unchecked' };
  const asWritten = signOf(ofStudy, ofRow);
  if (asWritten !== 0) return { sign: asWritten, by: 'sameStrand' };
  // Some VCFs, such as FastQTL's example, have these words in place of their bases.
  if (ofStudy[0] === 'ALT' && ofStudy[1] === 'REF') return { sign: 1, by: 'unchecked' };
  if ([...ofStudy, ...ofRow].some((allele) => INDEL_CODE.test(allele))) {
    const [ours, theirs] = [asIndelCodes(ofStudy), asIndelCodes(ofRow)];
    return ours && theirs && { sign: signOf(ours, theirs), by: 'indelCodes' };
  }
  // With one allele on each side, the other strand cannot be told from the other allele.
  if (ofStudy[1] === '' && ofRow[1] === '') return undefined;
  const sign = signOf(ofStudy, [reverseComplement(ofRow[0]), reverseComplement(ofRow[1])]);
  return sign === 0 ? undefined : { sign, by: 'otherStrand' };
}
