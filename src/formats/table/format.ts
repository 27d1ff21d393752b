import type { Matrix, Note } from '../contents';
import { readFounderProbabilities } from '../cross/founder-probabilities';
import { type Format, previewOf } from '../format';
import { looksLikeKinship, outlineKinshipIn } from '../kinship/outline';
import { readKinshipTable } from '../kinship/table';
import { withMissingCodes } from './missing-codes';
import { ROLES, type Role } from '../roles';
import { letterCells } from './cells';
import { guessRole } from './guess-role';
import { findLayout, type TableLayout } from './layout';
import { letterColumns } from './letters';
import { longColumns, readLong } from './long';
import { readMatrix } from './matrix';
import { oneSampleIn, readOneSample } from './one-sample';
import { areInMegabases, readPositions } from './positions';
import { readCovariates, readNamePairs } from './sheet';
import { asTraitTable } from './trait-sheet';

async function readGenotypes(layout: TableLayout, callCodes: string[], notes: Note[]): Promise<Matrix> {
  const long = longColumns(layout);
  if (long) return withMissingCodes(await readLong(layout, long, notes, callCodes), notes);
  const letters = letterColumns(layout);
  return letters || callCodes.length > 0
    ? readMatrix(layout, notes, letters, letterCells(layout.grid.name, callCodes))
    : withMissingCodes(await readMatrix(layout, notes), notes);
}

function readExpression(layout: TableLayout, notes: Note[]): Promise<Matrix> {
  const [long, one] = [longColumns(layout), oneSampleIn(layout)];
  if (long) return readLong(layout, long, notes);
  return one ? readOneSample(layout, one, notes) : readMatrix(layout, notes);
}

/** Any rectangle of cells: what is left when no particular format is recognised. */
export const table: Format = {
  name: 'Table',
  roles: (file) => [
    ...new Set([
      looksLikeKinship(outlineKinshipIn(file)) ? 'kinship' : guessRole(findLayout(file.grid())),
      ...(Object.keys(ROLES) as Role[]).filter((role) => role !== 'cross'),
    ]),
  ],
  preview: previewOf,
  async read(file, { role, settings, notes, companions }) {
    if (role === 'kinship') return { kinships: [await readKinshipTable(file, companions)] };
    const layout = findLayout(file.grid());
    const unit = settings.positionUnit === 'auto' ? undefined : settings.positionUnit;
    switch (role) {
      case 'genotypes':
        return { genotypes: [await readGenotypes(layout, settings.callCodes, notes)] };
      case 'genotypeProbabilities':
        return { genotypes: [await readFounderProbabilities(layout, notes, unit)] };
      case 'expression':
        return { expression: [await readExpression(layout, notes)] };
      case 'variantPositions':
        return { variantPositions: [await readPositions(layout, unit)] };
      case 'genePositions':
        if (!areInMegabases(layout)) return { genePositions: [await readPositions(layout)] };
        notes.push({
          source: layout.grid.name,
          text: 'The positions are read as megabases. If they are centimorgans, say so in their heading.',
        });
        return { genePositions: [await readPositions(layout, 'Mb')] };
      case 'covariates':
        return { covariates: [await readCovariates(layout)] };
      case 'traits':
        return { traitTables: [asTraitTable(await readCovariates(layout, 'traits'))] };
      case 'phenotypeGroups':
        return { phenotypeGroups: [await readNamePairs(layout, 'a file of phenotype groups')] };
      default:
        return { sampleMaps: [await readNamePairs(layout, 'a sample map')] };
    }
  },
};
