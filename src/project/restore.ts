// From the stored form of any version to a project in memory. Everything is checked on the way.
import * as v from 'valibot';
import { METHODS } from '../analyses';
import type { Settings, Values } from '../base/setting';
import type { Analysis } from '../engine/analysis';
import { areIndicesBelow } from '../engine/reporting/result-schema';
import { byName } from '../numerics/matrices/columns';
import { EMPTY_SHELF, variantsIn, type Shelf } from '../study/genotypes/on-disk';
import type { Dataset } from '../study/load/dataset';
import type { Kept } from '../study/load/kept';
import { STUDY_SETTINGS } from '../study/settings';
import { originOf, studyFrom, type Study } from '../study/study';
import { damaged } from './container';
import { migrate } from './migrations';
import { GROUPS, type AllSettings, type OtherRun, type Project, type Run } from './project';
import { DATA, HEAD, REFERENCE_FILE, STUDY, type Head, type Stored } from './schema';

/** A setting that the stored work does not mention takes the value that reproduces it. */
export function parsed<S extends Settings>(settings: S, texts: Partial<Record<string, string>> = {}): Values<S> {
  return byName(Object.keys(settings), (key) => {
    const setting = settings[key];
    const text = texts[key] ?? setting.whenAbsent;
    return text === undefined ? setting.default : setting.parse(text);
  }) as Values<S>;
}

function fits(
  { samples, variants, markers, genes, adjustment, sexGroups, libraries, relatedness }: Kept,
  { catalog, ...dataset }: Dataset,
): boolean {
  const { basis, numericBasis, strata } = adjustment;
  const rows = dataset.files?.reduce((total, file) => total + variantsIn(file), 0) ?? dataset.genotypes.rows.length;
  return (
    areIndicesBelow(samples, Math.min(dataset.genotypes.columns.length, dataset.expression.columns.length)) &&
    areIndicesBelow(variants, Math.min(catalog.variants.ids.length, rows)) &&
    areIndicesBelow(relatedness?.variants ?? variants, rows) &&
    (!markers ||
      (areIndicesBelow(markers, rows) &&
        variants.every((variant) => (dataset.cross?.positions[variant] ?? -1) >= 0))) &&
    areIndicesBelow(genes, Math.min(catalog.genes.ids.length, dataset.expression.rows.length)) &&
    [
      basis[0],
      ...basis,
      ...numericBasis,
      strata,
      sexGroups ?? strata,
      libraries?.sizes ?? strata,
      libraries?.factors ?? strata,
    ].every((column) => column?.length === samples.length)
  );
}

function projectFrom(
  { head: unchecked, records }: Stored,
  shelf: Shelf,
  onRecord: (value: object, key: string) => void,
): Project {
  const head = v.parse(HEAD, unchecked);
  const made = new Map<string, object>();
  /** A record that several name becomes one object. */
  function get<Value extends object>(
    key: string,
    make: (record: unknown) => Value,
    owner = (value: Value): object => value,
  ): Value {
    const value = (made.get(key) as Value | undefined) ?? make(records[key]);
    made.set(key, value);
    onRecord(owner(value), key);
    return value;
  }
  const getStudy = (key: string): Study =>
    get(key, (record): Study => {
      const stored = v.parse(STUDY, record);
      const settings = parsed(STUDY_SETTINGS, stored.settings);
      if (!('data' in stored)) return { ...stored, settings };
      const data = get(
        stored.data,
        (value) => v.parse(DATA, value),
        ({ dataset }) => dataset,
      );
      const origin = originOf({ ...data, kept: stored.kept, shelf });
      const { traits } = stored.kept;
      const traitsFit = !traits || fits(traits, originOf({ ...data, kept: traits, shelf }).dataset);
      if (!fits(stored.kept, origin.dataset) || !traitsFit) throw new RangeError('The study does not fit its data.');
      return { ...studyFrom(origin, settings), simulated: stored.simulated };
    });
  function getRun(method: Analysis, { settings, result, control, seconds, ...stored }: Head['runs'][string]): Run {
    const study = getStudy(stored.study);
    const { variants, genes } = study.catalog;
    const schema = method.resultSchema({ variants: variants.ids.length, genes: genes.ids.length });
    const getResult = (key: string): object => get(key, (record) => v.parse(schema, record) as object);
    return {
      study,
      settings: parsed(GROUPS[method.name], settings),
      result: getResult(result),
      control: control === undefined ? undefined : getResult(control),
      seconds,
    };
  }

  const runs: Project['runs'] = {};
  const otherRuns: OtherRun[] = [];
  const jobs: Project['jobs'] = {};
  for (const method of METHODS) {
    const { name } = method;
    if (name in head.runs) runs[name] = getRun(method, head.runs[name]);
    for (const other of head.otherRuns ?? []) {
      if (other.method === name) otherRuns.push({ method: name, run: getRun(method, other) });
    }
    if (name in head.jobs) {
      const { study, settings, parts, isControl } = head.jobs[name];
      jobs[name] = get(parts, () => ({ study: getStudy(study), settings: parsed(GROUPS[name], settings), isControl }));
    }
  }
  return {
    study: getStudy(head.study),
    runs,
    otherRuns,
    jobs,
    referenceFiles: head.referenceFiles.map((key) => get(key, (record) => v.parse(REFERENCE_FILE, record))),
    settings: byName(Object.keys(GROUPS), (name) => parsed(GROUPS[name], head.settings[name])) as AllSettings,
    view: head.view,
  };
}

/** `name` is for the message. `onRecord` hears which key each large object was stored under. */
export function restore(
  name: string,
  version: number,
  stored: Stored,
  shelf: Shelf = EMPTY_SHELF,
  onRecord: (value: object, key: string) => void = () => {},
): Project {
  try {
    return projectFrom(migrate(version, stored), shelf, onRecord);
  } catch (cause) {
    throw Object.assign(damaged(name), { cause });
  }
}
