// Puts a study's genotypes on the scale of allele copies, and finds how many copies a sample has.
import type { Matrix, Note } from '../../formats/contents';
import { COPY_NUMBER } from '../../formats/variants/site';
import { evenlySpaced, indices } from '../../numerics/arrays/indices';
import { unpackRow } from '../../numerics/matrices/packed-rows';
import { mapRows } from '../../numerics/matrices/row-operations';
import { survey } from '../../numerics/arrays/survey';
import { sourceOf } from '../load/stack';
import { factorToCopies, isNearWhole } from './fractions';

/** Of a file that stays on disk, no more than its first 200 variants are at hand. */
const VARIANTS_JUDGED = { evenlySpaced: 500, first: 200 };
/** A largest value of 3 is more often a diploid's code for a missing call than a triploid's call. */
const PLOIDIES = [4, 6, 8];
/** In polyploids, at least this share of the variants has a sample with more than two copies. */
const LEAST_SHARE_PAST_TWO = 0.1;
/** At a copy-number variant, this share of the samples or more usually has two copies. Under Hardy–Weinberg, at most 3/8 of tetraploids do. */
const USUAL_SHARE_AT_TWO = 0.6;

/** A table of numbers names no allele, and may be in any coding. */
function isBareNumbers({ alleles, index, founderDosages }: Matrix): boolean {
  return !alleles && !index && !founderDosages;
}

/** Some variants of each file, without their missing calls. */
function variantsJudged(matrices: Matrix[]): Float64Array[] {
  return matrices.flatMap((matrix) => {
    const { ids, values } = matrix;
    const rows = isBareNumbers(matrix)
      ? evenlySpaced(ids.length, Math.ceil(VARIANTS_JUDGED.evenlySpaced / matrices.length))
      : indices(Math.min(ids.length, VARIANTS_JUDGED.first));
    return Array.from(rows, (row) => unpackRow(values, row).filter((call) => !Number.isNaN(call)));
  });
}

function rangeOf(variants: Float64Array[]): Record<'least' | 'most', number> {
  const surveys = variants.map(survey);
  return { least: Math.min(...surveys.map(({ least }) => least)), most: Math.max(...surveys.map(({ most }) => most)) };
}

/** Dosages that run from 0 to 4, or from −2 to 2, are a tetraploid's, unless they centre on 2 as copy numbers do. */
function ploidyShownBy(variants: Float64Array[]): number | undefined {
  const { least, most } = rangeOf(variants);
  if (least < 0) return PLOIDIES.find((ploidy) => least === -ploidy / 2 && most === ploidy / 2);
  const pastTwo = variants.filter((calls) => calls.some((call) => call > 2));
  const centredOnTwo = pastTwo.filter(
    (calls) => calls.filter((call) => Math.round(call) === 2).length >= USUAL_SHARE_AT_TWO * calls.length,
  );
  const isPolyploid =
    least < 0.5 && pastTwo.length >= LEAST_SHARE_PAST_TWO * variants.length && 2 * centredOnTwo.length < pastTwo.length;
  return isPolyploid ? PLOIDIES.find((ploidy) => ploidy === Math.ceil(most)) : undefined;
}

function multiplied(matrix: Matrix, factor: number): Matrix {
  const toCopies = (call: number): number =>
    isNearWhole(factor * call, factor) ? Math.round(factor * call) : factor * call;
  return { ...matrix, values: mapRows(matrix.values, (calls) => calls.map(toCopies)) };
}

/** All the files are judged together. The ploidy is given only for polyploids. */
export function inAlleleCopies(given: Matrix[], notes: Note[]): { matrices: Matrix[]; ploidy?: number } {
  const bare = given.filter(isBareNumbers);
  const variants = variantsJudged(bare);
  const { least, most } = rangeOf(variants);
  const factor = factorToCopies(variants, most - least);
  if (factor > 1) {
    notes.push({
      source: sourceOf(bare),
      text: `The genotypes are written in steps of 1/${factor}. They are multiplied by ${factor}, so that each step is a genotype class, and an effect is per copy of the allele.`,
    });
  }
  const matrices = given.map((matrix) => (factor > 1 && isBareNumbers(matrix) ? multiplied(matrix, factor) : matrix));
  const ofAlleles = matrices.filter(
    ({ alleles, index }) => (index?.variants.alleles.from ?? alleles)?.includes(COPY_NUMBER) !== true,
  );
  const fromSteps = factor > 1 ? factor * Math.ceil(most - least) : 0;
  const stated = Math.max(fromSteps, ...given.map(({ ploidy = 0 }) => ploidy));
  const ploidy = stated > 2 ? stated : ploidyShownBy(variantsJudged(ofAlleles));
  if (ploidy) {
    notes.push({
      source: sourceOf(given),
      text: `The genotypes are of polyploids, so allele frequencies are out of ${ploidy} copies in each sample.`,
    });
  }
  return { matrices, ploidy };
}
