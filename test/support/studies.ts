import { resolve } from 'node:path';
import { defaults } from '../../src/base/setting';
import { HERE } from '../../src/base/work';
import { runWhole, settingsOf } from '../../src/engine/analysis';
import { runnerOn } from '../../src/engine/running/runner';
import { mergeContents } from '../../src/formats/contents';
import { readFile } from '../../src/formats/read';
import { NO_REFERENCES } from '../../src/formats/references/references';
import { fileSource } from '../../src/formats/files/source';
import { tsvOf } from '../../src/formats/writing/table';
import { pathSource } from '../../src/library/files';
import { findInputs, loadingHere } from '../../src/library/inputs';
import { indices } from '../../src/numerics/arrays/indices';
import { readRow } from '../../src/numerics/matrices/matrix-view';
import { normal, simulationTables, times } from '../../src/simulate/simulation';
import { EMPTY_SHELF } from '../../src/study/genotypes/on-disk';
import { joinContents } from '../../src/study/load/join';
import { loadStudy } from '../../src/study/load/load';
import { prepare } from '../../src/study/load/prepare';
import { STUDY_SETTINGS } from '../../src/study/settings';
import { studyFrom } from '../../src/study/study';
import { withTraits } from '../../src/study/traits/keep';
import { parseTsv, sharedStudy } from './shared-data';

export const STUDY_DEFAULTS = defaults(STUDY_SETTINGS);

export const sourceOf = (content, name = 'file.txt') => fileSource(new File([content], name));

export const tsv = (rows, delimiter = '\t') => rows.map((cells) => `${cells.join(delimiter)}\n`).join('');

/** `files` gives, for each role, text, bytes, a source, or a list of those. */
export async function datasetOf(files, changes = {}) {
  const settings = { ...STUDY_DEFAULTS, ...changes };
  const parts = [];
  for (const [role, given] of Object.entries(files)) {
    for (const content of [given].flat()) {
      const source = content.bytes ? content : sourceOf(content, `${role}.txt`);
      parts.push(await readFile(source, { role, settings, companions: content.companions }));
    }
  }
  return joinContents(mergeContents(parts), settings).dataset;
}

export async function studyOf(files, changes = {}) {
  const settings = { ...STUDY_DEFAULTS, ...changes };
  const dataset = await datasetOf(files, changes);
  const kept = await withTraits(dataset, await prepare(dataset, settings, EMPTY_SHELF), settings, EMPTY_SHELF);
  return { ...studyFrom({ files: [], dataset, kept, shelf: EMPTY_SHELF }, settings), dataset, kept };
}

export async function sourcesAt(paths) {
  return Object.fromEntries(
    await Promise.all(Object.entries(paths).map(async ([role, path]) => [role, await pathSource(path)])),
  );
}

export async function realStudy(name, changes = {}) {
  return studyOf(await sourcesAt(sharedStudy(name)), changes);
}

export const textOf = (table) => [...tsvOf(table)].join('');

/** An outcome's tables as text, by name. */
export const textsOf = (analysis, outcome) =>
  Object.fromEntries(analysis.tables(outcome).map((table) => [table.name, textOf(table)]));

/** A simulation's files, by role. */
export function simulatedFiles(simulation) {
  const roleOf = (name) => name.replace('-p', 'P');
  const tables = simulationTables(simulation).filter(({ name }) => !['truth', 'interactions', 'gwas'].includes(name));
  return Object.fromEntries(tables.map((table) => [roleOf(table.name), textOf(table)]));
}

/** Runs an analysis with its defaults, and gives its tables as text and as rows. */
export async function analyse(analysis, study, changes = {}, references = NO_REFERENCES, workers = HERE) {
  const values = { ...defaults(settingsOf(analysis)), ...changes };
  const result = await runWhole(analysis, study, values, runnerOn(workers));
  const texts = textsOf(analysis, { catalog: study.catalog, result, values, references });
  const undeclared = Object.keys(texts).filter((name) => !analysis.tableNames.includes(name));
  if (undeclared.length > 0) throw new Error(`${analysis.name} does not declare ${undeclared}.`);
  return {
    result,
    values,
    texts,
    ...Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, parseTsv(text)])),
  };
}

export const rowsOf = (view) => Array.from(view.rows, (_, row) => Array.from(readRow(view, row)));

export const genotypeRowsOf = async ({ genotypes }) => rowsOf(await genotypes.read(indices(genotypes.variants)));

export const sampleNames = (count) => times(count, (i) => `s${String(i).padStart(4, '0')}`);

/** A matrix's text, with features named by a prefix and their number from 0. */
export function matrixText(prefix, rows) {
  return tsv([
    ['id', ...sampleNames(rows[0].length)],
    ...rows.map((values, i) => [`${prefix}${i}`, ...values.map((value) => (Number.isNaN(value) ? 'NA' : value))]),
  ]);
}

/** Variants in which each resembles the one before, as neighbours do. */
export function linkedGenotypes(random, { samples, variants, classes = 3, missing = 0, redrawn = 0.3 }) {
  const draw = () => Math.floor(classes * random());
  let calls = times(samples, draw);
  return times(variants, () => {
    calls = calls.map((call) => (random() < redrawn ? draw() : call));
    return calls.map((call) => (random() < missing ? NaN : call));
  });
}

/** Noise, plus the effect of a variant for every other gene. */
export function drivenExpression(random, genotypes, genes, effect = 1) {
  return times(genes, (gene) =>
    genotypes[gene % genotypes.length].map((call) => (gene % 2 === 0 ? effect * (call || 0) : 0) + normal(random)),
  );
}

/** Loads files from disk as the command does, with their companions and the sieve. */
export async function studyAt(paths, changes = {}) {
  return loadStudy(await findInputs(paths), { ...STUDY_DEFAULTS, ...changes }, loadingHere(HERE));
}

export const fixtureAt = (name) => resolve(import.meta.dirname, '../fixtures', name);
