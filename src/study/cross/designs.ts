// What each type of cross tells the hidden Markov model. Along a chromosome, a haplotype keeps its founder between two loci
// with some probability, and otherwise draws one afresh from the founders' frequencies. The formulas are those of Broman
// (2005) and Teuscher and Broman (2007) for recombinant inbred lines, and of Broman (2012) for advanced intercrosses.
import { portable } from '../../numerics/statistics/elementary';

/** What is known of how one individual was bred. */
export interface Pedigree {
  /** Undefined off X, and where the sex is unknown. */
  sexOnX?: 'female' | 'male';
  /** 0 for A × B, with the mother first, 1 for B × A, and 2 for both in equal numbers. */
  direction: number;
  /** Of outbreeding. */
  generations: number;
  /** A number for each founder: their order in a funnel, counted from 1, or their shares of the first generation. */
  founders?: number[];
}

/** How one individual inherits one chromosome. */
export interface Inheritance {
  frequencies: number[];
  /** The probability that a haplotype's founder is not drawn afresh, at a recombination fraction of r. */
  stay(r: number): number;
  /** The other haplotype: independent of this one, the same or absent, or always that of the founder with this number. */
  partner: 'independent' | 'same' | 0 | 1;
  /** Groups of founders that were joined by a meiosis of their own, early in a funnel. The pairs come first. */
  funnel?: number[][][];
}

export interface Design {
  label: string;
  founders: number;
  /** Where its formulas need the generations, the fewest that there can be. */
  fewestGenerations?: number;
  /** What R/qtl2's cross_info holds, column by column. `founders` takes the rest. */
  information: ('direction' | 'generations' | 'founders')[];
  inherit(pedigree: Pedigree, isX: boolean): Inheritance;
}

const even = (founders: number): number[] => Array<number>(founders).fill(1 / founders);
const oneMeiosis = (r: number): number => 1 - 2 * r;
const afterMeioses = (count: number, r: number): number => portable().exp(count * portable().log1p(-r));
const outbredPartner = ({ sexOnX }: Pedigree): Inheritance['partner'] => (sexOnX === 'male' ? 'same' : 'independent');

function firstCross(label: string, partnerOf: (pedigree: Pedigree) => Inheritance['partner']): Design {
  return {
    label,
    founders: 2,
    information: ['direction'],
    inherit: (pedigree) => ({ frequencies: even(2), stay: oneMeiosis, partner: partnerOf(pedigree) }),
  };
}

/** The founders by their place in the funnel, counted from 0. */
function orderOf(count: number, { founders, direction }: Pedigree): number[] | undefined {
  return count === 2 ? (direction === 1 ? [1, 0] : [0, 1]) : founders?.map((founder) => founder - 1);
}

function inbredLines(way: string, founders: number, inherit: Design['inherit']): Design {
  return {
    label: `recombinant inbred lines by ${way}${founders > 2 ? `, from ${founders} founders` : ''}`,
    founders,
    information: [founders > 2 ? 'founders' : 'direction'],
    inherit,
  };
}

function bySelfing(founders: number): Design {
  return inbredLines('selfing', founders, (pedigree) => {
    const order = orderOf(founders, pedigree) ?? [...even(founders).keys()];
    const groupsOf = (size: number): number[][] =>
      Array.from({ length: founders / size }, (_, group) => order.slice(group * size, (group + 1) * size));
    return {
      frequencies: even(founders),
      stay: (r) => (1 - 2 * r) / (1 + 2 * r),
      partner: 'same',
      funnel: [2, 4].filter((size) => 4 * size <= founders).map(groupsOf),
    };
  });
}

/** `onX` are the founders' shares of X, by their place in the funnel. A father passes none of his to a son. */
function bySibs(onX: number[]): Design {
  return inbredLines('sib mating', onX.length, (pedigree, isX) => {
    const order = isX ? orderOf(onX.length, pedigree) : undefined;
    return {
      frequencies: order ? onX.map((_, founder) => onX[order.indexOf(founder)]) : even(onX.length),
      stay: (r) => (1 - 2 * r) / (1 + (isX ? 4 : 6) * r),
      partner: 'same',
    };
  });
}

/**
 * On X, after A × B. With qₛ and mₛ the frequencies of A and of the haplotype AA on the maternal X of generation s,
 * mₛ = (1 − r)(mₛ₋₁ + mₛ₋₂)/2 + r·qₛ₋₁·qₛ₋₂. A female's two X are those of generations s and s − 1, and are averaged.
 */
function intercrossX({ generations, sexOnX }: Pedigree, r: number): Record<'frequency' | 'stay', number> {
  let [q, qBefore, m, mBefore] = [1, 0, 1, 0];
  for (let generation = 2; generation <= generations; generation++) {
    [q, qBefore, m, mBefore] = [(q + qBefore) / 2, q, ((1 - r) * (m + mBefore)) / 2 + r * q * qBefore, m];
  }
  const [frequency, haplotype] = sexOnX === 'male' ? [q, m] : [(q + qBefore) / 2, (m + mBefore) / 2];
  return { frequency, stay: (haplotype - frequency ** 2) / (frequency * (1 - frequency)) };
}

