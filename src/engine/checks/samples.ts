// Finds samples whose expression belongs with another's genotypes, shifted columns, and samples that were genotyped twice.
import { listTable, type Table } from '../../base/table';
import { counted, quoted, someOf, thousands } from '../../base/words';
import { evenlySpaced, indices, pick } from '../../numerics/arrays/indices';
import { distinctIn } from '../../numerics/arrays/numbers';
import { largestFirst } from '../../numerics/arrays/order';
import { inContext } from '../../study/contexts/names';
import { readBlock } from '../../study/block';
import { onMarkersIfAny } from '../../study/cross/markers';
import { hasPositions, type Catalog } from '../../study/genome/catalog';
import { DEFAULT_WINDOW } from '../../study/genome/scope';
import type { Scope, StudySettings } from '../../study/settings';
import type { Subject, WholeStudy } from '../../study/study';
import { gather, type Runner } from '../running/runner';
import { matchTask, MOST_EQTLS, type Matches } from './match-task';
import { eGenesByShift, LARGEST_SHIFT, SHIFTS, type Shifted } from './shifts';
import { isNarrowed, wholeGenomeOf } from './whole-genome';

const MOST_VARIANTS_UNWINDOWED = 10_000;
const VARIANTS_COMPARED = 2000;
/** Of unlinked loci. Along one chromosome of a cross, even those are far from independent, so it takes more. */
const LOCI_NEEDED = { acrossGenome: 10, onOneChromosome: 20 };
/** Over ln n, which is what the best of n unrelated samples may gain by chance. */
const CLEAR_EVIDENCE = 5;
/** A shift must multiply the eGenes by more than this. Some survive a wrong shift where neighbours in the file are relatives. */
const CLEAR_GAIN = 2;

export interface SampleCheck extends Matches {
  /** Each is a list of samples, ascending. */
  swapped: number[];
  duplicates: number[];
  /** How many columns to the right of its name a sample's expression lies. */
  shift: number;
  /** In the order of `SHIFTS`. */
  eGenes: number[];
  /** Whether the study has a region, or a list of variants or genes, that the check set aside. */
  isWidened: boolean;
}

export function checkScope({ variants, genes, unit }: Pick<Catalog, 'variants' | 'genes' | 'unit'>): Scope {
  return variants.ids.length > MOST_VARIANTS_UNWINDOWED &&
    unit === 'bp' &&
    hasPositions(variants) &&
    hasPositions(genes)
    ? DEFAULT_WINDOW / 10
    : 'all';
}

async function matchesAt({ cohort, labels, eqtls }: Shifted, lociNeeded: number, run: Runner): Promise<Matches> {
  const strongest = eqtls.slice(0, 2 * MOST_EQTLS);
  const [variants, genes] = [strongest.map(({ variant }) => variant), strongest.map(({ gene }) => gene)];
  const [matches] = await gather(run, matchTask, {
    stage: 'Matching expression with genotypes',
    shared: null,
    count: 1,
    unit: async () => ({
      block: await readBlock(cohort, variants, genes),
      labels,
      lociNeeded,
      spread: await cohort.genotypes.read(evenlySpaced(cohort.genotypes.variants, VARIANTS_COMPARED)),
    }),
  });
  return matches;
}

function canTell({ unlinked, lociNeeded }: Matches): boolean {
  return unlinked >= lociNeeded;
}

async function matchesAtBestShift(
  tries: Shifted[],
  lociNeeded: number,
  run: Runner,
): Promise<Matches & { shift: number }> {
  const asGiven = tries[SHIFTS.indexOf(0)];
  const best = tries.reduce((a, b) => (b.eqtls.length > a.eqtls.length ? b : a));
  if (best.eqtls.length >= lociNeeded && best.eqtls.length > CLEAR_GAIN * asGiven.eqtls.length) {
    const matches = await matchesAt(best, lociNeeded, run);
    // Correlated genes can all follow one variant by chance, but they cannot follow many unlinked ones.
    if (canTell(matches)) return { ...matches, shift: best.shift };
  }
  return { ...(await matchesAt(asGiven, lociNeeded, run)), shift: 0 };
}

export async function checkSamples(chosen: Subject | WholeStudy, run: Runner): Promise<SampleCheck> {
  const study = 'origin' in chosen ? onMarkersIfAny(chosen) : chosen;
  // Many people have the same genotypes over one region, so a good sample may fit another's there better by chance.
  const isWidened = 'origin' in chosen && isNarrowed(chosen.settings);
  const { catalog, cohort: given } = isWidened ? await wholeGenomeOf(onMarkersIfAny(chosen)) : study;
  // Any gene that follows a variant helps to tell samples apart, even if it does so through ancestry.
  const cohort = { ...given, relatedness: undefined, transform: 'rank-normal' as const };
  const tries = await eGenesByShift({ catalog, cohort }, checkScope(catalog), run);
  const isOneChromosome = distinctIn(catalog.variants.loci.chromosome).length === 1;
  const matches = await matchesAtBestShift(
    tries,
    LOCI_NEEDED[isOneChromosome ? 'onOneChromosome' : 'acrossGenome'],
    run,
  );
  const samples = [...indices(matches.best.length)];
  const bar = canTell(matches) ? Math.log(samples.length) + CLEAR_EVIDENCE : Infinity;
  return {
    ...matches,
    swapped: samples.filter((i) => matches.evidence[i] >= bar),
    duplicates: samples.filter((i) => matches.twin[i] >= 0),
    eGenes: tries.map(({ eqtls }) => eqtls.length),
    isWidened,
  };
}

