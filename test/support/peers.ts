// Small studies, with other programs' answers to them. fixtures/peers/make.R makes both.
import { resolve } from 'node:path';
import { mustRun, scratchFolder } from '../support/command';
import { readTsv } from '../support/shared-data';

export const peerPath = (study, name) => resolve(import.meta.dirname, '../fixtures/peers', study, `${name}.tsv`);

export const peerTable = (study, name) => readTsv(peerPath(study, name));

/** Runs the command on a study as the peers saw it, untransformed and whole, and gives the named tables. */
export function ourTables(command, study, tables, { gaps = true, adjusted = false, ...options }) {
  const folder = scratchFolder();
  try {
    mustRun(command, {
      genotypes: peerPath(study, gaps ? 'genotypes-with-gaps' : 'genotypes'),
      expression: peerPath(study, 'expression'),
      ...(adjusted && { covariates: peerPath(study, 'covariates') }),
      transform: 'none',
      scope: 'all',
      threads: 1,
      out: folder.path('out'),
      ...options,
    });
    return tables.map((name) => readTsv(folder.path('out', `${name}.tsv`)));
  } finally {
    folder.remove();
  }
}
