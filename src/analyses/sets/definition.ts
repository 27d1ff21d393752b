import * as v from 'valibot';
import { counted } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { foundPairs } from '../../engine/gene-findings';
import { geneDetailTask } from '../../engine/lasso/gene-detail';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/result-schema';
import { describeScope, jointScope } from '../../study/genome/scope';
import { finishSets, rowsOfGene, rowsOfSet, supportedBackups, workSets, type SetsPart, type SetsResult } from './run';
import { BACKUP_CUTOFFS, SETS_SETTINGS } from './settings';
import { backupsTable, leadsTable, membersTable } from './tables';
import { SETS_FIELDS, setsTask } from './task';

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

export const sets: Analysis<typeof SETS_SETTINGS, typeof BACKUP_CUTOFFS, SetsResult, SetsPart> = {
  name: 'sets',
  label: 'Sets',
  title: 'Alternative sets',
  description: 'find alternative sets on dense genotypes, and backup pairs',
  place: 2,
  suits: { genotypes: 'dense', finds: 'sets' },
  settings: SETS_SETTINGS,
  cutoffs: BACKUP_CUTOFFS,
  tasks: [setsTask, geneDetailTask],
  shardsBy: 'genes',
  scopeOf: (catalog, { scope }) => jointScope(catalog, scope),
  work: workSets,
  finish: (_, parts) => finishSets(parts),
  resultSchema: ({ variants, genes }) =>
    v.object({
      scope: SCOPE_SCHEMA,
      members: columnsSchema(SETS_FIELDS.members, { gene: genes, variant: variants }),
      ties: columnsSchema(SETS_FIELDS.ties, { gene: genes, variant: variants }),
      sets: columnsSchema(SETS_FIELDS.sets, { gene: genes, lead: variants }),
      backups: columnsSchema([...SETS_FIELDS.backups, 'logQ'], { gene: genes, a: variants, b: variants }),
      genes: columnsSchema(SETS_FIELDS.genes, { gene: genes }),
    }),
  variantColumns: (result) => [
    result.members.variant,
    result.ties.variant,
    result.sets.lead,
    result.backups.a,
    result.backups.b,
  ],
  tableNames: ['sets', 'set-leads', 'backups'],
  tables: ({ catalog, result, values }) => [
    membersTable(catalog, result),
    leadsTable(catalog, result),
    backupsTable(catalog, result, values.fdr),
  ],
  counts: ({ result, values }) => countSets(result, values.fdr),
  summary({ result, values }) {
    const counts = countSets(result, values.fdr);
    return `${counted(counts.sets, 'alternative set')} in ${counted(counts.genesWithSet, 'gene')}; ${counted(counts.backups, 'supported backup pair')} among ${counts.backupsTested} tested.`;
  },
  chance({ values }, control) {
    const counts = countSets(control, values.fdr);
    return `${counted(counts.sets, 'set')} and ${counted(counts.backups, 'backup pair')}`;
  },
  methodsText: ({ result, values: { effects, coverage, minPurity, fdr } }) =>
    `Each gene was fitted to ${describeScope(result.scope)} by the sum of single effects (Wang, Sarkar, Carbonetto and Stephens, 2020), with up to ${counted(effects, 'effect')}; ${100 * coverage}% credible sets with every |r| ≥ ${minPurity} were kept. ` +
    `Lead variants of two sets with |r| < 0.3 were called a backup pair if their interaction was negative at q ≤ ${fdr} (one-sided).`,
  citations: [
    'Wang, Sarkar, Carbonetto and Stephens (2020). A simple new approach to variable selection in regression, with application to genetic fine mapping. Journal of the Royal Statistical Society B 82, 1273–1300.',
  ],
  aboutGene: [
    {
      label: 'Sets',
      find: ({ catalog, result }, gene) => ({
        sets: Array.from(rowsOfGene(result.sets, gene), (row) =>
          Array.from(rowsOfSet(result, row), (member) => ({
            variant: catalog.variants.ids[result.members.variant[member]],
            pip: result.members.pip[member],
          })).sort((a, b) => b.pip - a.pip),
        ),
      }),
    },
    {
      label: 'Backups',
      tab: 'backups',
      find: ({ catalog, result, values }, gene) => ({
        pairs: foundPairs(catalog, result.backups, supportedBackups(result, values.fdr), gene, () => 'backup'),
      }),
    },
  ],
  profile: ({ scope }) => ({ scope }),
  leadingGene: (result) => result.sets.gene.at(0),
};
