import { useDeferredValue, useMemo, type ReactElement } from 'react';
import { eqtlMap, MAP_HEIGHT } from '../../../plot/eqtl-map';
import { accuracyFigure, cisTransFigure } from './plots';
import { nodeKey } from '../../../plot/network/graph';
import { eqtlNetwork } from '../../../plot/network/plans';
import type { Run } from '../../../project/project';
import { whyNoEqtl } from '../definition';
import { chooseEqtls, cisAgainstTrans, variantsAmong, type ChosenEqtls } from '../eqtls';
import { eqtlColumns, variantsTable } from '../tables';
import { positionIn } from '../../../numerics/indices';
import { mrmrFocus } from '../../../app/state/focus';
import { useSettings } from '../../../app/state/settings';
import { selectIn, useView } from '../../../app/state/view';
import { counted, thousands } from '../../../base/words';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { Chance, NothingSupported } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { FigureCard, FigureGrid } from '../../../app/results/figure-card';
import { NetworkView } from '../../../app/results/network-view';
import { VariantDetail } from './variant-detail';

function Headline({
  run: { loaded, result, control },
  chosen: { supported, candidates },
}: {
  run: Run<'mrmr'>;
  chosen: ChosenEqtls;
}): ReactElement {
  const cutoffs = useSettings((all) => all.mrmr);
  const showCandidates = useView((view) => view.showCandidates);
  const byChance = control && chooseEqtls(control, cutoffs);
  const shown = showCandidates ? candidates : supported;
  const { scores } = cisAgainstTrans(loaded.catalog, result, shown);
  return (
    <section className="headline">
      <h2>
        {supported.length === 0 ? 'No supported eQTL' : counted(supported.length, 'supported eQTL')}{' '}
        <span className="muted">
          among {counted(candidates.length, 'candidate')} at{' '}
          {counted(variantsAmong(result, candidates).size, 'variant')}
          {shown.length > 0 &&
            `; those shown are ${Object.entries(scores)
              .map(([location, own]) => `${thousands(own.length)} ${location}`)
              .join(', ')}`}
        </span>
      </h2>
      <Chance name="mrmr">
        {byChance && (
          <>
            With the samples shuffled, chance gives{' '}
            <strong>{counted(byChance.supported.length, 'supported eQTL')}</strong> and{' '}
            {counted(byChance.candidates.length, 'candidate')} at these cutoffs.
          </>
        )}
      </Chance>
      {supported.length === 0 && (
        <NothingSupported candidates={candidates.length}>{whyNoEqtl(result, cutoffs)}</NothingSupported>
      )}
    </section>
  );
}

function EqtlNetwork({
  run: {
    loaded: { catalog },
    result,
  },
  rows: latest,
  variant,
}: {
  run: Run<'mrmr'>;
  rows: Int32Array;
  variant: number;
}): ReactElement {
  const rows = useDeferredValue(latest);
  const plan = useMemo(() => eqtlNetwork(catalog, result, rows), [catalog, result, rows]);
  return <NetworkView plan={plan} selected={[nodeKey('variant', catalog.variants.ids[variant])]} />;
}

export function MrmrResults({ run }: { run: Run<'mrmr'> }): ReactElement {
  const { loaded, settings, result, control } = run;
  const { catalog } = loaded;
  const { steps } = result;
  const cutoffs = useSettings((all) => all.mrmr);
  const { selection, showCandidates } = useView();
  const chosen = useMemo(() => chooseEqtls(result, cutoffs), [result, cutoffs]);
  const columns = useMemo(() => eqtlColumns(catalog, result, cutoffs.fdr), [catalog, result, cutoffs.fdr]);
  const variants = useMemo(() => variantsTable(catalog, result), [catalog, result]);
  const rows = showCandidates ? chosen.candidates : chosen.supported;
  const { variant, gene, row } = mrmrFocus(run, rows, selection);
  const pickStep = (step: number): void => selectIn(catalog, { variant: steps.variant[step], gene: steps.gene[step] });

  const tabs: Tab[] = [
    {
      name: 'genome',
      label: 'Genome',
      content: () => (
        <FigureCard
          figure={accuracyFigure({
            catalog,
            result,
            control,
            chosen,
            accuracy: cutoffs.accuracy,
            variant,
            onPick: (picked) => selectIn(catalog, { variant: picked }),
          })}
        />
      ),
    },
    {
      name: 'eqtls',
      label: 'eQTLs',
      content: () => (
        <DataTable
          title="eQTLs"
          table={{ name: 'eqtls', columns, rows }}
          size={steps.gene.length}
          selected={row}
          onSelect={pickStep}
          empty="No eQTL at these cutoffs."
        />
      ),
    },
    {
      name: 'variants',
      label: 'Variants',
      content: () => (
        <DataTable
          title="Variants"
          table={variants}
          size={variants.rows.length}
          selected={positionIn(result.variants.variant, variant)}
          onSelect={(picked) => selectIn(catalog, { variant: result.variants.variant[picked] })}
        />
      ),
    },
    {
      name: 'map',
      label: 'Cis and trans',
      content: () => (
        <FigureGrid
          figures={[
            { ...eqtlMap({ catalog, table: steps, rows, selected: row, onPick: pickStep }), isWide: false },
            { ...cisTransFigure(cisAgainstTrans(catalog, result, rows)), height: MAP_HEIGHT },
          ]}
        />
      ),
    },
    { name: 'network', label: 'Network', content: () => <EqtlNetwork run={run} rows={rows} variant={variant} /> },
  ];

  return (
    <>
      <Headline run={run} chosen={chosen} />
      <Tabs
        screen="mrmr"
        tabs={tabs}
        extra={<CandidatesSwitch supported={chosen.supported.length} candidates={chosen.candidates.length} />}
      />
      <VariantDetail loaded={loaded} settings={settings} result={result} variant={variant} gene={gene} row={row} />
    </>
  );
}
