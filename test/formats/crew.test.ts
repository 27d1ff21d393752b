import { afterAll, expect, test } from 'vitest';
import { bgzip } from '../../scripts/bgzip.js';
import { ALONE } from '../../src/base/work';
import { readFile } from '../../src/formats/read';
import { mustRun, scratchFolder } from '../support/command';
import { longVcf } from '../support/long-vcf';
import { sourceOf, STUDY_DEFAULTS } from '../support/studies';

const folder = scratchFolder();
afterAll(folder.remove);

const { lines, genotypes, expression } = longVcf();

/** Takes memory away as a thread does, and finishes chores out of order. */
function unrulyCrew() {
  let begun = 0;
  return {
    size: 2,
    async run(chore, bytes, about) {
      const taken = structuredClone(bytes, { transfer: [bytes.buffer] });
      await new Promise((done) => setTimeout(done, [30, 0, 10][begun++ % 3]));
      const part = await chore.run(taken, structuredClone(about));
      return structuredClone(part, { transfer: chore.owned(part) });
    },
  };
}

const read = (content, crew, settings) =>
  readFile(sourceOf(content, 'long.vcf'), { role: 'genotypes', settings: { ...STUDY_DEFAULTS, ...settings }, crew });

test.each([
  ['whole', {}],
  ['filtered', { region: { chromosome: '1', start: 200_000, end: 900_000 }, minFrequency: 0.2 }],
])('a VCF read in parts equals one read record by record: %s', async (_, settings) => {
  const text = lines.join('');
  // `holds` keeps every record on the reading thread.
  const expected = JSON.stringify(await read(text, ALONE, { ...settings, holds: () => true }));
  for (const content of [text, bgzip(text)]) {
    expect(JSON.stringify(await read(content, unrulyCrew(), settings)) === expected).toBe(true);
  }
});

test('the first fault is the one named, with its line and its sample', async () => {
  const faulty = lines.map((line, i) => (i === 9001 || i === 11_001 ? line.replace(/[^\t]+\n/, 'x\n') : line));
  await expect(read(bgzip(faulty.join('')), unrulyCrew())).rejects.toThrow('line 9,002: the call of "s100" is "x"');
});

test('a second header is refused wherever it lies', async () => {
  const joined = lines.toSpliced(8000, 0, lines[0], lines[1]).join('');
  await expect(read(bgzip(joined), unrulyCrew())).rejects.toThrow('line 8,002: a second header starts here');
});

test('on real threads, a long VCF gives the hits of its plain table', () => {
  const files = folder.writeAll({ genotypes, expression });
  const hits = (name, path, threads) => {
    mustRun('scan', { ...files, genotypes: path, threads, out: folder.path(name) });
    const [header, ...rows] = folder.read(name, 'associations.tsv').trimEnd().split('\n');
    const columns = ['variant', 'gene', 'beta', 'p'].map((column) => header.split('\t').indexOf(column));
    return rows.map((row) => columns.map((column) => row.split('\t')[column]));
  };
  const expected = hits('table', files.genotypes, 1);
  expect(expected).toContainEqual(['rs12000', 'g12', expect.any(String), expect.any(String)]);
  expect(hits('vcf', folder.write('long.vcf.gz', bgzip(lines.join(''))), 3)).toEqual(expected);
});
