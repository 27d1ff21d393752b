// Puts one chromosome of a cross into the terms of the hidden Markov model.
import { InputError } from '../../base/input-error';
import { quoted } from '../../base/words';
import type { DeclaredCross, Matrix } from '../../formats/contents';
import { unpackRow } from '../../numerics/matrices/packed-rows';
import type { Linkage } from './grid';
import { Call, UNKNOWN_ALLELE } from './hidden-markov';
import type { Pedigree } from './designs';
import type { Breeding } from './pedigrees';
import type { CallValues } from './probabilities-task';

const BY_COPIES = [Call.first, Call.heterozygous, Call.second];

/** A row of markers for each individual. */
export function callsOn(
  { markers }: Linkage,
  { values: rows, dominant, ids, samples, source }: Matrix,
  values: CallValues,
): Uint8Array {
  const calls = new Uint8Array(markers.length * samples.length);
  const [row, open] = [0, 1].map(() => new Float64Array(samples.length).fill(NaN));
  markers.forEach((marker, at) => {
    unpackRow(rows, marker, row);
    if (dominant) unpackRow(dominant, marker, open);
    for (let i = 0; i < row.length; i++, at += markers.length) {
      if (Number.isNaN(row[i])) {
        calls[at] = open[i] === 0 ? Call.notSecond : open[i] === 2 ? Call.notFirst : Call.missing;
      } else calls[at] = BY_COPIES[row[i] === values[0] ? 0 : row[i] === values[2] ? 2 : row[i] === values[1] ? 1 : -1];
      if (calls[at] > 0) continue;
      throw new InputError(
        `${source}: ${quoted(samples[i])} has ${row[i]} at the marker ${quoted(ids[marker])}, which is no genotype of the cross. Mend it, or write NA.`,
      );
    }
  });
  return calls;
}

/** Makes a function that gives a row of founders' alleles for each marker. Without their genotypes, they are two, and differ at all. */
export function founderAllelesOf(
  { ids }: Matrix,
  founders: DeclaredCross['founders'],
): (linkage: Linkage) => Uint8Array {
  if (!founders) return ({ markers }) => new Uint8Array(2 * markers.length).map((_, at) => at % 2);
  const names = founders[0].samples;
  const rowOf = new Map(founders.flatMap((table) => table.ids.map((id, row) => [id, { table, row }] as const)));
  return ({ markers }) => {
    const alleles = new Uint8Array(names.length * markers.length).fill(UNKNOWN_ALLELE);
    markers.forEach((marker, at) => {
      const { table, row = 0 } = rowOf.get(ids[marker]) ?? {};
      const copies = table && unpackRow(table.values, row);
      names.forEach((name, founder) => {
        const own = copies?.[table?.samples.indexOf(name) ?? -1];
        if (own === 0 || own === 2) alleles[at * names.length + founder] = own / 2;
      });
    });
    return alleles;
  };
}

function countOf(call: Call, rows: Uint8Array[]): number {
  return rows.reduce((total, row) => row.reduce((count, own) => count + Number(own === call), total), 0);
}

/** Where these individuals have more calls of a genotype that they cannot have than of one that they can, it stands for that one. */
function recode(rows: Uint8Array[], impossible: Call, meant: Call): void {
  if (countOf(impossible, rows) <= countOf(meant, rows)) return;
  for (const row of rows) row.forEach((call, marker) => call === impossible && (row[marker] = meant));
}

/**
 * On X, R/qtl's files may write a male's second allele as a heterozygote, and the homozygote of an F2 female from the reverse
 * cross as the other one. `calls` are mended. Where no file gives a female's direction, her homozygous calls show it.
 */
export function pedigreesOn(breeding: Breeding[], type: string, calls: Uint8Array, isX: boolean): Pedigree[] {
  const markers = calls.length / breeding.length;
  const rows = breeding.map((_, i) => calls.subarray(i * markers, (i + 1) * markers));
  if (isX && (type === 'f2' || type === 'bc')) {
    recode(
      rows.filter((_, i) => breeding[i].sex === 'male'),
      Call.heterozygous,
      Call.second,
    );
    recode(
      rows.filter((_, i) => type === 'f2' && breeding[i].sex === 'female' && breeding[i].direction === 1),
      Call.first,
      Call.second,
    );
  }
  const shown = (i: number): number => Number(countOf(Call.second, [rows[i]]) > countOf(Call.first, [rows[i]]));
  return breeding.map(({ sex, direction, ...rest }, i) => {
    if (!isX) return { ...rest, direction: 0 };
    // With no direction, an advanced intercross is taken as balanced.
    const unknown = type === 'f2' ? shown(i) : type === 'ail' ? 2 : 0;
    return { ...rest, sexOnX: sex, direction: Number.isNaN(direction) ? unknown : direction };
  });
}
