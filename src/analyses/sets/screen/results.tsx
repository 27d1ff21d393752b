import { useMemo, type ReactElement } from 'react';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { Notice } from '../../../app/controls/notice';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { NetworkFigures } from '../../../app/results/figures';
import { NothingFor } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { counted, exactPercent } from '../../../base/words';
import { describeScope } from '../../../study/genome/scope';
import { countSets, setsText } from '../definition';
import { leadsTable } from '../tables';
import { focusOf, SETS_FIGURES, setsShown, type SetsShown } from './figures';
import { SetDetail } from './set-detail';

export function SetsResults({ shown }: { shown: SetsShown }): ReactElement {
  const { catalog, result, values } = shown;
  const focus = focusOf(shown);
  const leads = useMemo(() => leadsTable(catalog, result, values.fdr), [catalog, result, values.fdr]);
  const counts = countSets(catalog, result, values.fdr);
  const detail = focus ? (
    <SetDetail shown={shown} row={focus.row} variant={focus.variant} />
  ) : (
    <NothingFor shown={shown} gene="This gene has no credible set." variant="This variant is in no credible set." />
  );
  const tabs: Tab[] = [
    {
      name: 'sets',
      label: 'Credible sets',
      content: () => (
        <>
          <DataTable
            title="Credible sets"
            table={{ ...leads, rows: setsShown(shown) }}
            size={leads.rows.length}
            selected={focus?.row}
            onSelect={(picked) =>
              selectIn(catalog, { gene: result.sets.gene[picked], variant: result.sets.lead[picked] })
            }
            visibleRows={6}
            empty={
              counts.sets > 0
                ? 'No credible set is significant at this false discovery rate.'
                : 'No gene has an effect that is clear enough to place.'
            }
          />
          {detail}
        </>
      ),
    },
    {
      name: 'network',
      label: 'Network',
      content: () => (
        <>
          <NetworkFigures shown={shown} of={SETS_FIGURES.network} />
          {detail}
        </>
      ),
    },
  ];
  return (
    <>
      <section className="headline">
        <h2>
          {setsText(counts)} <span className="muted">each gene fitted to {describeScope(result.scope)}</span>
        </h2>
        <Chance shown={shown} />
        <p className="help">
          A credible set is one effect: if its cause is among the variants, then with probability{' '}
          {exactPercent(values.coverage)} it is a member, and the data cannot say which. A member’s PIP is its own
          probability; purity is the minimum |r| between members.
        </p>
        {counts.unconvergedGenes > 0 && (
          <Notice kind="warning">
            The fits of {counted(counts.unconvergedGenes, 'gene')} stopped before they converged.
          </Notice>
        )}
      </section>
      <Tabs
        screen={shown.analysis.name}
        tabs={tabs}
        extra={<CandidatesSwitch supported={counts.supportedSets} candidates={counts.sets} />}
      />
    </>
  );
}
