import { useMemo, type ReactElement } from 'react';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { DataTable } from '../../../app/results/data-table';
import { Figures, NetworkFigures } from '../../../app/results/figures';
import { NothingFor } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { positionIn } from '../../../numerics/indices';
import { choosePairs } from '../select';
import { genesTable, pairColumns } from '../tables';
import { focusOf, LASSO_FIGURES, type LassoShown } from './figures';
import { LassoHeadline } from './headline';
import { PairDetail } from './pair-detail';

export function LassoResults({ shown }: { shown: LassoShown }): ReactElement {
  const { catalog, result, values: cutoffs, showCandidates } = shown;
  const chosen = choosePairs(result, cutoffs);
  const columns = useMemo(() => pairColumns(catalog, result, cutoffs.fdr), [catalog, result, cutoffs.fdr]);
  const genes = useMemo(() => genesTable(catalog, result), [catalog, result]);

  const { rows, gene, row } = focusOf(shown);
  const { pairs } = result;
  const detail =
    gene !== undefined ? (
      <PairDetail shown={shown} gene={gene} row={row} />
    ) : (
      shown.picked.gene >= 0 && (
        <NothingFor catalog={catalog} gene={shown.picked.gene}>
          This gene was not fitted: it has no variant in scope.
        </NothingFor>
      )
    );

  const tabs: Tab[] = [
    {
      name: 'pairs',
      label: 'Pairs',
      content: () => (
        <>
          <DataTable
            title="Pairs"
            table={{ name: 'pairs', columns, rows }}
            size={result.pairs.gene.length}
            selected={row}
            onSelect={(clicked) =>
              selectIn(catalog, { gene: pairs.gene[clicked], variant: pairs.a[clicked], partner: pairs.b[clicked] })
            }
            visibleRows={7}
            empty={`No ${showCandidates ? 'candidate' : 'supported pair'} at these cutoffs.`}
          />
          {detail}
        </>
      ),
    },
    { name: 'cutoffs', label: 'Cutoffs and chance', content: () => <Figures group={LASSO_FIGURES.cutoffs(shown)} /> },
    {
      name: 'network',
      label: 'Network',
      content: () => (
        <>
          <NetworkFigures shown={shown} of={LASSO_FIGURES.network} />
          {detail}
        </>
      ),
    },
    {
      name: 'genes',
      label: 'Genes',
      content: () => (
        <>
          <DataTable
            title="Genes"
            table={genes}
            size={genes.rows.length}
            selected={gene === undefined ? undefined : positionIn(result.genes.gene, gene)}
            onSelect={(clicked) => selectIn(catalog, { gene: result.genes.gene[clicked] })}
            visibleRows={7}
          />
          {detail}
        </>
      ),
    },
  ];

  return (
    <>
      <LassoHeadline shown={shown} />
      <Tabs
        screen={shown.analysis.name}
        tabs={tabs}
        extra={<CandidatesSwitch supported={chosen.supported.length} candidates={chosen.candidates.length} />}
      />
    </>
  );
}
