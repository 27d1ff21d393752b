import { InputError } from '../../base/input-error';
import { counted, percent } from '../../base/words';
import { codingOf, minorFrequency, type Coding } from '../../formats/variants/coding';
import type { Tallies } from '../../formats/disk/file-index';
import { backgroundSize, leastDrawn } from '../../formats/variants/sieve';
import { overlaps } from '../../formats/variants/variant-filters';
import { chunks, indices, indicesWhere, sameIndices } from '../../numerics/arrays/indices';
import { rowsOfView, type MatrixView } from '../../numerics/matrices/matrix-view';
import { rowTallier, type Tally } from '../../numerics/matrices/tally';
import { textAt } from '../../numerics/arrays/texts';
import { hasPositions, lociOf } from '../genome/catalog';
import { isIndex, variantsIn, type Shelf } from '../genotypes/on-disk';
import type { StudySettings } from '../settings';
import { genotypesOf, type Dataset } from './dataset';
import { listTest, NOT_LISTED } from './filters';
import type { Kept } from './kept';
import { keepUnless, type Removal } from './removals';

/** The frequency filter learns how genotypes are coded from this many first variants. */
const CODING_ROWS = 5000;
const CALLS_AT_ONCE = 8e6;

/** Why a variant is removed, if it is. */
enum Verdict {
  kept,
  unlisted,
  outside,
  missing,
  constant,
  infrequent,
  rare,
}

/** The variants that stand for the whole genome, whatever the region or the list, and pass the filters on their calls. */
export interface Background {
  /** Of the dataset, ascending. */
  variants: Int32Array;
  /** A row for each of those. */
  genotypes: MatrixView;
}

export type KeptVariants = Pick<Kept, 'variants' | 'markers'>;

/** Judges a dataset's variants by their calls in the chosen samples. */
class CallsFilter {
  private readonly samples: number;
  private readonly settings: StudySettings;
  /** Where there is a least frequency. */
  private readonly coding: Coding | undefined;

  constructor(samples: number, settings: StudySettings, coding?: Coding) {
    this.samples = samples;
    this.settings = settings;
    this.coding = coding;
  }

  judge(tally: Tally): Verdict {
    const { coding, settings } = this;
    const isInfrequent = coding !== undefined && minorFrequency(tally, coding) < settings.minFrequency;
    return this.verdictOn(tally.called, tally.carriers, isInfrequent);
  }

  verdictOn(called: number, carriers: number, isInfrequent: boolean): Verdict {
    const { samples, settings } = this;
    if ((samples - called) / samples > settings.maxMissing) return Verdict.missing;
    if (carriers === 0) return Verdict.constant;
    if (isInfrequent) return Verdict.infrequent;
    return carriers < settings.minCarriers ? Verdict.rare : Verdict.kept;
  }

  /** Whether what was tallied while a file was indexed answers for these columns of it. */
  canUse(tallies: Tallies, columns: Int32Array): boolean {
    const { coding, settings } = this;
    const isAlleleCounts = !coding || (!coding.ploidy && coding.least === 0 && coding.most > 1 && coding.most <= 2);
    return (
      isAlleleCounts &&
      tallies.minFrequency === settings.minFrequency &&
      sameIndices(tallies.columns.toSorted(), columns.toSorted())
    );
  }
}

/** The verdicts that need no genotypes. */
function verdictsByPlace({ catalog: { variants, chromosomes, unit } }: Dataset, settings: StudySettings): Uint8Array {
  const { ids } = variants;
  const { region } = settings;
  if (region && (!hasPositions(variants) || (unit === 'cM' && region.start > 0))) {
    throw new InputError('A region needs variant positions, in bases.');
  }
  const isListed = listTest(settings.variants, (i) => [textAt(ids, i)], ids.length, 'variant');
  const isOutside = (variant: number): boolean =>
    region !== null &&
    !lociOf(variants, variant).some(({ chromosome, start, end }) =>
      overlaps(region, chromosomes[chromosome], start, end),
    );
  return new Uint8Array(ids.length).map((_, variant) =>
    !isListed(variant) ? Verdict.unlisted : isOutside(variant) ? Verdict.outside : Verdict.kept,
  );
}

