import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** Debian's fastqtl-doc has chromosome 22 of GEUVADIS (Lappalainen and others, 2013). `npm test` installs it where it can. */
const ARCHIVE = '/usr/share/doc/fastqtl/examples/examples.tar.xz';
const FOLDER = resolve(import.meta.dirname, '../../node_modules/.cache/fastqtl-doc');

export const lacksGeuvadis = !existsSync(ARCHIVE);
if (lacksGeuvadis && process.env.REQUIRE_GEUVADIS) throw new Error(`${ARCHIVE} is absent. Install fastqtl-doc.`);
if (lacksGeuvadis) console.warn('Skipping the tests on human linkage: the package fastqtl-doc is not installed.');

/** The study's files, by role. */
export function geuvadisFiles() {
  if (!existsSync(FOLDER)) {
    mkdirSync(dirname(FOLDER), { recursive: true });
    const unpacked = mkdtempSync(`${FOLDER}-`);
    execFileSync('tar', ['-xf', ARCHIVE, '-C', unpacked]);
    // Another test may have got there first.
    if (existsSync(FOLDER)) rmSync(unpacked, { recursive: true });
    else renameSync(unpacked, FOLDER);
  }
  const [genotypes, expression, covariates] = ['genotypes.vcf.gz', 'phenotypes.bed.gz', 'covariates.txt.gz'].map(
    (name) => join(FOLDER, name),
  );
  return { genotypes, expression, covariates };
}
