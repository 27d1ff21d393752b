import { useMemo, type ReactElement } from 'react';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { DataTable } from '../../../app/results/data-table';
import { Figures, NetworkFigures } from '../../../app/results/figures';
import { NothingFor } from '../../../app/results/people';
import { select, selectIn } from '../../../app/state/view';
import { remembered } from '../../../base/remembered';
import { positionIn } from '../../../numerics/arrays/indices';
import type { Catalog } from '../../../study/genome/catalog';
import { GROUP_RULE, type Groups } from '../groups';
import { redundantPairs } from '../redundancy';
import type { LassoResult } from '../run';
import { choosePairs } from '../select';
import { genesTable, groupsTable, pairColumns, redundantTable } from '../tables';
import { LASSO_FIGURES, openedOn } from './figures';
import { groupsShown, hasSelection, pairFocusOf, pairsShown, redundantFocusOf, type LassoShown } from './focus';
import { LassoHeadline } from './headline';
import { PairDetail, RedundantDetail } from './pair-detail';

interface Props {
  shown: LassoShown;
}

const tableOf = remembered((groups: Groups, catalog: Catalog, result: LassoResult) =>
  groupsTable(catalog, result, groups),
);
const columnsOf = remembered((result: LassoResult, catalog: Catalog, fdr: number) => pairColumns(catalog, result, fdr));

function selectPair(catalog: Catalog, { gene, a, b }: Record<'gene' | 'a' | 'b', Float64Array>, row: number): void {
  selectIn(catalog, { gene: gene[row], variant: a[row], partner: b[row] });
}

function RedundantTab({ shown }: Props): ReactElement {
  const { catalog, result } = shown;
  const { fdr } = shown.values;
  const table = useMemo(() => redundantTable(catalog, result, fdr), [catalog, result, fdr]);
  const tests = result.redundancy?.tests;
  if (!table || !tests) return <p className="empty card">Run this analysis again to test for redundancy.</p>;
  return (
    <>
      <DataTable
        title="Redundant pairs"
        table={table}
        size={tests.gene.length}
        selected={redundantFocusOf(shown)}
        onSelect={(row) => selectPair(catalog, tests, row)}
        visibleRows={6}
        empty="No two loci of a gene are redundant at this false discovery rate."
      />
      <RedundantDetail shown={shown} />
    </>
  );
}

function Pairs({
  shown,
  rows,
  ...props
}: Props & { rows: Int32Array; name: string; title: string; visibleRows: number }): ReactElement {
  const { catalog, result, values, showCandidates } = shown;
  return (
    <DataTable
      {...props}
      table={{ name: props.name, columns: columnsOf(result, catalog, values.fdr), rows }}
      size={result.pairs.gene.length}
      selected={pairFocusOf(shown)?.row}
      onSelect={(row) => selectPair(catalog, result.pairs, row)}
      empty={`No ${showCandidates ? '' : 'significant '}pair passes these cutoffs.`}
    />
  );
}

function GroupsTab({ shown }: Props): ReactElement {
  const { catalog, result } = shown;
  const [groups, group] = [groupsShown(shown), pairFocusOf(shown)?.group];
  const own = useMemo(() => (group === undefined ? undefined : groups.pairsOf(group)), [groups, group]);
  return (
    <>
      <DataTable
        title="Groups"
        table={tableOf(groups, catalog, result)}
        size={groups.count}
        selected={group}
        onSelect={(clicked) => selectPair(catalog, result.pairs, groups.best[clicked])}
        visibleRows={6}
        empty={`No ${shown.showCandidates ? '' : 'significant '}pair passes these cutoffs, so there is no group.`}
      />
      <p className="help">{GROUP_RULE}</p>
      {own && own.length > 1 && (
        <Pairs shown={shown} rows={own} name="group-pairs" title="Its pairs" visibleRows={Math.min(3, own.length)} />
      )}
      <PairDetail shown={shown} />
    </>
  );
}

function NetworkTab({ shown }: Props): ReactElement {
  const opened = openedOn(shown);
  return (
    <>
      {opened && (
        <p>
          <button type="button" className="link" onClick={() => select({})}>
            ← Back to the whole study
          </button>
        </p>
      )}
      {!opened && hasSelection(shown) && (
        <NothingFor shown={shown}>It is in no pair at these cutoffs, so the network shows the whole study.</NothingFor>
      )}
      <NetworkFigures shown={shown} of={LASSO_FIGURES.network} />
      {opened && (opened.test === undefined ? <PairDetail shown={shown} /> : <RedundantDetail shown={shown} />)}
    </>
  );
}

function GenesTab({ shown }: Props): ReactElement {
  const { catalog, result } = shown;
  const genes = useMemo(() => genesTable(catalog, result), [catalog, result]);
  const focus = pairFocusOf(shown);
  return (
    <>
      <DataTable
        title="Genes"
        table={genes}
        size={genes.rows.length}
        selected={focus && positionIn(result.genes.gene, focus.gene)}
        onSelect={(clicked) => selectIn(catalog, { gene: result.genes.gene[clicked] })}
        visibleRows={7}
      />
      <PairDetail shown={shown} />
    </>
  );
}

export function LassoResults({ shown }: Props): ReactElement {
  const { catalog, result, values } = shown;
  const chosen = choosePairs(result, values);
  const tabs: Tab[] = [
    { name: 'redundant', label: 'Redundant pairs', hidesExtra: true, content: () => <RedundantTab shown={shown} /> },
    { name: 'groups', label: 'Groups', content: () => <GroupsTab shown={shown} /> },
    {
      name: 'pairs',
      label: 'Lasso pairs',
      content: () => (
        <>
          <Pairs shown={shown} rows={pairsShown(shown)} name="pairs" title="Pairs" visibleRows={7} />
          <PairDetail shown={shown} />
        </>
      ),
    },
    { name: 'network', label: 'Network', content: () => <NetworkTab shown={shown} /> },
    { name: 'cutoffs', label: 'Cutoffs and chance', content: () => <Figures group={LASSO_FIGURES.cutoffs(shown)} /> },
    { name: 'genes', label: 'Genes', hidesExtra: true, content: () => <GenesTab shown={shown} /> },
  ];
  return (
    <>
      <LassoHeadline shown={shown} />
      <Tabs
        screen={shown.analysis.name}
        tabs={tabs}
        usual={redundantPairs(result, catalog, values.fdr).rows.length > 0 ? 'redundant' : 'groups'}
        extra={<CandidatesSwitch supported={chosen.supported.length} candidates={chosen.candidates.length} />}
      />
    </>
  );
}
