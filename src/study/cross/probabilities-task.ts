// Runs the hidden Markov model on one chromosome of every individual.
import { group } from 'd3';
import type { Task } from '../../base/work';
import { RowPacker, type PackedRows } from '../../numerics/matrices/packed-rows';
import { designOf, isCodedByFounder, type Design, type Pedigree } from './designs';
import { Call, copiesOf, HiddenMarkovModel, UNKNOWN_ALLELE, type Chromosome } from './hidden-markov';

/** The values that a matrix has for no copy of the second allele, for one and for two. */
export type CallValues = [number, number, number];

export interface ProbabilitiesShared {
  type: string;
  errorRate: number;
  values: CallValues;
  /** The rows of `Probabilities` for each position. */
  width: number;
}

export interface ChromosomeUnit extends Chromosome {
  isX: boolean;
  pedigrees: Pedigree[];
  /** A row of markers for each individual. */
  calls: Uint8Array;
  /** The positions whose probabilities are wanted. */
  kept: Int32Array;
}

export interface ChromosomePart {
  probabilities: PackedRows;
  /** For each marker, the likeliest genotype of each individual whose call leaves it open. The others are NaN. */
  imputed: PackedRows;
  /** By individual. */
  crossovers: Int32Array;
  errors: Int32Array;
}

/** A state, or an error, counts once it is more likely than not. With no calls nearby it is ½, give or take rounding. */
const LIKELY = 0.5 + 1e-6;
const NOT_IMPUTED = 3;
const THOUSANDTHS = 1000;

/** Reads what is wanted from the posterior of one individual after another. */
class Decoder {
  private readonly model: HiddenMarkovModel;
  private readonly unit: ChromosomeUnit;
  private readonly founders: number;
  private readonly states: number;
  private readonly posterior: Float64Array;
  private readonly sums: Float64Array;

  constructor(unit: ChromosomeUnit, design: Design, pedigree: Pedigree, errorRate: number) {
    this.model = new HiddenMarkovModel(unit, design.inherit(pedigree, unit.isX), errorRate);
    [this.unit, this.founders, this.states] = [unit, design.founders, this.model.first.length];
    this.posterior = new Float64Array(unit.markerAt.length * this.states);
    this.sums = new Float64Array(Math.max(3, design.founders));
  }

  decode(calls: Uint8Array): void {
    this.model.decode(calls, this.posterior);
  }

  /** Each founder's expected copies at each kept position, in thousandths. */
  writeFounderDosages(out: Uint16Array | Float64Array): void {
    const { posterior, sums, states, founders } = this;
    const [{ first, second }, { kept }] = [this.model, this.unit];
    for (let i = 0, at = 0; i < kept.length; i++) {
      for (let founder = 0; founder < founders; founder++) sums[founder] = 0;
      for (let state = 0, row = kept[i] * states; state < states; state++) {
        sums[first[state]] += posterior[row + state];
        sums[second[state]] += posterior[row + state];
      }
      for (let founder = 0; founder < founders; founder++) out[at++] = THOUSANDTHS * sums[founder] + 0.5;
    }
  }

  /** For two founders: the expected genotype, on the scale of the calls, and perhaps the probability of the heterozygote. */
  writeGenotypes(out: Uint16Array | Float64Array, { values, width }: ProbabilitiesShared): void {
    const { posterior, states } = this;
    const [{ first, second, partner }, { kept }] = [this.model, this.unit];
    for (let state = 0; state < states; state++) {
      const copies = copiesOf(first[state], second[state], partner);
      for (let i = 0; i < kept.length; i++) {
        const probability = posterior[kept[i] * states + state];
        out[i * width] += probability * values[copies];
        if (width > 1 && copies === 1) out[i * width + 1] += probability;
      }
    }
  }

