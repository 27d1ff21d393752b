import { type Format, previewOf } from '../format';
import { withMissingCodes } from '../missing-codes';
import { ROLES, type Role } from '../roles';
import { guessRole } from './guess-role';
import { findLayout } from './layout';
import { readMatrix } from './matrix';
import { readPositions } from './positions';
import { readCovariates, readNamePairs } from './sheet';

/** Any rectangle of cells: what is left when no particular format is recognised. */
export const table: Format = {
  name: 'Table',
  roles: (file) => [
    ...new Set([
      guessRole(findLayout(file.grid())),
      ...(Object.keys(ROLES) as Role[]).filter((role) => role !== 'cross'),
    ]),
  ],
  preview: previewOf,
  async read(file, { role, notes }) {
    const layout = findLayout(file.grid());
    switch (role) {
      case 'genotypes':
        return { genotypes: [withMissingCodes(await readMatrix(layout, notes), notes)] };
      case 'expression':
        return { expression: [await readMatrix(layout, notes)] };
      case 'variantPositions':
      case 'genePositions':
        return { [role]: [await readPositions(layout)] };
      case 'covariates':
        return { covariates: [await readCovariates(layout)] };
      default:
        return { sampleMaps: [await readNamePairs(layout)] };
    }
  },
};
