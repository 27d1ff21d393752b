import * as v from 'valibot';
import { counted, exactPercent, probabilityPercent } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { UNITS_SCHEMA } from '../../engine/egenes/describe-leads';
import { eGenesSchema, leadColumns } from '../../engine/egenes/egenes';
import { EARLIER_RULE, hasEarlierRule, SUPPORT_CITATION, supportText } from '../../engine/egenes/words';
import { trialOfFits } from '../../engine/joint/gene-units';
import { areNearby } from '../../engine/epistasis/pairs';
import { geneDetailTask } from '../../engine/lasso/gene-detail';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/reporting/result-schema';
import { pick } from '../../numerics/arrays/indices';
import { variantId, type Catalog } from '../../study/genome/catalog';
import { describeScope, jointScope } from '../../study/genome/scope';
import {
  BACKUP_FIELDS,
  finishSets,
  pipsOf,
  rowsOfSet,
  SET_FIELDS,
  supportedBackups,
  supportedSets,
  workSets,
  type SetsPart,
  type SetsResult,
} from './run';
import { SETS_CUTOFFS, SETS_SETTINGS } from './settings';
import { backupsTable, leadsTable, membersTable } from './tables';
import { SETS_FIELDS, setsTask } from './task';

type Counts = Record<
  | 'genesFitted'
  | 'unconvergedGenes'
  | 'genesWithSet'
  | 'sets'
  | 'backupsTested'
  | 'backups'
  | 'nearbyBackups'
  | 'supportedSets'
  | 'genesWithSupportedSet',
  number
>;

/** A shuffled control is held to the thresholds of the `real` run. */
export function countSets(catalog: Catalog, result: SetsResult, fdr: number, real?: SetsResult): Counts {
  const [supported, backups] = [supportedSets(result, fdr, real), supportedBackups(result, fdr, real)];
  return {
    genesFitted: result.genes.gene.length,
    unconvergedGenes: result.genes.unconverged.filter(Boolean).length,
    genesWithSet: new Set(result.sets.gene).size,
    sets: result.sets.gene.length,
    backupsTested: result.backups.gene.length,
    backups: backups.length,
    nearbyBackups: backups.filter((row) => areNearby(catalog, result.backups.a[row], result.backups.b[row])).length,
    supportedSets: supported.length,
    genesWithSupportedSet: new Set(pick(result.sets.gene, supported)).size,
  };
}

export function setsText(counts: Counts): string {
  return `${counted(counts.supportedSets, 'significant credible set')} in ${counted(counts.genesWithSupportedSet, 'gene')}`;
}

