import { type ReactElement, useMemo } from 'react';
import { cutoffFigures } from './plots';
import type { Run } from '../../../project/project';
import { choosePairs } from '../select';
import { PAIR_CUTOFFS } from '../settings';
import { genesTable, pairColumns } from '../tables';
import { positionIn } from '../../../numerics/indices';
import { lassoFocus } from '../../../app/state/focus';
import { changeSettings, useSettings } from '../../../app/state/settings';
import { selectIn, useView } from '../../../app/state/view';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { type Tab, Tabs } from '../../../app/controls/tabs';
import { DataTable } from '../../../app/results/data-table';
import { FigureGrid } from '../../../app/results/figure-card';
import { LassoHeadline } from './headline';
import { PairDetail } from './pair-detail';
import { PairNetwork } from './pair-network';

function dragCutoff(name: 'c1' | 'c2', value: number): void {
  const { min = value, max = value } = PAIR_CUTOFFS[name].range ?? {};
  changeSettings('lasso', { [name]: Math.max(min, Math.min(max, value)) });
}

export function LassoResults({ run }: { run: Run<'lasso'> }): ReactElement {
  const { loaded, settings, result, control } = run;
  const { catalog } = loaded;
  const cutoffs = useSettings((all) => all.lasso);
  const { selection, showCandidates } = useView();
  const chosen = useMemo(() => choosePairs(result, cutoffs), [result, cutoffs]);
  const columns = useMemo(() => pairColumns(catalog, result, cutoffs.fdr), [catalog, result, cutoffs.fdr]);
  const genes = useMemo(() => genesTable(catalog, result), [catalog, result]);

  const rows = showCandidates ? chosen.candidates : chosen.supported;
  const { gene, row } = lassoFocus(run, rows, selection);
  const { pairs } = result;
  const detail = gene !== undefined && (
    <PairDetail loaded={loaded} settings={settings} result={result} gene={gene} row={row} />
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
    {
      name: 'cutoffs',
      label: 'Cutoffs and chance',
      content: () => <FigureGrid figures={cutoffFigures(result, control, cutoffs, dragCutoff)} />,
    },
    {
      name: 'network',
      label: 'Network',
      content: () => (
        <>
          <PairNetwork run={run} rows={rows} row={row} />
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
      <LassoHeadline run={run} cutoffs={cutoffs} chosen={chosen} />
      <Tabs
        screen="lasso"
        tabs={tabs}
        extra={<CandidatesSwitch supported={chosen.supported.length} candidates={chosen.candidates.length} />}
      />
    </>
  );
}