/** The same where both directions contributed equally: Broman's closed form, as the recurrence that it solves. */
function balancedStayOnX({ generations, sexOnX }: Pedigree, r: number): number {
  const ofSex = sexOnX === 'male' ? 3 - 5 * r + 2 * r * r : 3 - 6 * r + r * r;
  let [stay, next] = [1 - 2 * r, ((1 - 2 * r) * (1 - r) + ofSex) / 4];
  for (let generation = 2; generation < generations; generation++) [stay, next] = [next, ((1 - r) * (stay + next)) / 2];
  return stay;
}

const advancedIntercross: Design = {
  label: 'an advanced intercross',
  founders: 2,
  fewestGenerations: 2,
  information: ['generations', 'direction'],
  inherit(pedigree) {
    const { generations, direction, sexOnX } = pedigree;
    const partner = outbredPartner(pedigree);
    if (!sexOnX) return { frequencies: even(2), partner, stay: (r) => (1 - 2 * r) * afterMeioses(generations - 2, r) };
    if (direction === 2) return { frequencies: even(2), partner, stay: (r) => balancedStayOnX(pedigree, r) };
    const { frequency } = intercrossX(pedigree, 0);
    const frequencies = direction === 1 ? [1 - frequency, frequency] : [frequency, 1 - frequency];
    return { frequencies, partner, stay: (r) => intercrossX(pedigree, r).stay };
  },
};

/**
 * A population that was bred at random. `earlier` is what its founding adds to its generations, in meioses, and was chosen
 * to match R/qtl2's transition probabilities at 1 cM. X recombines only in females, who hold two thirds of its copies.
 */
function randomlyBred(label: string, founders: number, earlier: number, isInbred = false): Design {
  return {
    label,
    founders,
    fewestGenerations: 1,
    information: ['generations'],
    inherit(pedigree, isX) {
      const shares = pedigree.founders ?? even(founders);
      const total = shares.reduce((sum, share) => sum + share, 0);
      return {
        frequencies: shares.map((share) => share / total),
        stay: (r) => afterMeioses((pedigree.generations + earlier) * (isX ? 2 / 3 : 1), r),
        partner: isInbred ? 'same' : outbredPartner(pedigree),
      };
    },
  };
}

/** By R/qtl2's names. */
const DESIGNS = {
  bc: firstCross('a backcross', ({ sexOnX }) => (sexOnX === 'male' ? 'same' : 0)),
  // A daughter's paternal X is her grandmother's.
  f2: firstCross('an F2 intercross', (pedigree) =>
    pedigree.sexOnX === 'female' ? (pedigree.direction === 1 ? 1 : 0) : outbredPartner(pedigree),
  ),
  dh: firstCross('doubled haploids', () => 'same'),
  haploid: firstCross('haploids', () => 'same'),
  riself: bySelfing(2),
  risib: bySibs([2 / 3, 1 / 3]),
  ail: advancedIntercross,
  riself4: bySelfing(4),
  riself8: bySelfing(8),
  riself16: bySelfing(16),
  risib4: bySibs([1 / 3, 1 / 3, 1 / 3, 0]),
  risib8: bySibs([1 / 6, 1 / 6, 1 / 3, 0, 1 / 6, 1 / 6, 0, 0]),
  do: randomlyBred('Diversity Outbred mice', 8, 5.25),
  hs: randomlyBred('heterogeneous stock', 8, 2.44),
  ail3: randomlyBred('an advanced intercross of 3 founders', 3, -0.5),
  dh6: randomlyBred('doubled haploids from 6 founders', 6, -0.8, true),
  magic19: { ...randomlyBred('MAGIC lines from 19 founders', 19, 4.97, true), fewestGenerations: undefined },
} satisfies Record<string, Design>;

export const MOST_FOUNDERS = 64;
export const CROSS_TYPES = [...Object.keys(DESIGNS), 'genrilN', 'genailN'];

export function designOf(type: string): Design | undefined {
  const [, kind, count] = /^gen(ril|ail)(\d+)$/.exec(type) ?? [];
  if (!kind) return Object.hasOwn(DESIGNS, type) ? DESIGNS[type as keyof typeof DESIGNS] : undefined;
  const founders = Number(count);
  if (founders < 2 || founders > MOST_FOUNDERS) return undefined;
  const label = `${kind === 'ril' ? 'recombinant inbred lines' : 'an advanced intercross'} from ${founders} founders`;
  return { ...randomlyBred(label, founders, 0, kind === 'ril'), information: ['generations', 'founders'] };
}

/** Whether each marker's calls say which founder it came from, with no table of the founders' own genotypes. */
export function isCodedByFounder(type: string): boolean {
  return designOf(type)?.founders === 2 && !type.startsWith('gen');
}

/** How its autosomes are inherited, where no more is known of an individual than its generations. */
export function autosomesOf(type: string, generations = 2): Inheritance | undefined {
  return designOf(type)?.inherit({ direction: 0, generations }, false);
}

/** Whether its individuals have two genotypes, both homozygous. */
export function isInbred(type: string): boolean {
  return autosomesOf(type)?.partner === 'same';
}
