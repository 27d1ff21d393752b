import * as v from 'valibot';
import { METHOD_NAMES } from '../analyses/index';
import { byName } from '../numerics/columns';
import type { Settings } from '../base/setting';
import { GROUPS, SCREENS, type Group, type Project } from './project';

const names = v.custom<string[]>(Array.isArray);
const features = v.looseObject({ ids: names, symbols: names, loci: v.looseObject({ first: v.instance(Int32Array) }) });
const anyObject = v.looseObject({});

function settingsOf(settings: Settings): v.GenericSchema {
  return v.looseObject(
    byName(Object.keys(settings), (key) =>
      v.custom((value) => {
        const setting = settings[key];
        try {
          return setting.format(setting.parse(setting.format(value))) === setting.format(value);
        } catch {
          return false;
        }
      }),
    ),
  );
}

const loaded = v.looseObject({
  inputs: v.array(v.looseObject({ name: v.string(), sha256: v.string() })),
  settings: settingsOf(GROUPS.study),
  catalog: v.looseObject({ variants: features, genes: features, landmarks: features, chromosomes: names }),
  sizes: v.object({ samples: v.number(), variants: v.number(), genes: v.number() }),
  adjustedFor: names,
  individuals: v.optional(
    v.looseObject({ files: v.array(anyObject), dataset: anyObject, preparation: anyObject, study: anyObject }),
  ),
});

const PROJECT = v.object({
  loaded,
  runs: v.strictObject(
    byName(METHOD_NAMES, (name) =>
      v.optional(v.looseObject({ loaded, settings: settingsOf(GROUPS[name]), result: anyObject })),
    ),
  ),
  referenceFiles: v.array(v.looseObject({ references: anyObject })),
  settings: v.object(byName(Object.keys(GROUPS) as Group[], (name) => settingsOf(GROUPS[name]))),
  view: v.object({
    screen: v.picklist(SCREENS),
    tabs: anyObject,
    selection: v.record(v.string(), v.optional(v.string())),
    showCandidates: v.boolean(),
  }),
});

/** Whether a value has a project's outline, and settings that are all in range. */
export function isProject(value: unknown): value is Project {
  return v.is(PROJECT, value);
}