  /** Counts the haplotypes that change between the likely states of successive markers, and the calls that are likely wrong. */
  check(calls: Uint8Array): Record<'crossovers' | 'errors', number> {
    const { posterior, states, model } = this;
    const [{ first, second, partner }, { markerAt }] = [model, this.unit];
    let [crossovers, errors, last] = [0, 0, -1];
    for (let position = 0; position < markerAt.length; position++) {
      const marker = markerAt[position];
      const row = position * states;
      if (marker < 0 || calls[marker] === Call.missing) continue;
      if (model.errorProbability(calls[marker], marker, posterior, row) > LIKELY) errors++;
      if (last >= 0 && posterior[row + last] > LIKELY) continue;
      for (let state = 0; state < states; state++) {
        if (!(posterior[row + state] > LIKELY)) continue;
        const sharesOne = [first[state], second[state]].some((own) => own === first[last] || own === second[last]);
        if (last >= 0) crossovers += sharesOne || partner !== 'independent' ? 1 : 2;
        last = state;
      }
    }
    return { crossovers, errors };
  }

  /** Writes the likeliest copies of the second allele wherever a call allows more than one genotype, and one is likely. */
  impute(calls: Uint8Array, out: Uint8Array): void {
    const { posterior, sums, states, founders } = this;
    const [{ first, second, partner }, { markerAt, founderAlleles }] = [this.model, this.unit];
    for (let position = 0; position < markerAt.length; position++) {
      const marker = markerAt[position];
      if (marker < 0 || (calls[marker] & (calls[marker] - 1)) === 0) continue;
      sums.fill(0);
      for (let state = 0; state < states; state++) {
        const a = founderAlleles[marker * founders + first[state]];
        const b = founderAlleles[marker * founders + second[state]];
        if (Math.max(a, b) < UNKNOWN_ALLELE) sums[copiesOf(a, b, partner)] += posterior[position * states + state];
      }
      const most = Math.max(sums[0], sums[1], sums[2]);
      if (most > LIKELY) out[marker] = sums.indexOf(most);
    }
  }
}

/** From a row for each individual to a column for each. */
function packedByColumn(cells: ArrayLike<number>, individuals: number, valueOf: (cell: number) => number): PackedRows {
  const [packer, row, count] = [new RowPacker(individuals), new Float64Array(individuals), cells.length / individuals];
  for (let at = 0; at < count; at++) {
    for (let i = 0; i < individuals; i++) row[i] = valueOf(cells[i * count + at]);
    packer.add(row);
  }
  return packer.finish();
}

export const probabilitiesTask: Task<ProbabilitiesShared, ChromosomeUnit, ChromosomePart> = {
  name: 'genotype-probabilities',
  unitBuffers: ({ calls }) => [calls.buffer],
  partBuffers: ({ probabilities }) => [probabilities.bytes.buffer],
  open(shared) {
    const { type, errorRate, values, width } = shared;
    const [design, ofFounders] = [designOf(type) as Design, !isCodedByFounder(type)];
    return (unit) => {
      const { pedigrees, calls, kept } = unit;
      const individuals = pedigrees.length;
      const [markers, cells] = [calls.length / individuals, kept.length * width];
      const dosages = new (ofFounders ? Uint16Array : Float64Array)(individuals * cells);
      const imputed = new Uint8Array(calls.length).fill(NOT_IMPUTED);
      const [crossovers, errors] = [new Int32Array(individuals), new Int32Array(individuals)];
      for (const alike of group(pedigrees.keys(), (i) => JSON.stringify(pedigrees[i])).values()) {
        const decoder = new Decoder(unit, design, pedigrees[alike[0]], errorRate);
        for (const i of alike) {
          const [own, out] = [calls.subarray(i * markers, (i + 1) * markers), dosages.subarray(i * cells)];
          decoder.decode(own);
          if (ofFounders) decoder.writeFounderDosages(out);
          else decoder.writeGenotypes(out, shared);
          decoder.impute(own, imputed.subarray(i * markers));
          ({ crossovers: crossovers[i], errors: errors[i] } = decoder.check(own));
        }
      }
      const divisor = ofFounders ? THOUSANDTHS : 1;
      return {
        probabilities: packedByColumn(dosages, individuals, (cell) => cell / divisor),
        imputed: packedByColumn(imputed, individuals, (copies) => (copies === NOT_IMPUTED ? NaN : values[copies])),
        crossovers,
        errors,
      };
    };
  },
};
