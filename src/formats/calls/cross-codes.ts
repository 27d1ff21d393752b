// Codes that mean the same for every marker, as in a cross of two strains.

export interface CrossCodes {
  /** By code. NaN for a missing call, or a dominant one, which leaves the genotype open. */
  copies: Map<string, number>;
  /** The strain that is counted, and the other. */
  counted: string;
  other: string;
}

const DOMINANT = /^NOT[ _]?\w+$|^[A-Z]{2}OR[A-Z]{2}$|^[A-Z][-_]$/;
const ALWAYS_MISSING = /^(-+|\?+|\*|00?|NC|UNK(NOWN)?|MISSING)$/;
/** These may also be a strain's letter. */
const OFTEN_MISSING = /^(N|NN|U|UU|X|XX)$/;
const HETEROZYGOUS = /^(H|HET|F1)$/;
/** A code that may mean missing, and covers more of the calls than this, may be a strain. */
const MOST_MISSING = 0.1;

/** One homozygote, the heterozygote, the other homozygote; and then any that are missing. */
export function codesListed(listed: string[]): CrossCodes {
  const copies = new Map(listed.map((code, i) => [code, i < 3 ? i : NaN]));
  return { copies, other: listed[0], counted: listed[2] ?? '' };
}

/** AA, AB and BB, in any two letters. */
function fromPairs(codes: string[]): CrossCodes | undefined {
  const pairs = codes.map((code) => code.replace(/[/|]/, ''));
  if (!pairs.every((pair) => /^[A-Z]{2}$/i.test(pair))) return undefined;
  const [other, counted = '', third] = [...new Set(pairs.join(''))].sort();
  const copies = new Map(
    codes.map((code, i) => [code, pairs[i].split('').filter((letter) => letter === counted).length]),
  );
  return third === undefined ? { copies, counted, other } : undefined;
}

/** A word for each homozygote, and H. R/qtl's C and D, "not A" and "not B", go only with A, H and B. */
function fromWords(codes: string[]): CrossCodes | undefined {
  const heterozygous = codes.filter((code) => HETEROZYGOUS.test(code));
  const isUsual = heterozygous.length > 0 && codes.includes('A') && codes.includes('B');
  const dominant: string[] = isUsual ? codes.filter((code) => code === 'C' || code === 'D') : [];
  const strains = codes.filter((code) => !heterozygous.includes(code) && !dominant.includes(code)).sort();
  if (
    strains.length > 2 ||
    strains.length + heterozygous.length < 2 ||
    !strains.every((code) => /^[A-Z]\w{0,7}$/i.test(code))
  ) {
    return undefined;
  }
  // In a backcross to B, the calls are H and B.
  const [other, counted] =
    strains.join() === 'B' ? ['A', 'B'] : [strains[0], strains[1] ?? (strains[0] === 'A' ? 'B' : '')];
  const copiesOf = (code: string): number =>
    code === other ? 0 : code === counted ? 2 : dominant.includes(code) ? NaN : 1;
  return { copies: new Map(codes.map((code) => [code, copiesOf(code)])), counted, other };
}

/** Undefined where the codes could be meant in several ways, or in none. `shares` has each one's share of the calls. */
export function crossCodesFrom(shares: Map<string, number>): CrossCodes | undefined {
  const all = [...shares.keys()];
  const possible = all.filter((code) => !DOMINANT.test(code) && !ALWAYS_MISSING.test(code));
  const sure = possible.filter((code) => !OFTEN_MISSING.test(code));
  const from = (codes: string[]): CrossCodes | undefined => fromPairs(codes) ?? fromWords(codes);
  const [without, within] = [from(sure), sure.length < possible.length ? from(possible) : undefined];
  const isCommon = possible.some((code) => !sure.includes(code) && (shares.get(code) ?? 0) > MOST_MISSING);
  const isPairedUp = sure.some((code) => /^[A-Z]{2}$/.test(code) && /[NUX]/.test(code));
  if (without && within && isCommon && !isPairedUp) return undefined;
  const found = isPairedUp ? (within ?? without) : (without ?? within);
  return found && { ...found, copies: new Map(all.map((code) => [code, found.copies.get(code) ?? NaN])) };
}

/** For a dominant code: 0 if it shows the other strain's allele, and 2 if the counted one's. NaN for any other code. */
export function alleleShownBy(code: string, { copies, counted, other }: CrossCodes): number {
  if (!Number.isNaN(copies.get(code))) return NaN;
  if (other === 'A' && counted === 'B' && copies.has('H') && /^[CD]$/.test(code)) return code === 'D' ? 0 : 2;
  const excluded = /^NOT[ _]?(\w)\1?$/.exec(code)?.[1];
  const shown = /^([A-Z])[-_]$/.exec(code)?.[1] ?? (code.includes('OR') ? /([A-Z])\1/.exec(code)?.[1] : undefined);
  return excluded === counted || shown === other ? 0 : excluded === other || shown === counted ? 2 : NaN;
}
