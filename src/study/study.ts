import type { StudyContents } from '../formats/contents';
import type { InputRecord } from '../formats/roles';
import { pick } from '../numerics/arrays/indices';
import { codeTexts } from '../numerics/arrays/texts';
import { narrow } from '../numerics/matrices/matrix-view';
import { shuffleCohort, type Cohort, type Traits } from './cohort';
import { TRAITS } from './contexts/names';
import { contextCohortOf, datasetOfSet } from './contexts/sets';
import { summaryOfSet, type SetSummary } from './contexts/summary';
import { sexGroupsGiven, sexLinkedVariants } from './covariates/sexes';
import { founderRows } from './cross/probabilities';
import { perMillion } from './expression/counts';
import { measuredScaleOf } from './expression/scale';
import { selectGenes, selectVariants, type Catalog, type Variants } from './genome/catalog';
import { cisDistanceOf } from './genome/cis';
import type { ShardMembers } from './genome/scope';
import type { Shelf } from './genotypes/on-disk';
import { inMemory } from './genotypes/source';
import { identitiesIn, type Identities } from './identities';
import { genotypeSourceOf, probabilitySourceOf, type Dataset } from './load/dataset';
import type { Kept } from './load/kept';
import { isMixed } from './relatedness/choose';
import { kinshipSource } from './relatedness/describe';
import { chromosomeGroups, type Relatedness } from './relatedness/relatedness';
import type { StudySettings } from './settings';

/** An input, and what was read from it. */
export interface ReadFile extends InputRecord {
  contents?: Partial<StudyContents>;
}

/** What a cohort was made from: enough to say how, and to make it again under other settings. */
export interface Origin {
  files: ReadFile[];
  /** Of the phenotype set, where there are contexts. `joined` then has them all. */
  dataset: Dataset;
  joined?: Dataset;
  kept: Kept;
  /** Where the dataset's files are found, if it has any. */
  shelf: Shelf;
}

/** A study that is ready to analyse. It is replaced whole, or not at all. */
export interface Study {
  inputs: InputRecord[];
  /** The design, if the data are one of the examples. */
  simulated?: string;
  settings: StudySettings;
  catalog: Catalog;
  /** Where the traits are the phenotype set, they are not counted as genes. With `markers`, the variants are positions. */
  sizes: Record<'samples' | 'variants' | 'genes', number> & Partial<Record<'traits' | 'markers', number>>;
  adjustedFor: string[];
  /** For a study with contexts, and for the traits: the contexts’ names, and the phenotype set that is analysed. */
  set?: SetSummary;
  /** What the automatic settings chose to do. `kinship` says where a mixed model's came from. */
  remedies?: { isScaledByTmm: boolean; isMixed: boolean; kinship?: string };
  /**
   * In a results-only project, the settings that spoke of individuals. `settings` has their defaults in their place,
   * `counts` says how many items each had, and `digest` tells whether other values are the same.
   */
  withheld?: { counts: Record<string, number>; digest: string };
  /** These three concern individuals, so a results-only project has none of them. */
  cohort?: Cohort;
  origin?: Origin;
  /** Only where the data have been left behind, as in a shard. */
  identities?: Identities;
}

export type WholeStudy = Study & { cohort: Cohort; origin: Origin };

/** All that an analysis sees of a study. */
export interface Subject {
  catalog: Catalog;
  cohort: Cohort;
  shard?: ShardMembers;
}

export function isWhole(study: Study | undefined): study is WholeStudy {
  return study?.cohort !== undefined;
}

export function recordOf({ role, name, bytes, sha256, context }: InputRecord): InputRecord {
  return { role, name, bytes, sha256, ...(context !== undefined && { context }) };
}

function relatednessOf(
  { dataset, kept, shelf }: Origin,
  { heritability }: StudySettings,
  onX?: Uint8Array,
): Relatedness | undefined {
  const { samples, variants, relatedness } = kept;
  if (!isMixed(relatedness)) return undefined;
  const { kinship, catalog, cross } = dataset;
  const byFounder = cross?.ofFounders ? cross : undefined;
  // Each founder's dosage at a position counts as a variant.
  const from = Int32Array.from(
    Array.from(relatedness.variants).flatMap((variant) => Array<number>(byFounder?.width ?? 1).fill(variant)),
  );
  // Close relatives are the same whichever chromosome is tested.
  const making = relatedness.remedy === 'families' ? new Int32Array(0) : from;
  const { ofMaking, ofKept } = chromosomeGroups(catalog.variants, making, variants, samples.length, onX);
  const genotypes = byFounder
    ? inMemory(founderRows(byFounder, relatedness.variants, narrow(dataset.genotypes, samples).columns))
    : genotypeSourceOf(dataset, shelf, samples, from);
  if (relatedness.remedy === 'families') return { source: { relativesBy: genotypes }, groups: ofKept, heritability };
  const source = kinship
    ? {
        matrix: narrow(
          kinship,
          samples,
          samples.map((sample) => kinship.rows[sample]),
        ),
      }
    : { genotypes, groups: ofMaking };
  return { source, groups: ofKept, heritability };
}