/** Judges the variants of each file whose tallies will do, and marks those of the others with a 1. */
function judgeByTallies(dataset: Dataset, samples: Int32Array, filter: CallsFilter, verdicts: Uint8Array): Uint8Array {
  const isLeft = new Uint8Array(verdicts.length).fill(1);
  let first = 0;
  for (const file of dataset.files ?? []) {
    const [count, tallies] = [variantsIn(file), isIndex(file.rows) ? file.rows.tallies : undefined];
    const columns = samples.map((sample) => file.columns[dataset.genotypes.columns[sample]]);
    if (tallies && filter.canUse(tallies, columns)) {
      const { called, carriers, isRare } = tallies;
      for (let row = 0; row < count; row++) {
        verdicts[first + row] ||= filter.verdictOn(called[row], carriers[row], isRare[row] === 1);
      }
      isLeft.fill(0, first, first + count);
    }
    first += count;
  }
  return isLeft;
}

async function backgroundOf(
  { catalog, genotypes, cross }: Dataset,
  filter: CallsFilter,
  read: (variants: Int32Array) => Promise<MatrixView>,
): Promise<Background> {
  const all = leastDrawn(catalog.variants.ids, backgroundSize(genotypes.values.columns)).sort();
  const drawn = cross?.checks ? all.filter((variant) => cross.isMarker[variant]) : all;
  const view = await read(drawn);
  const tallyAt = rowTallier(view);
  const rows = indicesWhere(drawn.length, (row) => filter.judge(tallyAt(row)) === Verdict.kept);
  return { variants: rows.map((row) => drawn[row]), genotypes: rowsOfView(view, rows) };
}

export async function filterVariants(
  dataset: Dataset,
  shelf: Shelf,
  samples: Int32Array,
  settings: StudySettings,
  removals: Removal[],
  fixed?: KeptVariants,
): Promise<KeptVariants & { background: Background }> {
  const { ids } = dataset.catalog.variants;
  const { minFrequency, maxMissing, minCarriers } = settings;
  const read = (variants: Int32Array): Promise<MatrixView> => genotypesOf(dataset, shelf, samples, variants);
  const verdicts = verdictsByPlace(dataset, settings);
  const coding =
    minFrequency > 0 ? codingOf(await read(indices(Math.min(CODING_ROWS, ids.length))), dataset.ploidy) : undefined;
  const filter = new CallsFilter(samples.length, settings, coding);
  if (fixed) {
    return { variants: fixed.variants, markers: fixed.markers, background: await backgroundOf(dataset, filter, read) };
  }
  const isLeft = judgeByTallies(dataset, samples, filter, verdicts);
  const unjudged = indicesWhere(ids.length, (variant) => isLeft[variant] === 1 && !verdicts[variant]);
  for (const variants of chunks(unjudged, Math.ceil(CALLS_AT_ONCE / samples.length))) {
    const tallyAt = rowTallier(await read(variants));
    variants.forEach((variant, row) => (verdicts[variant] = filter.judge(tallyAt(row))));
  }
  const reasons: Record<number, string | undefined> = {
    [Verdict.unlisted]: NOT_LISTED,
    [Verdict.outside]: 'outside the region',
    [Verdict.missing]: `more than ${percent(maxMissing)} missing`,
    [Verdict.constant]: 'the same genotype in every sample',
    [Verdict.infrequent]: `an allele frequency under ${minFrequency}`,
    [Verdict.rare]: `fewer than ${counted(minCarriers, 'sample')} outside the commonest genotype`,
  };
  const [{ cross }, background] = [dataset, await backgroundOf(dataset, filter, read)];
  if (!cross) {
    return { variants: keepUnless('variant', ids, removals, (variant) => reasons[verdicts[variant]]), background };
  }
  // Probabilities are never missing, and founders' haplotypes differ even where a marker's alleles do not.
  const reasonFor = (variant: number): string | undefined =>
    verdicts[variant] === Verdict.missing || (cross.ofFounders && verdicts[variant] > Verdict.outside)
      ? undefined
      : reasons[verdicts[variant]];
  const untested = (variant: number): string | undefined =>
    cross.positions[variant] >= 0
      ? undefined
      : `${Number.isNaN(dataset.catalog.variants.centimorgans?.[variant]) ? 'not on the genetic map' : 'not on the grid'}, so used only by the methods that take markers`;
  return {
    variants: keepUnless('variant', ids, removals, (variant) => reasonFor(variant) ?? untested(variant)),
    markers: indicesWhere(ids.length, (variant) => cross.isMarker[variant] === 1 && !verdicts[variant]),
    background,
  };
}
