import { useMemo, type ReactElement } from 'react';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { Figures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals, NothingFor } from '../../../app/results/people';
import { startRun } from '../../../app/state/runs';
import { changeSettings } from '../../../app/state/settings';
import { select, selectIn } from '../../../app/state/view';
import { counted } from '../../../base/words';
import { placeText } from '../../../engine/reporting/columns';
import { HOLDS } from '../../../engine/epistasis/task';
import { INTERACTION_MEANINGS } from '../../../engine/epistasis/kinds';
import { rowAt } from '../../../numerics/matrices/columns';
import { shortProbability } from '../../../plot/kit/text';
import { geneName, variantId } from '../../../study/genome/catalog';
import { countTests, interactionsText, noteOn } from '../definition';
import { byLocusPair, chooseTests, kindAt } from '../../../engine/epistasis/select';
import { epistasisTable, locusPairsTable } from '../tables';
import { EPISTASIS_FIGURES, focusOf, type EpistasisShown } from './figures';

function RunWith({
  shown,
  pair,
  children,
}: {
  shown: EpistasisShown;
  pair: string[];
  children: string;
}): ReactElement | null {
  if (!shown.study.cohort) return null;
  function run(): void {
    changeSettings(shown.analysis.name, { pair });
    select({});
    void startRun(shown.analysis);
  }
  return (
    <button type="button" className="link" onClick={run}>
      {children}
    </button>
  );
}

function Detail({ shown, row }: { shown: EpistasisShown; row: number }): ReactElement {
  const { catalog, result, values } = shown;
  const { gene, a, b, logP, logPOnRanks, logPUnlogged } = rowAt(result.tests, row);
  const kind = kindAt(result, row);
  const isSupported = chooseTests(result, catalog, values.fdr).supported.includes(row);
  return (
    <section className="stack detail" aria-label="Selection">
      <div>
        <DetailHeading catalog={catalog} gene={gene} variant={a} partner={b}>
          {geneName(catalog, gene)}: {placeText(catalog, a)} with {placeText(catalog, b)}{' '}
          <span className="muted">
            {variantId(catalog, a)} and {variantId(catalog, b)}
          </span>
        </DetailHeading>
        <p>
          {isSupported ? (
            <>
              <span className={`kind ${kind}`}>{kind}</span> {INTERACTION_MEANINGS[kind]}
            </>
          ) : (
            'This interaction is not significant, so the two effects may simply add.'
          )}{' '}
          p = {shortProbability(logP)}
          {!Number.isNaN(logPUnlogged) && `, and ${shortProbability(logPUnlogged)} before the log`}.{' '}
          {isSupported &&
            (logPOnRanks >= HOLDS
              ? 'It holds on ranks. '
              : 'It does not hold on ranks, so the scale alone may explain it. ')}
          {result.eGenes && (
            <RunWith shown={shown} pair={[a, b].map((variant) => variantId(catalog, variant))}>
              Test these two against every gene
            </RunWith>
          )}
        </p>
      </div>
      <Figures group={EPISTASIS_FIGURES.people(shown)} />
      <NoIndividuals study={shown.study} />
    </section>
  );
}

export function EpistasisResults({ shown }: { shown: EpistasisShown }): ReactElement {
  const {
    catalog,
    result,
    values: { fdr, pair },
  } = shown;
  const { tests } = result;
  const [table, locusPairs] = useMemo(
    () => [epistasisTable, locusPairsTable].map((make) => make(catalog, result, fdr)),
    [catalog, result, fdr],
  );
  const { supported, distant } = chooseTests(result, catalog, fdr);
  const lists = byLocusPair(distant, result, catalog);
  const counts = countTests(catalog, result, fdr);
  const { rows, row } = focusOf(shown);
  const pick = (chosen: number): void =>
    selectIn(catalog, { gene: tests.gene[chosen], variant: tests.a[chosen], partner: tests.b[chosen] });
  const detail =
    row !== undefined ? (
      <Detail shown={shown} row={row} />
    ) : (
      <NothingFor
        shown={shown}
        gene="This gene has no two loci that could be tested."
        variant="This variant is in no pair of loci that was tested."
      />
    );
  const tabs: Tab[] = [
    {
      name: 'tests',
      label: 'Genes',
      content: () => (
        <>
          <DataTable
            title="Interactions"
            table={{ ...table, rows }}
            size={tests.gene.length}
            selected={row}
            onSelect={pick}
            visibleRows={6}
            empty="No interaction is significant at this false discovery rate."
          />
          {detail}
        </>
      ),
    },
    {
      name: 'loci',
      label: 'Pairs of loci',
      content: () => (
        <>
          <Figures group={EPISTASIS_FIGURES.map(shown)} />
          <DataTable
            title="Pairs of loci"
            table={locusPairs}
            size={lists.length}
            selected={lists.findIndex((list) => list.includes(row ?? -1))}
            onSelect={(list) => pick(lists[list][0])}
            visibleRows={5}
            empty="No two distant loci interact at this rate."
          />
          {detail}
        </>
      ),
    },
  ];
  const [first] = lists;
  return (
    <>
      <section className="headline">
        <h2>
          {interactionsText(counts)}{' '}
          <span className="muted">
            {result.eGenes ? `among ${counted(counts.tested, 'pair')} of loci` : `of ${pair.join(' with ')}`}
          </span>
        </h2>
        <Chance shown={shown} />
        {result.eGenes && first?.length > 1 && (
          <p>
            The loci at {placeText(catalog, tests.a[first[0]])} and {placeText(catalog, tests.b[first[0]])} interact on{' '}
            {counted(first.length, 'gene')}, which points to a real mechanism:{' '}
            {first
              .slice(0, 8)
              .map((own) => geneName(catalog, tests.gene[own]))
              .join(', ')}
            .
          </p>
        )}
        <p className="help">
          {noteOn(counts, result)}{' '}
          {!result.eGenes && (
            <RunWith shown={shown} pair={[]}>
              Go back to each gene’s own loci
            </RunWith>
          )}
        </p>
      </section>
      <Tabs
        screen={shown.analysis.name}
        tabs={tabs}
        extra={<CandidatesSwitch supported={supported.length} candidates={counts.tested} />}
      />
    </>
  );
}
