// The user's work as it is in memory. schema.ts says how it is stored.
import { group } from 'd3';
import { ANALYSES } from '../analyses';
import { remembered } from '../base/remembered';
import { defaults, type AnyValues, type Settings } from '../base/setting';
import { settingsOf, type Analysis } from '../engine/analysis';
import type { References, Shape } from '../formats/references/references';
import type { InputRecord } from '../formats/roles';
import { byName } from '../numerics/matrices/columns';
import { indexOfId } from '../study/genome/feature-ids';
import { STUDY_SETTINGS, type StudySettings } from '../study/settings';
import type { Study } from '../study/study';
import { replaced } from './pieces';
import { publicStudy, publicValues, SampleNames, WITHHELD_NAME } from './withhold';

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

/** A run of another phenotype set than the chosen one. */
export interface OtherRun {
  method: string;
  run: Run;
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
  /** Tells apart the rows of a result that have one gene and one variant. */
  part?: string;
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
  otherRuns?: OtherRun[];
  /** Only the browser keeps these. */
  jobs?: Partial<Record<string, Job>>;
  referenceFiles: ReferenceFile[];
  settings: AllSettings;
  view: View;
}

/** The present study, and that of each run. */
export function studiesIn({ study, runs, otherRuns = [] }: Pick<Project, 'study' | 'runs' | 'otherRuns'>): Study[] {
  const all = [...Object.values(runs), ...otherRuns.map(({ run }) => run)];
  return [...new Set([study, ...all.flatMap((run) => run?.study ?? [])])];
}

/** The project as it would be with each phenotype set chosen that has results, starting with the one that is. */
export function bySet<Work extends Pick<Project, 'runs' | 'otherRuns'>>(project: Work): Work[] {
  const sets = group(project.otherRuns ?? [], ({ run }) => run.study.set?.name).values();
  return [
    project,
    ...Array.from(sets, (runs) => ({
      ...project,
      runs: Object.fromEntries(runs.map(({ method, run }) => [method, run])),
    })),
  ];
}

/** A copy in which every field that is one of these names is masked. */
function withMasked<Value extends object>(value: Value, names: unknown[]): Value {
  if (names.length === 0) return value;
  return replaced(value, (part) => {
    const fields = Object.getPrototypeOf(part) === Object.prototype ? Object.entries(part) : [];
    if (!fields.some(([, field]) => names.includes(field))) return undefined;
    const masked = fields.map(([key, field]) => [key, names.includes(field) ? WITHHELD_NAME : (field as unknown)]);
    return withMasked(Object.fromEntries(masked) as object, names);
  }) as Value;
}

/** All that can be shared: it says nothing about any individual. Every part is made anew from what may stay. */
export function resultsOnly(project: Project): Project {
  const studies = studiesIn(project);
  const names = new SampleNames(studies);
  const otherKey = crypto.getRandomValues(new Uint32Array(4)).join();
  const shared = remembered((study: Study) => publicStudy(study, names, otherKey));
  function sharedRun(name: string, { study, settings: given, result, control, seconds }: Run): Run {
    const settings = publicValues(GROUPS[name], given, names);
    // A result may repeat a setting, as a scan does the name of its covariate.
    const masked = Object.keys(given).flatMap((key) =>
      settings[key] === WITHHELD_NAME && given[key] !== WITHHELD_NAME ? [given[key]] : [],
    );
    return {
      study: shared(study),
      settings,
      result: withMasked(result, masked),
      control: control && withMasked(control, masked),
      seconds,
    };
  }
  const { screen, tabs, selection, showCandidates } = project.view;
  const ifListed = (kind: 'genes' | 'variants', id?: string): string | undefined =>
    studies.some(({ catalog }) => indexOfId(catalog[kind], id) >= 0) ? id : undefined;
  return {
    study: shared(project.study),
    runs: byName(Object.keys(project.runs), (name) => project.runs[name] && sharedRun(name, project.runs[name])),
    otherRuns: project.otherRuns?.map(({ method, run }) => ({ method, run: sharedRun(method, run) })),
    referenceFiles: project.referenceFiles.map((file) =>
      withMasked(file, names.mask(file.name) === file.name ? [] : [file.name]),
    ),
    settings: {
      ...byName(Object.keys(GROUPS), (name) => publicValues(GROUPS[name], project.settings[name], names)),
      study: shared(project.study).settings,
    },
    view: {
      screen,
      tabs,
      selection: {
        gene: ifListed('genes', selection.gene),
        variant: ifListed('variants', selection.variant),
        partner: ifListed('variants', selection.partner),
      },
      showCandidates,
    },
  };
}
