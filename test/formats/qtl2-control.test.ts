// fixtures/write-qtl2.R has R/qtl2 write these control files, and keeps what its read_cross2 makes of each.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixtureAt, rowsOf, studyAt } from '../support/studies';

const at = (name) => fixtureAt(`qtl2/${name}`);
const datasetIn = async (cross) => (await studyAt({ cross }, { crossType: 'none' })).origin.dataset;
const namesOf = ({ covariates }) => covariates.map(({ name }) => name);
const ANSWERS = JSON.parse(readFileSync(at('read_cross2.txt'), 'utf8'));

test.each(Object.entries(ANSWERS))('%s is read as read_cross2 reads it', async (name, theirs) => {
  const { genotypes, expression, catalog, covariates } = await datasetIn(at(name));
  const { loci, centimorgans } = catalog.variants;
  expect({
    // R/qtl2 numbers the genotypes from 1, and has 0 for a missing call.
    calls: rowsOf(genotypes).map((row) => row.map((copies) => (Number.isNaN(copies) ? 0 : copies + 1))),
    phenotypes: rowsOf(expression),
    centimorgans: Array.from(centimorgans),
    megabases: Array.from(loci.start, (bases) => bases / 1e6),
    isOnX: Array.from(loci.chromosome, (chromosome) => catalog.chromosomes[chromosome] === 'X'),
    isFemale: covariates.find((covariate) => covariate.name === 'sex').cells.map((sex) => sex === 'female'),
  }).toEqual(theirs);
});

test('codes that the control file does not list are counted in a note', async () => {
  const { notes } = await datasetIn(at('unlisted.yaml'));
  expect(notes.map(({ text }) => text)).toContainEqual(
    expect.stringMatching(/^2 calls are read as missing, .* "\?", "U" .* line 4\.$/),
  );
});

test('the direction of a cross is decoded, and generations are not taken for it', async () => {
  const { covariates } = await datasetIn(at('coded-direction.yaml'));
  expect(covariates.find(({ name }) => name === 'pgm').cells[0]).toBe('0');
  expect(namesOf(await datasetIn(at('named-direction.yaml')))).toContain('pgm');
  expect(namesOf(await datasetIn(at('ail.yaml')))).toEqual(['generations', 'direction', 'parents', 'sex']);
});

test('a control file may be named together with its tables, and may leave an entry null', async () => {
  const tables = ['geno.csv', 'pheno.csv', 'map.csv'].map((name) => new File([readFileSync(at(name))], name));
  const control = { crosstype: 'f2', geno: 'geno.csv', pheno: 'pheno.csv', gmap: 'map.csv', pmap: null, x_chr: {} };
  const { catalog, samples } = await datasetIn([...tables, new File([JSON.stringify(control)], 'cross.json')]);
  expect([samples.length, catalog.unit, catalog.chromosomes]).toEqual([12, 'cM', ['1', '2', '20']]);
});
