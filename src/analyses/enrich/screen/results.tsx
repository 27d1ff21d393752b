import { useMemo, type ReactElement } from 'react';
import { nodeKey } from '../../../plot/network/graph';
import { enrichmentNetwork } from '../../../plot/network/plans';
import { referencesIn, type Run } from '../../../project/project';
import { describeSets, enrichmentAt, enrichmentTable, type Enriched } from '../definition';
import { selectedIn } from '../../../app/state/focus';
import { useReferences } from '../../../app/state/references';
import { useSettings } from '../../../app/state/settings';
import { selectIn, useView } from '../../../app/state/view';
import { counted, thousands } from '../../../base/words';
import { Notice } from '../../../app/controls/notice';
import { Field } from '../../../app/controls/setting-fields';
import { MrmrCutoffs, MrmrSettings } from '../../mrmr/screen/screen';
import { attempt } from '../../../app/results/attempt';
import { DataTable } from '../../../app/results/data-table';
import { FigureGrid } from '../../../app/results/figure-card';
import { MethodScreen } from '../../../app/screens/analysis/analysis-screen';
import { NetworkView } from '../../../app/results/network-view';
import { peopleFigures } from '../../../app/results/people';
import { ReferenceFiles } from '../../../app/controls/reference-files';

function Enrichments({ run: { loaded }, enriched }: { run: Run<'mrmr'>; enriched: Enriched }): ReactElement {
  const { catalog } = loaded;
  const { sets, tests, found, supported } = enriched;
  const fdr = useSettings((all) => all.mrmr.fdr);
  const selected = selectedIn(
    catalog,
    useView((view) => view.selection),
  );
  const table = useMemo(() => enrichmentTable(catalog, enriched), [catalog, enriched]);
  const plan = useMemo(() => enrichmentNetwork(catalog, enriched), [catalog, enriched]);
  const isSelected = ({ variant, shared }: Enriched['found'][number]): boolean =>
    (selected.variant < 0 || variant === selected.variant) && (selected.gene < 0 || shared.includes(selected.gene));
  const row = Math.max(0, found.findIndex(isSelected));
  const focus = found.at(row);
  return (
    <>
      <section className="headline">
        <h2>
          {counted(new Set(supported.map(({ variant }) => variant)).size, 'variant')} enriched for {describeSets(sets)}{' '}
          <span className="muted">
            at q ≤ {fdr}, in {counted(tests, 'test')}
          </span>
        </h2>
        <p>
          {sets.length === 1 &&
            `${thousands(sets[0].listed)} listed, which match ${counted(sets[0].members.size, 'row')} of the expression. `}
          The paper’s rule, p &lt; 0.05, passes {thousands(found.filter(({ logP }) => 10 ** -logP < 0.05).length)};
          chance alone may give up to {thousands(Math.round(0.05 * tests))}.
        </p>
      </section>
      <DataTable
        title="Enrichment"
        table={table}
        size={found.length}
        selected={focus && row}
        onSelect={(picked) => selectIn(catalog, { variant: found[picked].variant, gene: found[picked].shared[0] })}
        visibleRows={6}
        empty={
          tests === 0
            ? 'mRMR has no eQTL at these cutoffs, so there is nothing to test.'
            : 'No variant’s genes include any of these.'
        }
      />
      {focus && (
        <NetworkView
          plan={plan}
          selected={selected.variant === focus.variant ? [nodeKey('variant', catalog.variants.ids[focus.variant])] : []}
        />
      )}
      {focus && (
        <FigureGrid
          figures={peopleFigures(loaded, focus.shared.includes(selected.gene) ? selected.gene : focus.shared[0], [
            focus.variant,
          ])}
        />
      )}
    </>
  );
}

function EnrichResults({ run }: { run: Run<'mrmr'> }): ReactElement {
  const { mrmr, enrich } = useSettings();
  const files = useReferences((state) => state.files);
  const { value, problem } = useMemo(
    () => attempt(() => enrichmentAt(run.loaded.catalog, run.result, { ...mrmr, ...enrich }, referencesIn(files))),
    [run, mrmr, enrich, files],
  );
  return value ? <Enrichments run={run} enriched={value} /> : <Notice kind="info">{problem}</Notice>;
}

export function EnrichScreen(): ReactElement {
  return (
    <MethodScreen
      name="mrmr"
      title="Enrichment"
      about={
        <>
          <h2>Which variants act on a gene’s partners?</h2>
          <p>
            Add STRING’s files or an edge list and name a gene, or add a gene list or a GMT. You get the variants whose
            genes hold more of those than chance would give.
          </p>
          <p>A variant’s genes are those that mRMR chose for it, so Run starts mRMR.</p>
        </>
      }
      settings={<MrmrSettings group="mrmr" />}
      cutoffs={
        <>
          <MrmrCutoffs group="mrmr" />
          <Field group="enrich" name="candidates" />
        </>
      }
      more={
        <>
          <ReferenceFiles kind="interactions" />
          <Field group="enrich" name="partnersOf" placeholder="a gene" />
          <Field group="enrich" name="minScore" stops={{ step: 0.05 }} />
        </>
      }
      results={(run) => <EnrichResults run={run} />}
    />
  );
}
