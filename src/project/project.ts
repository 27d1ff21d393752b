// The user's work as it is in memory. schema.ts says how it is stored.
import { ANALYSES } from '../analyses';
import { remembered } from '../base/remembered';
import { defaults, type AnyValues, type Settings } from '../base/setting';
import { settingsOf, type Analysis } from '../engine/analysis';
import type { References, Shape } from '../formats/references/references';
import type { InputRecord } from '../formats/roles';
import { byName } from '../numerics/columns';
import { STUDY_SETTINGS, type StudySettings } from '../study/settings';
import { withoutIndividuals, type Study } from '../study/study';

/** The settings that a project keeps under an analysis's name: not those that it takes from the one it needs. */
function ownSettings(analysis: Analysis): Settings {
  const taken = analysis.needs ? settingsOf(analysis.needs) : {};
  return Object.fromEntries(Object.entries(settingsOf(analysis)).filter(([key]) => !(key in taken)));
}

/** Every setting: the study's, and each analysis's under its name. */
export const GROUPS: Record<string, Settings> = {
  study: STUDY_SETTINGS,
  ...Object.fromEntries(ANALYSES.map((analysis) => [analysis.name, ownSettings(analysis)])),
};

export type AllSettings = Record<string, AnyValues> & { study: StudySettings };

export function defaultSettings(): AllSettings {
  return byName(Object.keys(GROUPS), (name) => defaults(GROUPS[name])) as AllSettings;
}

/** A finished run, with the study and settings that it came from. */
export interface Run {
  study: Study;
  settings: AnyValues;
  result: object;
  seconds: number;
  /** The same run on shuffled samples, once that has finished too. */
  control?: object;
}

/** A run that has been started, and has neither finished nor been cancelled. */
export interface Job {
  study: Study;
  settings: AnyValues;
  /** The shuffled control of the last run, as `--shuffle` with the run's seed would give. */
  isControl: boolean;
}

export interface ReferenceFile extends InputRecord {
  references: References;
  /** Where the user had to say how it is meant. */
  shape?: Shape;
}

/** By ID, so that it means the same in every result. With a partner, it is a pair. */
export interface Selection {
  gene?: string;
  variant?: string;
  partner?: string;
}

export function referencesIn(files: ReferenceFile[]): References {
  return {
    gwas: files.flatMap(({ references }) => references.gwas ?? []),
    truth: files.flatMap(({ references }) => references.truth),
    interactions: files.flatMap(({ references }) => references.interactions),
  };
}

export interface View {
  /** One of the shell's own, or an analysis's name. */
  screen: string;
  /** The open tab of each screen. */
  tabs: Partial<Record<string, string>>;
  selection: Selection;
  /** Whether lists hold the candidates too, or only the supported findings. */
  showCandidates: boolean;
}

export const FIRST_VIEW: View = { screen: 'study', tabs: {}, selection: {}, showCandidates: false };

export interface Project {
  study: Study;
  /** By the name of the analysis. */
  runs: Partial<Record<string, Run>>;
  /** Only the browser keeps these. */
  jobs?: Partial<Record<string, Job>>;
  referenceFiles: ReferenceFile[];
  settings: AllSettings;
  view: View;
}

export function resultsOnly(project: Project): Project {
  const stripped = remembered(withoutIndividuals);
  const runs = Object.entries(project.runs).map(([name, run]) => [name, run && { ...run, study: stripped(run.study) }]);
  return { ...project, study: stripped(project.study), runs: Object.fromEntries(runs) as Project['runs'] };
}
