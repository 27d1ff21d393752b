// Tells a reader of genotypes what the study's other files and settings let it leave out.
import { attempt } from '../../base/attempt';
import { valuesFor } from '../../base/setting';
import { chromosomeName } from '../../formats/variants/chromosomes';
import type { Matrix, StudyContents } from '../../formats/contents';
import type { InputRecord } from '../../formats/roles';
import { READ_SETTINGS, type ReadOptions } from '../../formats/settings';
import type { People } from '../../formats/variants/people';
import { indices } from '../../numerics/arrays/indices';
import { packRows } from '../../numerics/matrices/packed-rows';
import { isSplit } from '../contexts/split';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import { joinContents } from './join';
import { chosenGenotypes } from './prepare';

const CHOOSE_SAMPLES = [
  'subset',
  'ignoreCovariates',
  'adjustFor',
  'categorical',
  'matchByPosition',
  'matchByNumber',
  'pairSamples',
  'dropSamples',
  'contextsBy',
  'individualsBy',
  'contextsInNames',
  'traitPhenotypes',
] as const;

export function isSieved({ region, minFrequency }: StudySettings): boolean {
  return region !== null || minFrequency > 0;
}

/** All that decides what a sieve leaves out. A file that is held in part must be read again when this changes. */
export function sieveKey(
  settings: StudySettings,
  inputs: Pick<Partial<InputRecord>, 'role' | 'sha256' | 'context'>[],
): string {
  const keys = ['region', 'minFrequency', ...(settings.minFrequency > 0 ? CHOOSE_SAMPLES : [])] as const;
  const others = inputs.filter(({ role }) => role && role !== 'genotypes' && role !== 'companion');
  return JSON.stringify([
    keys.map((key) => (STUDY_SETTINGS[key].format as (value: unknown) => string)(settings[key])),
    others.map(({ sha256 = '', context }) => sha256 + (context ? ' in a context' : '')).sort(),
  ]);
}

/** Matches a stand-in for the genotypes, which has their samples and one variant. */
function analysedColumns(people: People, others: StudyContents, settings: StudySettings): Int32Array | undefined {
  const count = people.samples.length;
  if (others.expression.length === 0) return indices(count);
  const standIn: Matrix = { ...people, source: '', ids: [''], values: packRows(count, [new Float64Array(count)]) };
  const contents = { ...others, genotypes: [standIn], variantPositions: [], genePositions: [], kinships: [] };
  // The real join meets the same fault, and reports it.
  return attempt(() => chosenGenotypes(joinContents(contents, settings).dataset, settings).columns).value;
}

/** What a reader of genotypes is told of the rest of the study. */
export interface Surroundings {
  studyOverFile: number;
  /** What the files besides the genotypes hold, where that could spare the reader any work. */
  others?: StudyContents;
}

/** Without its surroundings, the whole file is read and held. */
export function readOptionsFor(settings: StudySettings, surroundings?: Surroundings): ReadOptions {
  const { studyOverFile, others } = surroundings ?? {};
  const plain = { ...valuesFor(READ_SETTINGS, settings), studyOverFile };
  if (!others) return plain;
  const ofGenes = [...others.genePositions, ...others.expression.flatMap(({ positions }) => positions ?? [])];
  const hasTraits = others.traitTables.length + settings.traitPhenotypes.length > 0;
  const hasSets = hasTraits || isSplit(settings) || others.expression.some(({ context }) => context);
  const sieve = {
    // A position file may move any variant into the region.
    region: others.variantPositions.length > 0 ? null : settings.region,
    chromosomesWithGenes: [...new Set(ofGenes.flatMap(({ chromosomes }) => chromosomes))].map(chromosomeName),
    // Each phenotype set has its own frequencies.
    minFrequency: hasSets ? 0 : settings.minFrequency,
  };
  return {
    ...plain,
    sieve: isSieved(settings) ? sieve : undefined,
    analysed: (people) => analysedColumns(people, others, settings),
  };
}
