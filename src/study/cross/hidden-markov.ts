// The forward–backward algorithm, for every type of cross. A state is the founders of an individual's two haplotypes, in no
// order, or the founder of its only one.
//
// Each pass carries u, a state's probability given the calls so far, over its prior. Haplotypes stay with probability s, or
// draw a founder afresh, so with vᵢ = Σⱼ πⱼ·uᵢⱼ one step is
//   uᵢⱼ ← s²·uᵢⱼ + s(1 − s)(vᵢ + vⱼ) + (1 − s)²,
// which takes time as the number of states, and not as its square. The chain is reversible, so the same step serves both ways.
import type { Inheritance } from './designs';

/** A call, as the set of genotypes that it allows: bit g is set if g copies of the second allele are allowed. */
export enum Call {
  first = 1,
  heterozygous = 2,
  second = 4,
  notSecond = 3,
  notFirst = 6,
  missing = 7,
}

/** A founder's allele is 0, 1 or this. */
export const UNKNOWN_ALLELE = 2;
const ALLELE_PAIRS = 9;

export interface Chromosome {
  /** Between each position and the next. */
  recombination: Float64Array;
  /** For each position, its number among the markers, or −1. */
  markerAt: Int32Array;
  /** A row of founders for each marker. */
  founderAlleles: Uint8Array;
}

/** The copies of the second allele in a state whose founders have the alleles a and b. */
export function copiesOf(a: number, b: number, partner: Inheritance['partner']): number {
  return a + (typeof partner === 'number' ? partner : b);
}

/** The probability of a call, up to a factor, given the genotype and those that the individual could have had instead. */
function emission(call: number, genotype: number, possible: number[], errorRate: number): number {
  const allowed = possible.filter((own) => (call >> own) & 1);
  if (allowed.length === 0 || allowed.length === possible.length) return 1;
  const share = errorRate / (possible.length - 1);
  return allowed.includes(genotype) ? 1 - share * (possible.length - allowed.length) : share * allowed.length;
}

/** By call, and then by the two founders' alleles. Where one of them is unknown, the other is judged as if it were alone. */
function emissionsOf(partner: Inheritance['partner'], errorRate: number): Float64Array {
  const possible = partner === 'independent' ? [0, 1, 2] : [0, 1].map((allele) => copiesOf(allele, allele, partner));
  return new Float64Array((Call.missing + 1) * ALLELE_PAIRS).map((_, at) => {
    const [call, a, b] = [Math.floor(at / ALLELE_PAIRS), Math.floor(at / 3) % 3, at % 3];
    if (Math.max(a, b) < UNKNOWN_ALLELE) return emission(call, copiesOf(a, b, partner), possible, errorRate);
    return a === b ? 1 : emission(call, 2 * Math.min(a, b), [0, 2], errorRate);
  });
}

/** One chromosome's model, for the individuals that inherit it in one way. */
export class HiddenMarkovModel {
  readonly partner: Inheritance['partner'];
  /** Each state's two founders, which are the same where it has one haplotype. */
  readonly first: Uint8Array;
  readonly second: Uint8Array;
  private readonly chromosome: Chromosome;
  private readonly funnel: number[][][];
  private readonly prior: Float64Array;
  /** 1/π, or 0 for a founder that is absent; halved, since a state counts towards both its founders. */
  private readonly perFrequency: Float64Array;
  private readonly stays: Float64Array;
  private readonly emissions: Float64Array;
  private readonly marginals: Float64Array;

  constructor(chromosome: Chromosome, inheritance: Inheritance, errorRate: number) {
    const { frequencies, partner, funnel = [] } = inheritance;
    const isPair = partner === 'independent';
    const states = frequencies.flatMap((_, i) =>
      (isPair ? [...frequencies.keys()].slice(0, i + 1) : [i]).map((j) => [i, j]),
    );
    [this.chromosome, this.partner, this.funnel] = [chromosome, partner, funnel];
    [this.first, this.second] = [0, 1].map((side) => Uint8Array.from(states, (state) => state[side]));
    this.prior = Float64Array.from(
      states,
      ([i, j]) => frequencies[i] * (isPair ? frequencies[j] * (i === j ? 1 : 2) : 1),
    );
    this.perFrequency = Float64Array.from(frequencies, (frequency) => (frequency > 0 ? 0.5 / frequency : 0));
    this.stays = chromosome.recombination.map((r) => inheritance.stay(r));
    this.emissions = emissionsOf(partner, errorRate);
    this.marginals = new Float64Array(frequencies.length);
  }

