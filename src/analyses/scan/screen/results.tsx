import { memo, useCallback, useMemo, type ReactElement } from 'react';
import { eqtlMap, MAP_HEIGHT } from '../../../plot/eqtl-map';
import { profileFigure, quantileFigure } from './plots';
import type { Run } from '../../../project/project';
import { countHits } from '../definition';
import { testsIn } from '../../../engine/association/census';
import { hitRows, reportedRows } from '../run';
import { MODEL_NAMES } from '../settings';
import { bestTable, testColumns } from '../tables';
import { geneTests } from '../../../app/state/details';
import { scanFocus } from '../../../app/state/focus';
import { useSettings } from '../../../app/state/settings';
import { selectIn, useView } from '../../../app/state/view';
import { geneName } from '../../../study/genome/catalog';
import { describeScope } from '../../../study/genome/scope';
import { counted, thousands } from '../../../base/words';
import { GeneSearch } from '../../../app/controls/gene-search';
import { Notice } from '../../../app/controls/notice';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { FigureCard, FigureGrid } from '../../../app/results/figure-card';
import { Pending } from '../../../app/results/pending';
import { DetailHeading, NoIndividuals, peopleFigures } from '../../../app/results/people';
import { RegionCard } from '../../../app/results/region-card';
import { useRequest } from '../../../app/results/use-request';

/** A shuffled scan with this many hits, and this share of the real ones, shows that the tests are inflated. */
const INFLATED = { hits: 20, share: 0.25 };

const GeneScan = memo(function GeneScan({
  loaded,
  result,
  fdr,
  gene,
  variant,
}: Pick<Run<'scan'>, 'loaded' | 'result'> & { fdr: number; gene: number; variant: number }): ReactElement {
  const { catalog } = loaded;
  const tests = useRequest(useCallback(() => geneTests(loaded, gene, result.scope, result), [loaded, gene, result]));
  const profile = tests.value
    ? [
        {
          ...profileFigure(catalog, result, fdr, gene, tests.value, variant, (picked) =>
            selectIn(catalog, { gene, variant: picked }),
          ),
          isWide: false,
          height: undefined,
        },
      ]
    : [];
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {geneName(catalog, gene)} at {catalog.variants.ids[variant]}
      </DetailHeading>
      <FigureGrid figures={[...peopleFigures(loaded, gene, [variant]), ...profile]} />
      <Pending answer={tests}>Testing this gene again…</Pending>
      {tests.value && <RegionCard loaded={loaded} gene={gene} tests={tests.value} variant={variant} />}
      <NoIndividuals loaded={loaded} />
    </section>
  );
});

export function ScanResults({ run }: { run: Run<'scan'> }): ReactElement {
  const { loaded, result, control } = run;
  const { catalog } = loaded;
  const { tests, best } = result;
  const fdr = useSettings((all) => all.scan.fdr);
  const selection = useView((view) => view.selection);
  const rows = useMemo(() => reportedRows(result, fdr), [result, fdr]);
  const counts = useMemo(() => countHits(catalog, result, fdr), [catalog, result, fdr]);
  const columns = useMemo(() => testColumns(catalog, result.tests, result.model), [catalog, result]);
  const leaders = useMemo(() => bestTable(catalog, result), [catalog, result]);
  const focus = useMemo(() => scanFocus(run, selection), [run, selection]);
  const byChance = control && hitRows(control, fdr).length;
  const pickIn = (table: typeof tests) => (row: number) =>
    selectIn(catalog, { gene: table.gene[row], variant: table.variant[row] });

  const tabs: Tab[] = [
    {
      name: 'tests',
      label: 'Associations',
      content: () => (
        <DataTable
          title="Associations"
          table={{ name: 'associations', columns, rows }}
          size={tests.gene.length}
          selected={focus?.row}
          onSelect={pickIn(tests)}
          visibleRows={7}
          empty="No test is strong enough to list. The next tab has the best of each gene."
        />
      ),
    },
    {
      name: 'best',
      label: 'Best for each gene',
      content: () => (
        <DataTable
          title="Best variants"
          table={leaders}
          size={best.gene.length}
          selected={focus && best.gene.indexOf(focus.gene)}
          onSelect={pickIn(best)}
          visibleRows={7}
        />
      ),
    },
    {
      name: 'map',
      label: 'Map',
      content: () => (
        <FigureCard
          figure={eqtlMap({
            catalog,
            table: tests,
            rows: hitRows(result, fdr),
            selected: focus?.row,
            onPick: pickIn(tests),
          })}
        />
      ),
    },
    {
      name: 'qq',
      label: 'QQ plot',
      content: () => <FigureCard figure={{ ...quantileFigure(result, control), height: MAP_HEIGHT - 100 }} />,
    },
  ];
  return (
    <>
      <section className="headline">
        <h2>
          {counts.hits === 0 ? 'No hit' : `${counted(counts.hits, 'hit')} in ${counted(counts.genesWithHit, 'gene')}`}{' '}
          <span className="muted">
            at q ≤ {fdr}
            {counts.hits > 0 &&
              `: ${(['cis', 'trans', 'ambiguous'] as const).map((location) => `${thousands(counts[location])} ${location}`).join(', ')}`}
          </span>
        </h2>
        <p className="help">
          {MODEL_NAMES[result.model]} model; {counted(testsIn(result.bins), 'test')}, each gene against{' '}
          {describeScope(result.scope)}. Linked variants repeat one effect, so hits outnumber causes.
          {counts.ambiguous > 0 && ' Ambiguous means that a position is missing, or that several disagree.'}
        </p>
        <Chance name="scan">
          {byChance !== undefined && (
            <>
              With the samples shuffled, chance gives <strong>{counted(byChance, 'hit')}</strong>.
            </>
          )}
        </Chance>
        {byChance !== undefined && byChance >= Math.max(INFLATED.hits, INFLATED.share * counts.hits) && (
          <Notice kind="warning">
            Shuffled samples give many hits too, so these q cannot be trusted. Skewed expression and rare variants do
            this: use the rank-normal transform, or ask for more carriers.
          </Notice>
        )}
      </section>
      <Tabs
        screen="scan"
        tabs={tabs}
        extra={<GeneSearch catalog={catalog} label="Any gene" onGene={(gene) => selectIn(catalog, { gene })} />}
      />
      {focus && <GeneScan loaded={loaded} result={result} fdr={fdr} gene={focus.gene} variant={focus.variant} />}
    </>
  );
}
