import { useMemo, type ReactElement } from 'react';
import { GeneSearch } from '../../../app/controls/gene-search';
import { Notice } from '../../../app/controls/notice';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { Figures, RegionFigures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { counted, thousands } from '../../../base/words';
import { testsIn } from '../../../engine/association/census';
import { hitRows } from '../../../engine/association/settle';
import { geneName } from '../../../study/genome/catalog';
import { describeScope } from '../../../study/genome/scope';
import { countHits } from '../definition';
import { reportedRows } from '../run';
import { MODEL_NAMES } from '../settings';
import { bestTable, testColumns } from '../tables';
import { focusOf, SCAN_FIGURES, type ScanShown } from './figures';

/** A shuffled scan with this many hits, and this share of the real ones, shows that the tests are inflated. */
const INFLATED = { hits: 20, share: 0.25 };

function GeneScan({ shown, gene, variant }: { shown: ScanShown; gene: number; variant: number }): ReactElement {
  const { study, catalog } = shown;
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {geneName(catalog, gene)} at {catalog.variants.ids[variant]}
      </DetailHeading>
      <Figures group={SCAN_FIGURES.ofGene(shown)} />
      <RegionFigures group={SCAN_FIGURES.region(shown)} study={study} />
      <NoIndividuals study={study} />
    </section>
  );
}

export function ScanResults({ shown }: { shown: ScanShown }): ReactElement {
  const { catalog, result, control } = shown;
  const { tests, best } = result;
  const { fdr } = shown.values;
  const rows = useMemo(() => reportedRows(result, fdr), [result, fdr]);
  const counts = useMemo(() => countHits(catalog, result, fdr), [catalog, result, fdr]);
  const columns = useMemo(() => testColumns(catalog, result.tests, result.model), [catalog, result]);
  const leaders = useMemo(() => bestTable(catalog, result), [catalog, result]);
  const focus = focusOf(shown);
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
    { name: 'map', label: 'Map', content: () => <Figures group={SCAN_FIGURES.map(shown)} /> },
    { name: 'qq', label: 'QQ plot', content: () => <Figures group={SCAN_FIGURES.quantiles(shown)} /> },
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
        <Chance shown={shown} />
        {byChance !== undefined && byChance >= Math.max(INFLATED.hits, INFLATED.share * counts.hits) && (
          <Notice kind="warning">
            Shuffled samples give many hits too, so these q cannot be trusted. Skewed expression and rare variants do
            this: use the rank-normal transform, or ask for more carriers.
          </Notice>
        )}
      </section>
      <Tabs
        screen={shown.analysis.name}
        tabs={tabs}
        extra={<GeneSearch catalog={catalog} label="Any gene" onGene={(gene) => selectIn(catalog, { gene })} />}
      />
      {focus && <GeneScan shown={shown} gene={focus.gene} variant={focus.variant} />}
    </>
  );
}