  /** Fills `posterior` with a row of the states' probabilities for each position, given a `Call` for each marker. */
  decode(calls: Uint8Array, posterior: Float64Array): void {
    const { prior } = this;
    const [states, positions] = [prior.length, this.chromosome.markerAt.length];
    const u = new Float64Array(states).fill(1);
    for (let position = 0; position < positions; position++) {
      for (let state = 0, at = position * states; state < states; state++) posterior[at++] = u[state];
      if (position + 1 < positions) this.advance(u, calls, position, position);
    }
    u.fill(1);
    for (let position = positions - 1; position >= 0; position--) {
      this.advance(u, calls, position, position - 1, posterior);
    }
  }

  /** The probability that a marker's call is wrong, from its position's row of the posterior. */
  errorProbability(call: number, marker: number, posterior: Float64Array, row: number): number {
    const { first, second, emissions } = this;
    const [{ founderAlleles }, ofMarker] = [this.chromosome, marker * this.marginals.length];
    let wrong = 0;
    for (let state = 0; state < first.length; state++) {
      const pair = 3 * founderAlleles[ofMarker + first[state]] + founderAlleles[ofMarker + second[state]];
      if (emissions[call * ALLELE_PAIRS + pair] < 0.5) wrong += posterior[row + state];
    }
    return wrong;
  }

  /**
   * Weighs u by the call at a position, and steps over an interval, unless that is −1. On the way back, the position's row
   * of `posterior` holds the forward pass's u from before the call, and becomes the states' probabilities.
   */
  private advance(
    u: Float64Array,
    calls: Uint8Array,
    position: number,
    interval: number,
    posterior?: Float64Array,
  ): void {
    const { first, second, prior, emissions, marginals, perFrequency } = this;
    const { markerAt, founderAlleles } = this.chromosome;
    const states = prior.length;
    const marker = markerAt[position];
    const ofCall = (marker < 0 ? Call.missing : calls[marker]) * ALLELE_PAIRS;
    const ofMarker = Math.max(0, marker) * marginals.length;
    let total = 0;
    for (let founder = 0; founder < marginals.length; founder++) marginals[founder] = 0;
    for (let state = 0; state < states; state++) {
      const i = first[state];
      const j = second[state];
      u[state] *= emissions[ofCall + 3 * founderAlleles[ofMarker + i] + founderAlleles[ofMarker + j]];
      const probability = prior[state] * u[state];
      total += probability;
      marginals[i] += probability;
      marginals[j] += probability;
    }
    if (posterior) {
      const row = position * states;
      let sum = 0;
      for (let state = 0; state < states; state++) sum += posterior[row + state] *= prior[state] * u[state];
      const inverse = 1 / sum;
      for (let state = 0; state < states; state++) posterior[row + state] *= inverse;
    }
    if (interval < 0) return;
    const stay = this.stays[interval];
    const isPair = this.partner === 'independent';
    const kept = (isPair ? stay * stay : stay) / total;
    const halfKept = isPair ? (stay * (1 - stay)) / total : 0;
    const drawn = isPair ? (1 - stay) * (1 - stay) : 1 - stay;
    for (let founder = 0; founder < marginals.length; founder++) marginals[founder] *= halfKept * perFrequency[founder];
    for (let state = 0; state < states; state++) {
      u[state] = kept * u[state] + marginals[first[state]] + marginals[second[state]] + drawn;
    }
    if (this.funnel.length > 0) this.mixWithinFunnel(u, this.chromosome.recombination[interval]);
  }

  /** At each early level of a funnel, a founder is drawn afresh from its own group with probability r. */
  private mixWithinFunnel(u: Float64Array, r: number): void {
    for (const groups of this.funnel) {
      for (const group of groups) {
        let mean = 0;
        for (const founder of group) mean += u[founder] / group.length;
        for (const founder of group) u[founder] += r * (mean - u[founder]);
      }
    }
  }
}
