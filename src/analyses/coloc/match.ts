// Gives each of a study's variants its row of a GWAS, with the effect turned to the study's effect allele.
import { remembered } from '../../base/remembered';
import type { Gwas } from '../../formats/references/references';
import { textAt } from '../../numerics/arrays/texts';
import { otherAlleleOf, firstLocus, type Catalog } from '../../study/genome/catalog';
import { indexOfId } from '../../study/genome/feature-ids';
import { LocusIndex } from '../../study/genome/locus-index';
import { fitOf, isIndel, isPalindromic, type Alleles, type Fit } from './alleles';

/** A file follows one convention, for its strand or for its effect allele, if at most this share of its SNPs depart from it. */
const MOST_EXCEPTIONS = 0.01;
/** How many SNPs are needed to show which allele a file reports, and how many are enough. */
const SNPS_TO_SHOW_ORDER = { fewest: 20, enough: 20_000 };
/** The better fit comes first. */
const FITS: Fit['by'][] = ['sameStrand', 'indelCodes', 'otherStrand', 'unchecked'];

/** By variant. `se` is NaN for one with no row. */
export interface Matched {
  beta: Float64Array;
  se: Float64Array;
  /** The GWAS's row, where it has one. */
  rows: Int32Array;
  /** 0 where the effect's sign means nothing: the study does not name its allele, or the strand is not known. */
  isOriented: Uint8Array;
  /** `unknownStrand` counts the A/T and C/G variants that give no direction. */
  counts: Record<'matched' | 'turned' | 'otherStrand' | 'dropped' | 'unknownStrand', number>;
  /** How many variants had a second row that fitted as well, with another estimate. */
  contested: number;
  /** How many were matched without their alleles, since the study does not give them. */
  unchecked: number;
}

/** A variant that a row could be of. */
interface Pairing extends Fit {
  variant: number;
  hasId: boolean;
  kind: 'indel' | 'palindromic' | 'plain';
  /** 1 if the study's effect allele is the row's ALT, or its effect allele where the file names no ALT. Otherwise −1. */
  order: number;
}

/** A row's pairings, or undefined if the study has no variant with its ID or at its place. */
type PairingsOf = (row: number) => Pairing[] | undefined;

function flags(length: number, set: number[] = []): Uint8Array {
  const isSet = new Uint8Array(length);
  for (const at of set) isSet[at] = 1;
  return isSet;
}

function pairer(gwas: Gwas, { variants, chromosomes }: Catalog): PairingsOf {
  const index = new LocusIndex(variants);
  const isOfRef = flags(gwas.ids.length, gwas.rowsOfRef);
  const startingAt = (chromosome: string, start: number): Int32Array =>
    index
      .near({ chromosome: chromosomes.indexOf(chromosome), start, end: start }, 0)
      .filter((variant) => firstLocus(variants, variant)?.start === start);
  return (row) => {
    const named = indexOfId(variants, gwas.ids[row]);
    const candidates = gwas.chromosomes[row] ? [...startingAt(gwas.chromosomes[row], gwas.positions[row])] : [];
    if (named >= 0 && !candidates.includes(named)) candidates.push(named);
    if (candidates.length === 0) return undefined;
    const pairings: Pairing[] = [];
    const ofRow: Alleles = [gwas.effectAlleles[row], gwas.otherAlleles[row]];
    for (const variant of Number.isFinite(gwas.betas[row]) && gwas.errors[row] > 0 ? candidates : []) {
      const ofStudy: Alleles = [
        textAt(variants.alleles, variant).toUpperCase(),
        otherAlleleOf(variants, variant).toUpperCase(),
      ];
      const fit = fitOf(ofStudy, ofRow);
      if (!fit) continue;
      const known = ofStudy[1] ? ofStudy : ofRow;
      const kind =
        fit.by === 'unchecked' ? 'plain' : isIndel(known) ? 'indel' : isPalindromic(known) ? 'palindromic' : 'plain';
      const order = isOfRef[row] ? -fit.sign : fit.sign;
      pairings.push({ sign: fit.sign, by: fit.by, variant, hasId: variant === named, kind, order });
    }
    return pairings;
  };
}

/** Whether its alleles show both its strand and which of them the effect is of. */
function isUnambiguous({ kind, by }: Pairing): boolean {
  return kind === 'plain' && (by === 'sameStrand' || by === 'otherStrand');
}

/** 1 if nearly all of `total` agree, −1 if nearly none does, and 0 if they are mixed or there are none. */
function consensus(agreeing: number, total: number): number {
  const share = agreeing / total;
  return share >= 1 - MOST_EXCEPTIONS ? 1 : share <= MOST_EXCEPTIONS ? -1 : 0;
}

