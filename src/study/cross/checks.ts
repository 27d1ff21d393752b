// Each individual's crossovers and likely genotyping errors. A bad or mixed DNA sample has far too many of either.
import { listTable, type Table } from '../../base/table';
import { counted, percent, someOf } from '../../base/words';
import { median } from '../../numerics/algebra/vectors';
import type { Dataset } from '../load/dataset';

export interface CrossCheck extends Record<'calls' | 'crossovers' | 'errors', number> {
  sample: string;
  isOutlier: boolean;
}

/** An outlier is this many robust SDs above the median, and has this many times the median. */
const OUTLYING = { deviations: 5, times: 1.5 };
/** Errors in fewer of its calls than this do no harm, however few the others have. */
const HARMLESS_SHARE = 0.01;
/** Of a normal distribution's SD to its median absolute deviation. */
const SD_PER_DEVIATION = 1.4826;

/** Counts vary at least as a Poisson's do. */
function limitOf(counts: number[]): number {
  const middle = median(counts);
  const spread = Math.max(
    SD_PER_DEVIATION * median(counts.map((count) => Math.abs(count - middle))),
    Math.sqrt(middle + 1),
  );
  return Math.max(middle + OUTLYING.deviations * spread, OUTLYING.times * middle);
}

/** For these of the dataset's samples. Empty unless the probabilities were computed from calls. */
export function crossChecksOf({ cross, genotypes, samples }: Dataset, chosen: Int32Array): CrossCheck[] {
  const checks = cross?.checks;
  if (!checks) return [];
  const rows = Array.from(chosen, (sample) => {
    const column = genotypes.columns[sample];
    return {
      sample: samples[sample],
      calls: checks.calls[column],
      crossovers: checks.crossovers[column],
      errors: checks.errors[column],
    };
  });
  const [crossovers, errors] = (['crossovers', 'errors'] as const).map((key) => limitOf(rows.map((row) => row[key])));
  return rows.map((row) => ({
    ...row,
    isOutlier: row.crossovers > crossovers || row.errors > Math.max(errors, HARMLESS_SHARE * row.calls),
  }));
}

function misfitWarnings(checks: CrossCheck[]): string[] {
  const share = median(checks.map(({ errors, calls }) => errors / calls || 0));
  if (!(share > HARMLESS_SHARE)) return [];
  return [
    `In the typical individual, ${percent(share, 1)} of the calls are likely errors, so the calls fit the model badly and loci may be misplaced. Check the genetic map, the type of cross, and that any founders’ genotypes have the same allele codes as the individuals’.`,
  ];
}

function outlierWarnings(checks: CrossCheck[]): string[] {
  const names = checks.filter(({ isOutlier }) => isOutlier).map(({ sample }) => sample);
  if (names.length === 0) return [];
  return [
    `${counted(names.length, 'individual has', 'individuals have')} far more crossovers or genotyping errors than the rest: ${someOf(names, 6)}. That is a sign of a bad or mixed DNA sample, or of an individual that is not of this cross.`,
  ];
}

export function crossWarnings(checks: CrossCheck[]): string[] {
  return checks.length > 0 ? [...misfitWarnings(checks), ...outlierWarnings(checks)] : [];
}

/** The outliers come first, and then those with the most crossovers. */
export function crossChecksTable(checks: CrossCheck[]): Table {
  const sorted = checks.toSorted((a, b) => Number(b.isOutlier) - Number(a.isOutlier) || b.crossovers - a.crossovers);
  return listTable('crossovers', sorted, [
    [{ name: 'sample', title: 'Individual', help: 'The individual’s name.', kind: 'text' }, ({ sample }) => sample],
    [
      { name: 'calls', title: 'Calls', help: 'Its calls at markers on the genetic map.', kind: 'count' },
      ({ calls }) => calls,
    ],
    [
      {
        name: 'crossovers',
        title: 'Crossovers',
        help: 'The changes of founder between the likely genotypes at its markers.',
        kind: 'count',
      },
      ({ crossovers }) => crossovers,
    ],
    [
      {
        name: 'errors',
        title: 'Likely errors',
        help: 'The calls that are more likely wrong than right, given its other markers.',
        kind: 'count',
      },
      ({ errors }) => errors,
    ],
    [
      {
        name: 'outlier',
        title: 'Outlier',
        help: 'Whether it has far more of either than the other individuals.',
        kind: 'flag',
      },
      ({ isOutlier }) => isOutlier,
    ],
  ]);
}