/** The files as they were joined, with all their contexts. */
export function joinedOf({ dataset, joined }: Pick<Origin, 'dataset' | 'joined'>): Dataset {
  return joined ?? dataset;
}

/** `dataset` is the files as they were joined. */
export function originOf({ dataset, kept, ...rest }: Omit<Origin, 'joined'>): Origin {
  return kept.set
    ? { ...rest, kept, joined: dataset, dataset: datasetOfSet(dataset, kept.set) }
    : { ...rest, kept, dataset };
}

function contextsOf({ joined, kept: { set, samples, genes } }: Origin): Cohort['contexts'] {
  if (!joined || !set || !('values' in set)) return undefined;
  const coverage = { individuals: samples.map((i) => set.individuals[i]), genes: genes.map((i) => set.genes[i]) };
  return set.contexts.map((context) => contextCohortOf(joined, context, coverage));
}

function traitsOf(origin: Origin, settings: StudySettings): Traits | undefined {
  const { files, shelf, dataset, kept } = origin;
  if (!kept.traits) return undefined;
  const own = originOf({ files, shelf, dataset: joinedOf(origin), kept: kept.traits });
  const { catalog, cohort } = studyFrom(own, { ...settings, shuffle: null });
  const numberOf = new Map(pick(own.dataset.samples, kept.traits.samples).map((name, i) => [name, i]));
  const individuals = kept.samples.map((sample) => numberOf.get(dataset.samples[sample]) ?? -1);
  return { names: catalog.genes.ids, cohort, individuals };
}

/** A test of founders' haplotypes has nothing to do with the alleles of the marker that lies there. */
function withoutAlleles({ otherAlleles: _otherAlleles, ...variants }: Variants): Variants {
  return { ...variants, alleles: codeTexts(variants.ids.length, () => '') };
}

export function studyFrom(origin: Origin, settings: StudySettings): WholeStudy {
  const { dataset, files, shelf } = origin;
  const { samples, variants, genes, adjustment, adjustedFor, cisSpans, scale, sexGroups, libraries } = origin.kept;
  const [all, { relatedness }] = [dataset.catalog, origin.kept];
  const cross = origin.kept.markers && dataset.cross;
  const keptVariants = selectVariants(cross?.ofFounders ? withoutAlleles(all.variants) : all.variants, variants);
  const onX = sexGroups && sexLinkedVariants({ ...all, variants: keptVariants });
  const cohort: Cohort = {
    genotypes: cross
      ? probabilitySourceOf(dataset, cross, samples, variants)
      : genotypeSourceOf(dataset, shelf, samples, variants),
    expression: perMillion(narrow(dataset.expression, samples, genes), libraries),
    covariates: dataset.covariates.map((covariate) => ({ ...covariate, cells: pick(covariate.cells, samples) })),
    ...(dataset.set && { setName: dataset.set.name, contexts: contextsOf(origin) }),
    traits: traitsOf(origin, settings),
    fillsFromLinkage: settings.fillCalls === 'linked',
    relatedness: relatednessOf(origin, settings, onX),
    ploidy: dataset.ploidy,
    transform: settings.transform,
    scale: scale ?? measuredScaleOf(narrow(dataset.expression, samples), settings),
    adjustment,
    sexLinked:
      sexGroups && onX?.includes(1) ? { ...sexGroupsGiven(sexGroups, adjustment.basis), variants: onX } : undefined,
  };
  return {
    inputs: files.map(recordOf),
    settings,
    catalog: {
      ...all,
      variants: keptVariants,
      genes: selectGenes(all.genes, genes),
      cisDistance: cisDistanceOf(all, settings.cisDistance, origin.kept.isFragmented),
      cisSpans,
      isTransByChromosome: origin.kept.isTransByChromosome,
      ...(all.cross && !cross && { cross: { ...all.cross, isOnMarkers: true } }),
    },
    sizes: {
      samples: samples.length,
      variants: variants.length,
      ...(origin.kept.markers && { markers: origin.kept.markers.length }),
      ...(cohort.setName === TRAITS ? { genes: 0, traits: genes.length } : { genes: genes.length }),
      ...(cohort.traits && { traits: cohort.traits.names.length }),
    },
    remedies: {
      isScaledByTmm: libraries !== undefined,
      isMixed: cohort.relatedness !== undefined,
      kinship: isMixed(relatedness) ? kinshipSource(relatedness) : undefined,
    },
    adjustedFor,
    ...(origin.joined && origin.kept.set && { set: summaryOfSet(origin.joined, origin.kept.set) }),
    cohort: settings.shuffle === null ? cohort : shuffleCohort(cohort, settings.shuffle),
    origin,
  };
}

export function identitiesOf({ origin, identities }: Study): Identities | undefined {
  return origin ? identitiesIn(origin) : identities;
}

/** Without genotypes, expression and covariates. It still names samples, so it is not fit to be shared. */
export function withoutData(study: Study): Study {
  return { ...study, cohort: undefined, origin: undefined, identities: identitiesOf(study) };
}
