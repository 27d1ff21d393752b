// Introns, transcripts or probes are tested each, and counted once for their group.
import { group } from 'd3';
import { remembered } from '../../base/remembered';
import { numberColumn, type Table } from '../../base/table';
import { counted, thousands } from '../../base/words';
import type { EGenes } from '../../engine/egenes/egenes';
import { judgedAmong } from '../../engine/egenes/thresholds';
import { placeColumns, supportedColumn, variantColumn } from '../../engine/reporting/columns';
import { indices } from '../../numerics/arrays/indices';
import { columnsFromRows, sortRows, type Columns } from '../../numerics/matrices/columns';
import { benjaminiHochberg, countAtLeast, simes, toLog } from '../../numerics/statistics/false-discovery';
import type { Catalog } from '../../study/genome/catalog';
import { eqtlText } from './findings';
import type { ScanResult } from './run';

export const GROUPS_METHOD =
  'Each group of phenotypes took the combination of its members’ gene-level p-values by the rule of Simes (1986), and the false discovery rate of the groups was controlled over groups.';

/** The strongest first. `gene` is the group's strongest member, and `variant` is that member's lead. */
type Groups = Columns<'gene' | 'variant' | 'phenotypes' | 'logP' | 'logQ'>;

/** A phenotype with no group is one by itself. */
function nameOf({ genes: { ids, groups } }: Catalog, gene: number): string {
  return groups?.[gene] || ids[gene];
}

const groupsIn = remembered((eGenes: EGenes, { best }: ScanResult, catalog: Catalog): Groups => {
  const { gene, logGeneP } = judgedAmong(eGenes).genes;
  const leadOf = new Map(Array.from(best.gene, (own, row) => [own, best.variant[row]]));
  // The first lead is judged as the gene is, with cis and trans apart, so it need not be the strongest single test.
  eGenes.leads.step.forEach((step, row) => step === 1 && leadOf.set(eGenes.leads.gene[row], eGenes.leads.variant[row]));
  const tested = [...gene.keys()].filter((row) => leadOf.has(gene[row]));
  const rows = Array.from(group(tested, (row) => nameOf(catalog, gene[row])).values(), (members) => {
    const strongest = gene[members.reduce((a, b) => (logGeneP[b] > logGeneP[a] ? b : a))];
    const logP = simes(members.map((row) => logGeneP[row]));
    return { gene: strongest, variant: leadOf.get(strongest) ?? -1, phenotypes: members.length, logP };
  });
  const groups = columnsFromRows(['gene', 'variant', 'phenotypes', 'logP'], rows);
  return sortRows(
    { ...groups, logQ: benjaminiHochberg(groups.logP) },
    groups.logP.map((logP) => -logP),
  );
});

/** Undefined unless the phenotypes have groups. */
export function groupsOf(catalog: Catalog, result: ScanResult): Groups | undefined {
  return catalog.genes.groups && result.eGenes ? groupsIn(result.eGenes, result, catalog) : undefined;
}

export function significantGroups({ logQ }: Groups, fdr: number): number {
  return countAtLeast(logQ, toLog(fdr));
}

/** Such as "2 of 4 phenotype groups have an eQTL". */
export function groupsText(groups: Groups, result: ScanResult, fdr: number): string {
  const found = significantGroups(groups, fdr);
  return `${thousands(found)} of ${counted(groups.gene.length, 'phenotype group')} ${found === 1 ? 'has' : 'have'} ${eqtlText(result)}`;
}

export function groupsTable(catalog: Catalog, result: ScanResult, fdr: number): Table {
  const { gene, variant, phenotypes, logP, logQ } = groupsOf(catalog, result) as Groups;
  return {
    name: 'phenotype-groups',
    rows: indices(gene.length),
    columns: [
      { name: 'group', title: 'Group', kind: 'text', value: (row) => nameOf(catalog, gene[row]) },
      numberColumn('count', phenotypes, {
        name: 'phenotypes',
        title: 'Phenotypes',
        help: 'How many of the group’s phenotypes were tested.',
      }),
      {
        name: 'best',
        title: 'Strongest',
        help: 'The phenotype with the smallest gene-level p-value.',
        kind: 'text',
        value: (row) => catalog.genes.ids[gene[row]],
      },
      variantColumn(catalog, variant, 'lead', 'Lead'),
      numberColumn('probability', logP, {
        name: 'group_p',
        title: 'Group p',
        help: 'Simes’ combination of its phenotypes’ gene-level p-values.',
      }),
      numberColumn('probability', logQ, {
        name: 'group_q',
        title: 'Group q',
        help: 'The q-value of group_p, over all groups.',
      }),
      supportedColumn((row) => logQ[row] >= toLog(fdr), 'Its q is within the false discovery rate.'),
      ...placeColumns(catalog, variant, 'lead'),
    ],
  };
}