export const sets: Analysis<typeof SETS_SETTINGS, typeof SETS_CUTOFFS, SetsResult, SetsPart> = {
  name: 'sets',
  label: 'Fine-mapping',
  title: 'Fine-mapping (SuSiE)',
  question: 'Which variants of a locus could be its cause?',
  description: 'fine-map each gene with SuSiE, into credible sets of the variants that could be its causes',
  manual: 'fine-mapping',
  usualOn: ['dense', 'dense cross'],
  place: 3.1,
  suits: { genotypes: 'dense' },
  settings: SETS_SETTINGS,
  cutoffs: SETS_CUTOFFS,
  tasks: [setsTask, geneDetailTask],
  shardsBy: 'genes',
  scopeOf: (catalog, { scope }) => jointScope(catalog, scope),
  work: (subject, values, run) => workSets(subject, values, run),
  trial: trialOfFits(setsTask),
  finish: finishSets,
  isOutdated: ({ eGenes }) => hasEarlierRule(eGenes),
  resultSchema: ({ variants, genes }) =>
    v.object({
      scope: SCOPE_SCHEMA,
      members: columnsSchema(SETS_FIELDS.members, { gene: genes, variant: variants }),
      ties: columnsSchema(SETS_FIELDS.ties, { gene: genes, variant: variants }),
      sets: columnsSchema(SET_FIELDS, { gene: genes, lead: variants }),
      backups: columnsSchema([...BACKUP_FIELDS, 'logQ'], { gene: genes, a: variants, b: variants }),
      genes: columnsSchema(SETS_FIELDS.genes, { gene: genes }),
      others: columnsSchema(SETS_FIELDS.others, { gene: genes, variant: variants }),
      eGenes: eGenesSchema({ variants, genes }),
      units: UNITS_SCHEMA,
    }),
  variantColumns: (result) => [
    result.members.variant,
    result.ties.variant,
    result.sets.lead,
    result.backups.a,
    result.backups.b,
    result.others.variant,
    ...leadColumns(result.eGenes),
  ],
  tableNames: ['sets', 'set-leads', 'backups'],
  tables: ({ catalog, result, values }) => [
    membersTable(catalog, result, values.fdr),
    leadsTable(catalog, result, values.fdr),
    backupsTable(catalog, result, values.fdr),
  ],
  counts: ({ catalog, result, values }) => countSets(catalog, result, values.fdr),
  summary({ catalog, result, values }) {
    const counts = countSets(catalog, result, values.fdr);
    return `${setsText(counts)}, of ${counted(counts.sets, 'set')} in all.${hasEarlierRule(result.eGenes) ? ` ${EARLIER_RULE}` : ''}`;
  },
  chance: ({ catalog, result, values }, control) => setsText(countSets(catalog, control, values.fdr, result)),
  methodsText: ({ result, values: { effects, coverage, minPurity, fdr, seed } }) =>
    `Each gene was fine-mapped over ${describeScope(result.scope)} with SuSiE (Wang, Sarkar, Carbonetto and Stephens, 2020), allowing up to ${counted(effects, 'effect')}. The ${exactPercent(coverage)} credible sets in which all variants had |r| ≥ ${minPurity} were kept. ` +
    `${supportText(result.eGenes, { fdr, seed })} ${result.eGenes ? 'A credible set was significant if its lead variant passed its gene’s threshold, given the gene’s other leads.' : 'Every set was kept.'}`,
  citations: [
    'Wang, Sarkar, Carbonetto and Stephens (2020). A simple new approach to variable selection in regression, with application to genetic fine mapping. Journal of the Royal Statistical Society B 82, 1273–1300.',
    SUPPORT_CITATION,
  ],
  aboutVariant: [
    {
      label: 'Credible sets',
      find({ result, values }, variant) {
        const { members } = result;
        const own = [...supportedSets(result, values.fdr)]
          .flatMap((row) => [...rowsOfSet(result, row)])
          .filter((row) => members.variant[row] === variant);
        return {
          about: 'Genes with a credible set that holds it, and its PIP there.',
          items: own.map((row) => ({ gene: members.gene[row], variant, detail: probabilityPercent(members.pip[row]) })),
        };
      },
    },
  ],
  aboutGene: [
    {
      label: 'Credible sets',
      find({ catalog, result, values }, gene) {
        const found = Array.from(
          supportedSets(result, values.fdr).filter((row) => result.sets.gene[row] === gene),
          (row) => ({
            number: result.sets.set[row],
            members: Array.from(rowsOfSet(result, row), (member) => ({
              variant: variantId(catalog, result.members.variant[member]),
              pip: result.members.pip[member],
            })).sort((a, b) => b.pip - a.pip),
          }),
        );
        const pips = (found.length > 0 ? pipsOf(result, gene) : []).map(({ variant, pip, set }) => ({
          variant: variantId(catalog, variant),
          pip,
          set: found.some(({ number }) => number === set) ? set : 0,
        }));
        return { sets: found, pips };
      },
    },
  ],
  profile: ({ result: { scope, eGenes }, values: { fdr } }) => ({ scope, eGenes, fdr }),
  leadingGene: (result) => result.sets.gene.at(0),
};