/** Of the swapped samples, those that trade genotypes among themselves, and so can all be re-paired. */
function closedSwaps({ swapped, best }: SampleCheck): number[] {
  return swapped.filter((start) => {
    let at = best[start];
    for (let steps = 0; at !== start && swapped.includes(at) && steps < swapped.length; steps++) at = best[at];
    return at === start;
  });
}

export function doubtedIn({ swapped, duplicates }: SampleCheck): number[] {
  return [...new Set([...swapped, ...duplicates])];
}

/** The changes of settings that would mend what was found. Each is absent if it would do nothing. They hold only in the `context`. */
export function remediesFor(
  check: SampleCheck,
  names: string[],
  { dropSamples, pairSamples }: StudySettings,
  context?: string,
): { drop?: { dropSamples: string[] }; rePair?: { pairSamples: string[] } } {
  // A shift is mended in the file. Re-pairing would move each sample's covariates along with the misnamed expression.
  if (check.shift !== 0) return {};
  const limited = (name: string): string => (context === undefined ? name : inContext(context, name));
  const suspects = pick(names, doubtedIn(check)).map(limited);
  // A pair names genotypes as the files do, so one that builds on an earlier pair has to be left to the user.
  const pairs = closedSwaps(check).map((i) => [limited(names[i]), names[check.best[i]]]);
  const isFresh = pairs.every(([own]) => !pairSamples.some((pair) => pair.startsWith(`${own}=`)));
  return {
    ...(suspects.length > 0 && { drop: { dropSamples: [...dropSamples, ...suspects] } }),
    ...(pairs.length > 0 &&
      isFresh && { rePair: { pairSamples: [...pairSamples, ...pairs.map((pair) => pair.join('='))] } }),
  };
}

export function samplesTable(check: SampleCheck, names: string[], only?: number[]): Table {
  const { best, evidence, swapped, twin } = check;
  const isJudged = canTell(check);
  return listTable(
    'samples',
    [...largestFirst(evidence)].filter((i) => !only || only.includes(i)),
    [
      [{ name: 'sample', title: 'Sample', kind: 'text' }, (i) => names[i]],
      [
        { name: 'best_match', title: 'Best match', help: 'Whose genotypes fit its expression best.', kind: 'text' },
        (i) => (isJudged ? names[best[i]] : ''),
      ],
      [
        {
          name: 'evidence',
          title: 'Evidence',
          help: 'By how much that beats its own genotypes, as a natural log-likelihood.',
          kind: 'number',
        },
        (i) => (isJudged ? evidence[i] : NaN),
      ],
      [{ name: 'swapped', title: 'Swapped', kind: 'flag' }, (i) => swapped.includes(i)],
      [{ name: 'duplicate_of', title: 'Same genotypes as', kind: 'text' }, (i) => names[twin[i]] ?? ''],
    ],
  );
}

function shiftText({ shift, eGenes, best }: SampleCheck): string {
  const at = (own: number): number => eGenes[SHIFTS.indexOf(own)];
  if (shift === 0) {
    const most = Math.max(...SHIFTS.filter((own) => own !== 0).map(at));
    return `The check found ${counted(at(0), 'eGene')} with the expression columns as given, and ${most === 0 ? 'none' : `at most ${thousands(most)}`} with them shifted by 1 to ${LARGEST_SHIFT} places either way.`;
  }
  const [places, side] = [counted(Math.abs(shift), 'column'), shift > 0 ? 'right' : 'left'];
  const spared = best.filter((match, sample) => match === sample).length;
  const ofSpared =
    spared === 0
      ? ''
      : ` However, ${counted(spared, 'sample fits its', 'samples fit their')} own genotypes as given, so the shift may cover only part of the file: go by each sample’s best match.`;
  return (
    `The expression file’s columns are shifted: each sample’s values seem to lie ${places} to the ${side} of its name. ` +
    `Read that way, the study has ${counted(at(shift), 'eGene')}, against ${thousands(at(0))} as given. ` +
    `To mend it, move the sample names in the file’s header ${places} to the ${side}, see which sample belongs at each end, and load the file again.${ofSpared}`
  );
}

function swapText(check: SampleCheck, names: string[]): string {
  const { eqtls, unlinked, lociNeeded, swapped, best } = check;
  if (!canTell(check)) {
    return `It cannot tell whether the samples are rightly paired. With significant eQTLs at ${counted(unlinked, 'unlinked locus', 'unlinked loci')}, swapped samples cannot be told from chance: that takes ${lociNeeded}. If you expected more, check that the files name their samples rightly.`;
  }
  const at = `At ${counted(eqtls, 'significant eQTL')}`;
  return swapped.length === 0
    ? `${at}, no sample’s expression clearly fits another’s genotypes better than its own.`
    : `${at}, the expression of ${counted(swapped.length, 'sample')} fits another’s genotypes, such as ${quoted(names[swapped[0]])} with those of ${quoted(names[best[swapped[0]]])}.`;
}

export function checkSummary(check: SampleCheck, names: string[]): string {
  const { duplicates, twin, isWidened } = check;
  const ofTwins = duplicates.map((i) => `${names[i]} = ${names[twin[i]]}`);
  return [
    isWidened && 'This check uses the whole genome, whatever region, variants or genes are chosen.',
    shiftText(check),
    swapText(check, names),
    duplicates.length > 0 &&
      `${counted(duplicates.length, 'sample has', 'samples have')} the genotypes of another: ${someOf(ofTwins)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
