// An analysis as plain data: what the explorer shows, the browser keeps, and a project file holds.
// docs/project-file.md describes it. A change to its shape needs a new format version and a migration.
import { METHOD_NAMES, METHODS, type MethodName, type ResultOf } from '../analyses/index';
import { ENRICHMENT_SETTINGS } from '../analyses/enrich/definition';
import type { DESIGNS } from '../simulate/designs';
import { byName } from '../numerics/columns';
import type { Catalog } from '../study/genome/catalog';
import type { StudyContents } from '../formats/contents';
import type { Dataset } from '../study/load/dataset';
import { studyFrom, type Preparation, type Study } from '../study/load/prepare';
import type { References } from '../formats/references/references';
import { defaults, type Settings, type Values } from '../base/setting';
import { JOIN_SETTINGS, STUDY_SETTINGS } from '../study/settings';
import type { InputRecord } from '../formats/roles';
import { READ_SETTINGS } from '../formats/settings';

type MethodGroups = { [Name in MethodName]: (typeof METHODS)[Name]['settings'] & (typeof METHODS)[Name]['cutoffs'] };

export const GROUPS = {
  study: { ...STUDY_SETTINGS, ...READ_SETTINGS, ...JOIN_SETTINGS },
  ...(byName(METHOD_NAMES, (name) => ({ ...METHODS[name].settings, ...METHODS[name].cutoffs })) as MethodGroups),
  enrich: ENRICHMENT_SETTINGS,
};

export type Group = keyof typeof GROUPS;
export type AllSettings = { [Name in Group]: Values<(typeof GROUPS)[Name]> };

export function defaultSettings(): AllSettings {
  return byName(Object.keys(GROUPS) as Group[], (name) => defaults<Settings>(GROUPS[name])) as AllSettings;
}

/** An input, and what was read from it. */
export interface ReadFile extends InputRecord {
  contents?: Partial<StudyContents>;
}

/** Everything that concerns single samples. */
export interface Individuals {
  files: ReadFile[];
  dataset: Dataset;
  preparation: Preparation;
  study: Study;
}

/** A study that is ready to analyse, with all that led to it. It is replaced whole, or not at all. */
export interface Loaded {
  inputs: InputRecord[];
  /** The design, if the data are one of the examples. */
  simulated?: keyof typeof DESIGNS;
  settings: AllSettings['study'];
  catalog: Catalog;
  sizes: Record<'samples' | 'variants' | 'genes', number>;
  adjustedFor: string[];
  /** Absent from a results-only project. */
  individuals?: Individuals;
}

/** A finished run, with the study and settings that it came from. */
export interface Run<Name extends MethodName = MethodName> {
  loaded: Loaded;
  settings: AllSettings[Name];
  result: ResultOf<Name>;
  seconds: number;
  /** The same run on shuffled samples, once that has finished too. */
  control?: ResultOf<Name>;
}

export interface ReferenceFile extends InputRecord {
  references: References;
}

export const SCREENS = ['start', 'study', ...METHOD_NAMES, 'enrich', 'gene', 'save'] as const;
export type Screen = (typeof SCREENS)[number];

/** By ID, so that it means the same in every result. With a partner, it is a pair. */
export interface Selection {
  gene?: string;
  variant?: string;
  partner?: string;
}

export interface View {
  screen: Screen;
  /** The open tab of each screen. */
  tabs: Partial<Record<Screen, string>>;
  selection: Selection;
  /** Whether lists hold the candidates too, or only the supported findings. */
  showCandidates: boolean;
}

export const FIRST_VIEW: View = { screen: 'study', tabs: {}, selection: {}, showCandidates: false };

export interface Project {
  loaded: Loaded;
  runs: { [Name in MethodName]?: Run<Name> };
  referenceFiles: ReferenceFile[];
  settings: AllSettings;
  view: View;
}

export function recordOf({ role, name, bytes, sha256 }: InputRecord): InputRecord {
  return { role, name, bytes, sha256 };
}

export function loadedFrom(
  files: ReadFile[],
  dataset: Dataset,
  preparation: Preparation,
  settings: Loaded['settings'],
): Loaded & { individuals: Individuals } {
  const study = studyFrom(dataset, preparation, settings);
  const { samples, variants, genes, adjustedFor } = preparation;
  return {
    inputs: files.map(recordOf),
    settings,
    catalog: study.catalog,
    sizes: { samples: samples.length, variants: variants.length, genes: genes.length },
    adjustedFor,
    individuals: { files, dataset, preparation, study },
  };
}

export function referencesIn(files: ReferenceFile[]): References {
  return {
    truth: files.flatMap(({ references }) => references.truth),
    interactions: files.flatMap(({ references }) => references.interactions),
  };
}

/** Lists what stays, so that a field added later is left out until someone decides that it may stay. */
export function withoutIndividuals({ inputs, simulated, settings, catalog, sizes, adjustedFor }: Loaded): Loaded {
  return { inputs, simulated, settings, catalog, sizes, adjustedFor };
}

export function resultsOnly(project: Project): Project {
  const loaded = withoutIndividuals(project.loaded);
  const runs = Object.entries(project.runs).map(([name, run]) => [
    name,
    { ...run, loaded: run.loaded === project.loaded ? loaded : withoutIndividuals(run.loaded) },
  ]);
  return { ...project, loaded, runs: Object.fromEntries(runs) as Project['runs'] };
}
