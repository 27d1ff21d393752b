import { useMemo, type ReactElement, type ReactNode } from 'react';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { GeneSearch } from '../../../app/controls/gene-search';
import { Notice } from '../../../app/controls/notice';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { DataTable } from '../../../app/results/data-table';
import { download, useFilePrefix } from '../../../app/results/download';
import { Figures, LocusFigures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals, NothingFor } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { chooseLoci } from '../../../engine/egenes/loci';
import { logGenePOfGene, significanceAt } from '../../../engine/egenes/thresholds';
import { foundLocus } from '../../../engine/reporting/gene-findings';
import { BED_FILE, bedOf } from '../../../formats/writing/bed';
import { rowAt, type Columns } from '../../../numerics/matrices/columns';
import { shortProbability } from '../../../plot/kit/text';
import { geneName, hasPositions, variantId } from '../../../study/genome/catalog';
import { scan } from '../definition';
import { eqtlText } from '../findings';
import { groupsOf, groupsTable } from '../groups';
import { cutText } from '../run';
import { associationsTable, bestTable, lociTable } from '../tables';
import { focusOf, locusFocusOf, SCAN_FIGURES, type ScanShown } from './figures';
import { ScanHeadline } from './headline';

function GeneScan({ shown, gene, variant }: { shown: ScanShown; gene: number; variant: number }): ReactElement {
  const { study, catalog, result } = shown;
  const { row } = focusOf(shown) ?? {};
  const locus = locusFocusOf(shown);
  const { eGenes, loci, units } = result;
  const isEGene = significanceAt(eGenes, shown.values.fdr).isEGene(gene);
  return (
    <section className="stack detail" aria-label="Selection">
      <div>
        <DetailHeading catalog={catalog} gene={gene} variant={variant}>
          {geneName(catalog, gene)} at {variantId(catalog, variant)}
        </DetailHeading>
        {eGenes && (
          <p>
            This gene {isEGene ? 'has' : 'is not shown to have'} {eqtlText(result)}, with a gene-level p ={' '}
            {shortProbability(logGenePOfGene(eGenes, gene))}.{' '}
            {locus !== undefined && `This locus: ${foundLocus(catalog, rowAt(loci, locus), units, result).about}.`}
            {locus === undefined &&
              row !== undefined &&
              `This variant alone has p = ${shortProbability(result.tests.logP[row])}.`}
          </p>
        )}
      </div>
      <Figures group={SCAN_FIGURES.ofGene(shown)} />
      <LocusFigures group={SCAN_FIGURES.region(shown)} study={study} />
      <NoIndividuals study={study} />
    </section>
  );
}

/** Each table is made only while its tab is open. `of` holds the gene and the variant of each of its rows. */
function ScanTable({
  shown,
  make,
  of,
  rows,
  ...props
}: {
  shown: ScanShown;
  make: typeof lociTable;
  of: Columns<'gene' | 'variant'>;
  rows?: Int32Array;
  title: string;
  selected?: number;
  empty?: string;
  tools?: ReactNode;
}): ReactElement {
  const { catalog, result } = shown;
  const { fdr } = shown.values;
  const table = useMemo(() => make(catalog, result, fdr), [make, catalog, result, fdr]);
  return (
    <DataTable
      {...props}
      table={{ ...table, rows: rows ?? table.rows }}
      size={of.gene.length}
      onSelect={(row) => selectIn(catalog, { gene: of.gene[row], variant: of.variant[row] })}
      visibleRows={7}
    />
  );
}

export function ScanResults({ shown }: { shown: ScanShown }): ReactElement {
  const { catalog, result, showCandidates } = shown;
  const { tests, best, loci } = result;
  const { supported, candidates } = chooseLoci(result, shown.values.fdr);
  const focus = focusOf(shown);
  const cut = cutText(result, shown.values.fdr);
  const prefix = useFilePrefix();
  const saveBed = (): void => download(prefix + BED_FILE, new Blob([bedOf(scan.intervals?.(shown) ?? [])]));

  const groups = groupsOf(catalog, result);
  const groupOf = (gene = -1): string | number => catalog.genes.groups?.[gene] || gene;
  const ofGroups = groups && {
    name: 'groups',
    label: 'Groups',
    content: () => (
      <ScanTable
        shown={shown}
        title="Phenotype groups"
        make={groupsTable}
        of={groups}
        selected={groups.gene.findIndex((gene) => groupOf(gene) === groupOf(focus?.gene))}
      />
    ),
  };

  const tabs: Tab[] = [
    ...(ofGroups ? [ofGroups] : []),
    {
      name: 'loci',
      label: 'Loci',
      content: () => (
        <ScanTable
          shown={shown}
          title="Loci"
          make={lociTable}
          of={loci}
          rows={showCandidates ? candidates : supported}
          selected={locusFocusOf(shown)}
          tools={
            catalog.unit === 'bp' &&
            hasPositions(catalog.variants) && (
              <button type="button" className="quiet" aria-label="Save the significant loci as BED" onClick={saveBed}>
                BED
              </button>
            )
          }
          empty="No gene has a test beyond what chance gives. The next tab has the best of each gene."
        />
      ),
    },
    {
      name: 'best',
      label: 'Genes',
      content: () => (
        <ScanTable
          shown={shown}
          title="Each gene’s strongest test"
          make={bestTable}
          of={best}
          selected={focus && best.gene.indexOf(focus.gene)}
        />
      ),
    },
    {
      name: 'tests',
      label: 'Associations',
      content: () => (
        <>
          {cut && <Notice kind="info">{cut}</Notice>}
          <ScanTable
            shown={shown}
            title="Associations"
            make={associationsTable}
            of={tests}
            selected={focus?.row}
            empty="No test is strong enough to list."
          />
        </>
      ),
    },
    { name: 'map', label: 'Map', content: () => <Figures group={SCAN_FIGURES.map(shown)} /> },
    { name: 'qq', label: 'QQ plots', content: () => <Figures group={SCAN_FIGURES.quantiles(shown)} /> },
  ];
  return (
    <>
      <ScanHeadline shown={shown} />
      <Tabs
        screen={shown.analysis.name}
        tabs={result.eGenes ? tabs : tabs.slice(1)}
        extra={
          <>
            {result.eGenes && <CandidatesSwitch supported={supported.length} candidates={candidates.length} />}
            <GeneSearch catalog={catalog} label="Any gene" />
          </>
        }
      />
      {focus && <GeneScan shown={shown} gene={focus.gene} variant={focus.variant} />}
      {!focus && (
        <NothingFor
          shown={shown}
          gene="This gene was not tested, since it has no variant in its window."
          variant="This variant has no test that is strong enough to be listed. Select a gene too, to see their test."
        />
      )}
    </>
  );
}
