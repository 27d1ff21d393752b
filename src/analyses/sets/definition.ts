import { jointScope } from '../../study/genome/scope';
import { counted } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { finishSets, supportedBackups, workSets, type SetsPiece, type SetsResult } from './run';
import { BACKUP_CUTOFFS, SETS_SETTINGS } from './settings';
import { backupsTable, leadsTable, membersTable } from './tables';

export function countSets(
  result: SetsResult,
  fdr: number,
): Record<'genesFitted' | 'unconvergedGenes' | 'genesWithSet' | 'sets' | 'backupsTested' | 'backups', number> {
  return {
    genesFitted: result.genes.gene.length,
    unconvergedGenes: result.genes.unconverged.filter(Boolean).length,
    genesWithSet: new Set(result.sets.gene).size,
    sets: result.sets.gene.length,
    backupsTested: result.backups.gene.length,
    backups: supportedBackups(result, fdr).length,
  };
}

export const sets: Analysis<typeof SETS_SETTINGS, typeof BACKUP_CUTOFFS, SetsResult, SetsPiece> = {
  name: 'sets',
  description: 'find alternative sets on dense genotypes, and backup pairs',
  settings: SETS_SETTINGS,
  cutoffs: BACKUP_CUTOFFS,
  shardsBy: 'genes',
  scopeOf: (catalog, { scope }) => jointScope(catalog, scope),
  work: workSets,
  finish: (_, pieces) => finishSets(pieces),
  variantColumns: (result) => [
    result.members.variant,
    result.ties.variant,
    result.sets.lead,
    result.backups.a,
    result.backups.b,
  ],
  tableNames: ['sets', 'set-leads', 'backups'],
  tables: (catalog, result, { fdr }) => [
    membersTable(catalog, result),
    leadsTable(catalog, result),
    backupsTable(catalog, result, fdr),
  ],
  counts: (_, result, { fdr }) => countSets(result, fdr),
  summary(_, result, { fdr }) {
    const counts = countSets(result, fdr);
    return `${counted(counts.sets, 'alternative set')} in ${counted(counts.genesWithSet, 'gene')}; ${counted(counts.backups, 'supported backup pair')} among ${counts.backupsTested} tested.`;
  },
};