/** The `order` of nearly all the SNPs, or 0 if they have no common one. */
function usualOrder(rows: number, pairingsOf: PairingsOf): number {
  let [snps, inOrder] = [0, 0];
  for (let row = 0; row < rows && snps < SNPS_TO_SHOW_ORDER.enough; row++) {
    const snp = pairingsOf(row)?.find(isUnambiguous);
    if (snp) [snps, inOrder] = [snps + 1, inOrder + Number(snp.order > 0)];
  }
  return snps >= SNPS_TO_SHOW_ORDER.fewest ? consensus(inOrder, snps) : 0;
}

/** Lower is better: by the fit of the alleles, then by the ID, and then by the order in which the alleles are written. */
function rankOf({ by, hasId, kind, order }: Pairing, usual: number): number {
  // A>AT and AT>A are two variants with one pair of alleles. An indel against the usual order is the other of the two.
  if (kind === 'indel' && !hasId && order === -usual) return Infinity;
  return 4 * FITS.indexOf(by) + 2 * Number(!hasId) + Number(order !== (usual || 1));
}

export const matchGwas = remembered((gwas: Gwas, catalog: Catalog): Matched => {
  const count = catalog.variants.ids.length;
  const pairingsOf = pairer(gwas, catalog);
  const usual = usualOrder(gwas.ids.length, pairingsOf);
  const isUnharmonised = flags(gwas.ids.length, gwas.unharmonisedRows);
  const [beta, se] = [0, 1].map(() => new Float64Array(count).fill(NaN));
  const [ranks, isOriented, isContested, canVote, isUnchecked] = [0, 1, 2, 3, 4].map(() => new Uint8Array(count));
  const [signs, rows] = [new Int8Array(count), new Int32Array(count).fill(-1)];
  /** 1 or −1 for the strand that a variant's alleles show, and 0 for one that must follow the others. */
  const strands = new Int8Array(count);
  const votes = { same: 0, all: 0 };
  let rowsOfStudy = 0;

  for (let row = 0; row < gwas.ids.length; row++) {
    const pairings = pairingsOf(row);
    if (pairings) rowsOfStudy++;
    const best = pairings?.sort((a, b) => rankOf(a, usual) - rankOf(b, usual))[0];
    const rank = best ? rankOf(best, usual) : Infinity;
    if (!best || rank === Infinity) continue;
    const { variant, sign, by, kind } = best;
    if (signs[variant] !== 0 && rank > ranks[variant]) continue;
    if (signs[variant] !== 0 && rank === ranks[variant]) {
      // Of two rows that fit equally, the more precise is taken.
      isContested[variant] ||= Number(beta[variant] !== sign * gwas.betas[row]);
      if (gwas.errors[row] >= se[variant]) continue;
    }
    ranks[variant] = rank;
    signs[variant] = sign;
    rows[variant] = row;
    isUnchecked[variant] = Number(by === 'unchecked');
    beta[variant] = sign * gwas.betas[row];
    se[variant] = gwas.errors[row];
    strands[variant] = kind === 'palindromic' ? 0 : by === 'otherStrand' ? -1 : 1;
    isOriented[variant] = Number(by !== 'unchecked' && !(kind === 'palindromic' && isUnharmonised[row]));
    canVote[variant] = Number(isUnambiguous(best) && !isUnharmonised[row]);
  }

  canVote.forEach((does, variant) => {
    votes.all += does;
    votes.same += does * Number(strands[variant] > 0);
  });
  const strand = consensus(votes.same, votes.all);
  const counts = { matched: 0, turned: 0, otherStrand: 0, dropped: 0, unknownStrand: 0 };
  signs.forEach((sign, variant) => {
    if (sign === 0) return;
    // An A/T or C/G variant fits both strands as it is written. On the other strand its two alleles change places.
    const follows = strands[variant] === 0;
    const ownStrand = follows ? strand * isOriented[variant] : strands[variant];
    const turn = follows && ownStrand < 0 ? -1 : 1;
    beta[variant] *= turn;
    if (ownStrand === 0) isOriented[variant] = 0;
    counts.matched++;
    counts.turned += Number(sign * turn < 0);
    counts.otherStrand += Number(ownStrand < 0);
    counts.unknownStrand += Number(ownStrand === 0);
  });
  counts.dropped = rowsOfStudy - counts.matched;
  const [contested, unchecked] = [isContested, isUnchecked].map((flagged) =>
    flagged.reduce((total, is) => total + is, 0),
  );
  return { beta, se, rows, isOriented, counts, contested, unchecked };
});
