// Turns calls that were read as text into copies of an allele.
import type { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted, someOf } from '../../base/words';
import { pick } from '../../numerics/arrays/indices';
import { RowPacker, rowCount, unpackRow } from '../../numerics/matrices/packed-rows';
import { mapRows } from '../../numerics/matrices/row-operations';
import { pickPositions, type Matrix, type Note } from '../contents';
import { CALL_SETTINGS } from '../settings';
import { fileError, lineError } from '../files/source';
import { transpose } from '../table/transpose';
import { countsIn, ploidyOfCalls, spelledAlleles } from './alleles';
import type { CallCodes } from './codes';
import { alleleShownBy, codesListed, crossCodesFrom, type CrossCodes } from './cross-codes';

/** A code with less than this share of the calls may be a slip. */
const SLIP = 0.01;
const ROWS_JUDGED = 200;

/** In capitals, unless only their case tells the calls apart, as with AA, Aa and aa. */
function keysOf(texts: string[]): string[] {
  const capitals = texts.map((text) => text.toUpperCase());
  return new Set(capitals.join('').replace(/[^A-Z]/g, '')).size > 1 ? capitals : texts;
}

function sharesOf(texts: string[], counts: number[]): Map<string, number> {
  const total = counts.reduce((a, b) => a + b, 0);
  const shares = new Map<string, number>();
  keysOf(texts).forEach((key, i) => shares.set(key, (shares.get(key) ?? 0) + counts[i] / total));
  return shares;
}

function areSpelled(codes: string[]): boolean {
  return codes.every(spelledAlleles) && ploidyOfCalls(codes) > 0;
}

/** Whether these are the calls of some scheme. */
export function areCalls({ texts, counts }: CallCodes): boolean {
  const shares = sharesOf(texts, counts);
  return areSpelled([...shares.keys()]) || crossCodesFrom(shares) !== undefined;
}

function withCrossCodes(
  matrix: Matrix,
  { texts, counts, source }: CallCodes,
  scheme: CrossCodes,
  notes: Note[],
): Matrix {
  const copies = keysOf(texts).map((key) => scheme.copies.get(key) ?? NaN);
  const named = (value: number): string[] => texts.filter((_, i) => Object.is(copies[i], value));
  const meanings = [0, 1, 2].flatMap((value) => named(value).map((text) => `${quoted(text)} as ${value}`));
  const missing = counts.reduce((total, count, i) => total + (Number.isNaN(copies[i]) ? count : 0), 0);
  const open =
    missing > 0
      ? ` ${counted(missing, 'call')} of ${someOf(named(NaN), 4)} leave the genotype open, and are missing unless the cross is mapped between its markers.`
      : '';
  notes.push({ source, text: `Calls are read with ${meanings.join(', ')}.${open}` });
  const shown = keysOf(texts).map((key) => alleleShownBy(key, scheme));
  return {
    ...matrix,
    ...(shown.some((allele) => allele >= 0) && {
      dominant: mapRows(matrix.values, (row) => row.map((code) => shown[code] ?? NaN)),
    }),
    values: mapRows(matrix.values, (row) => row.map((code) => (Number.isNaN(code) ? NaN : copies[code]))),
    alleles: matrix.ids.map(() => scheme.counted),
    otherAlleles: matrix.ids.map(() => scheme.other),
  };
}

/** A variant has two alleles as a rule, and a sample has all four. */
function withVariantsInRows(matrix: Matrix, calls: string[][]): Matrix {
  const rows = Math.min(ROWS_JUDGED, rowCount(matrix.values));
  const many = Array.from(
    { length: rows },
    (_, row) => countsIn(unpackRow(matrix.values, row), calls).alleles.length > 2,
  );
  return matrix.mayBeTransposed && 2 * many.filter(Boolean).length > rows ? transpose(matrix) : matrix;
}

function withSpelledAlleles(given: Matrix, { texts, source }: CallCodes, notes: Note[]): Matrix {
  const calls = texts.map((text) => spelledAlleles(text) ?? []);
  const everyAllele = [...new Set(calls.flat())].sort();
  const isTwoAlleles = everyAllele.length <= 2;
  const matrix = isTwoAlleles ? given : withVariantsInRows(given, calls);
  const packer = new RowPacker(matrix.samples.length);
  const [coded, out] = [0, 1].map(() => new Float64Array(matrix.samples.length));
  const [rows, ids, alleles, otherAlleles]: [number[], string[], string[], string[]] = [[], [], [], []];
  matrix.ids.forEach((id, row) => {
    const {
      alleles: [other, ...others],
      count,
    } = countsIn(unpackRow(matrix.values, row, coded), calls, isTwoAlleles ? everyAllele : []);
    for (const allele of others) {
      packer.add(count(allele, out));
      rows.push(row);
      ids.push(others.length > 1 ? `${id}:${allele}` : id);
      alleles.push(allele);
      otherAlleles.push(other);
    }
  });
  notes.push({
    source,
    text: 'Calls are read as copies of the allele that comes later in the alphabet. A third allele makes a variant of its own.',
  });
  const { positions, symbols } = matrix;
  const ploidy = ploidyOfCalls(texts);
  return {
    ...matrix,
    ...(ploidy > 2 && { ploidy }),
    ids,
    alleles,
    otherAlleles,
    values: packer.finish(),
    mayBeTransposed: matrix.mayBeTransposed && isTwoAlleles,
    symbols: symbols && pick(symbols, rows),
    positions: positions && pickPositions(positions, rows),
  };
}

function refusal({ source, texts, counts, lines }: CallCodes, listed: CrossCodes | undefined): InputError {
  const shares = sharesOf(texts, counts);
  const common = new Map([...shares].filter(([, share]) => share >= SLIP));
  const scheme = listed ?? crossCodesFrom(common);
  const isKnown = (text: string): boolean =>
    scheme ? scheme.copies.has(text) : !areSpelled([...common.keys()]) || areSpelled([...common.keys(), text]);
  const stray = keysOf(texts).findIndex((key) => !isKnown(key));
  const setting = mention(CALL_SETTINGS, 'callCodes');
  if (stray >= 0) {
    return lineError(
      source,
      lines[stray],
      `${quoted(texts[stray])} is not a call like the others. Mend it, write NA, or list all the codes under ${setting}.`,
    );
  }
  return fileError(
    source,
    `the calls are written ${someOf(texts, 8)}, which could be meant in several ways. If they are of two founders, list them under ${setting}: one homozygote, the heterozygote, the other homozygote, and then any that mean missing.`,
  );
}

/** `matrix` holds numbers from `codes`. `listed` are the codes as the user gave them, if any. */
export function decodeCalls(matrix: Matrix, codes: CallCodes, listed: string[], notes: Note[]): Matrix {
  const shares = sharesOf(codes.texts, codes.counts);
  const written = [...shares.keys()];
  const given = listed.length > 0 ? codesListed(keysOf(listed)) : undefined;
  if (given && !written.every((code) => given.copies.has(code))) throw refusal(codes, given);
  // AAAA and AAAG are a polyploid's calls, and not the names of two strains.
  const isPolyploid = areSpelled(written) && ploidyOfCalls(written) > 2;
  const scheme = given ?? (isPolyploid ? undefined : crossCodesFrom(shares));
  if (scheme) return withCrossCodes(matrix, codes, scheme, notes);
  if (areSpelled(written)) return withSpelledAlleles(matrix, codes, notes);
  throw refusal(codes, undefined);
}
