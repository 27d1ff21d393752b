import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { ANALYSES, analysisNamed } from '../../src/analyses';
import { valuesFor } from '../../src/base/setting';
import { methodOf } from '../../src/engine/analysis';
import { openProject, unpackProject, writeProject } from '../../src/project/file';
import { referencesIn } from '../../src/project/project';
import { storesIn } from './browser-storage';
import { sourceOf, textsOf } from './studies';

/** All of these were saved by the explorer in format 1, and must never be written again. */
export const version1Path = (name) => resolve(import.meta.dirname, '../fixtures/project-1', name);
export const fixture = (name) => readFileSync(version1Path(name));

/** These were saved by the explorer in format 2, and must never be written again either. */
export const version2Path = (name) => resolve(import.meta.dirname, '../fixtures/project-2', name);
export const version2Fixture = (name) => readFileSync(version2Path(name));

export const open = async (content) => openProject('my.alteqtl', await unpackProject(sourceOf(content, 'my.alteqtl')));
export const openFixture = (name) => open(fixture(name));
export const written = async (project) => Buffer.from(await new Response(writeProject(project)).arrayBuffer());

export function columnsOf(text) {
  const [header, ...rows] = text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split('\t'));
  return Object.fromEntries(header.map((name, i) => [name, rows.map((cells) => cells[i])]));
}

/** Each table of a zip as its columns by name, so that a later release may add columns and tables. */
export function tablesIn(zip) {
  const files = Object.entries(unzipSync(zip, { filter: ({ name }) => name.endsWith('.tsv') }));
  return Object.fromEntries(files.map(([name, bytes]) => [name, columnsOf(strFromU8(bytes))]));
}

/** The kind of scan in the fixtures of version 1 whose names start with "stale". */
export const STALE_SCAN = 'scan-anova';

/** The tables that version 1 exported, for the analyses that there still are. */
export function version1Tables(zip) {
  const tables = Object.entries(tablesIn(fixture(zip)));
  if (tables.length !== 17) throw new Error(`${zip} has ${tables.length} tables, not 17.`);
  const renamed = tables.map(([name, table]) => [
    zip.startsWith('stale') ? name.replace(/^scan\//, `${STALE_SCAN}/`) : name,
    table,
  ]);
  return Object.fromEntries(renamed.filter(([name]) => analysisNamed(name.split('/')[0])));
}

/** A project's tables at its cutoffs, in the form that `tablesIn` gives. */
export function tablesOf({ runs, settings, referenceFiles }) {
  const references = referencesIn(referenceFiles);
  const tables = ANALYSES.flatMap((analysis) => {
    const { name } = methodOf(analysis);
    const run = runs[name];
    if (!run || (analysis.needs && analysis.reference && references[analysis.reference].length === 0)) return [];
    const values = {
      ...run.settings,
      ...valuesFor(analysis.cutoffs, { ...settings[name], ...settings[analysis.name] }),
    };
    const texts = textsOf(analysis, { catalog: run.study.catalog, result: run.result, values, references });
    return Object.entries(texts).map(([table, text]) => [`${analysis.name}/${table}.tsv`, columnsOf(text)]);
  });
  return Object.fromEntries(tables);
}

/** The analyses that version 1 left in the browser, each as `restore` takes it. */
export function version1Storage() {
  const { heads, records } = storesIn(fixture('storage.json.gz'));
  return heads.map(([id, head]) => ({
    head,
    records: Object.fromEntries(
      records.filter(([key]) => key[0] === id && key.length === 2).map(([key, record]) => [key[1], record]),
    ),
  }));
}
