import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';

const FOLDER = resolve(import.meta.dirname, '../../../shared/data');

/** Real studies are not part of the project. Tests that need them skip without them, except in CI. */
export const lacksSharedData = !existsSync(FOLDER);
export const NO_SHARED_DATA = 'the folder ../shared/data is absent';
if (lacksSharedData && process.env.REQUIRE_SHARED_DATA) {
  throw new Error(`REQUIRE_SHARED_DATA is set, but ${NO_SHARED_DATA}.`);
}
if (lacksSharedData) console.warn(`Skipping the tests on real studies: ${NO_SHARED_DATA}.`);

export const sharedPath = (name) => resolve(FOLDER, name);

/** The files of a real study, by role. */
export function sharedStudy(name) {
  const names = {
    genotypes: 'genotypes',
    expression: 'expression',
    variantPositions: 'variant-positions',
    genePositions: 'gene-positions',
  };
  const found = Object.entries(names).map(([role, file]) => [
    role,
    ['.tsv', '.tsv.gz', '.csv.gz'].map((end) => sharedPath(`${name}/${file}${end}`)).find(existsSync),
  ]);
  return Object.fromEntries(found.filter(([, path]) => path));
}

export function parseTsv(text) {
  const [header, ...rows] = text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i]])));
}

export function readTsv(path) {
  const bytes = readFileSync(path);
  return parseTsv((path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString());
}
