import { useMemo, type ReactElement } from 'react';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { Figures, NetworkFigures } from '../../../app/results/figures';
import { NothingFor } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { positionIn } from '../../../numerics/arrays/indices';
import { paperRuleText, responsesText, shapesText } from '../definition';
import { chooseEqtls, responsesOf } from '../eqtls';
import { eqtlColumns, responseColumns, variantsTable } from '../tables';
import { eqtlsShown, focusOf, MRMR_FIGURES, type MrmrShown } from './figures';
import { VariantSection } from './variant-detail';

function Headline({ shown }: { shown: MrmrShown }): ReactElement {
  const { catalog, result, values } = shown;
  const shapes = shapesText(result, values.fdr, responsesOf(result, catalog, values.fdr));
  return (
    <section className="headline">
      <h2>
        {responsesText(catalog, result, values.fdr)} <span className="muted">{shapes}</span>
      </h2>
      <Chance shown={shown} />
      <p className="help">{paperRuleText(catalog, result, values)}</p>
    </section>
  );
}

export function MrmrResults({ shown }: { shown: MrmrShown }): ReactElement {
  const { catalog, result, values: cutoffs } = shown;
  const { steps } = result;
  const chosen = chooseEqtls(result, cutoffs);
  const columns = useMemo(() => eqtlColumns(catalog, result, cutoffs.fdr), [catalog, result, cutoffs.fdr]);
  const variants = useMemo(() => variantsTable(catalog, result), [catalog, result]);
  const ofResponses = useMemo(() => responseColumns(catalog, result, cutoffs.fdr), [catalog, result, cutoffs.fdr]);
  const [rows, focus] = [eqtlsShown(shown), focusOf(shown)];
  const row = focus?.row;
  const pickStep = (step: number): void => selectIn(catalog, { variant: steps.variant[step], gene: steps.gene[step] });

  const tabs: Tab[] = [
    {
      name: 'genes',
      label: 'Significant genes',
      hidesExtra: true,
      content: () => (
        <DataTable
          title="Significant genes, each at its strongest variant"
          table={{ name: 'responses', columns: ofResponses, rows: responsesOf(result, catalog, cutoffs.fdr) }}
          size={steps.gene.length}
          selected={row}
          onSelect={pickStep}
          empty="No ranked gene is significant at this false discovery rate."
        />
      ),
    },
    {
      name: 'genome',
      label: 'Genome',
      hidesExtra: true,
      content: () => <Figures group={MRMR_FIGURES.genome(shown)} />,
    },
    {
      name: 'eqtls',
      label: 'eQTLs by the paper’s rule',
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
      hidesExtra: true,
      content: () => (
        <DataTable
          title="Variants"
          table={variants}
          size={variants.rows.length}
          selected={focus && positionIn(result.variants.variant, focus.variant)}
          onSelect={(picked) => selectIn(catalog, { variant: result.variants.variant[picked] })}
        />
      ),
    },
    { name: 'map', label: 'Cis and trans', content: () => <Figures group={MRMR_FIGURES.map(shown)} /> },
    { name: 'network', label: 'Network', content: () => <NetworkFigures shown={shown} of={MRMR_FIGURES.network} /> },
  ];

  return (
    <>
      <Headline shown={shown} />
      <Tabs
        screen={shown.analysis.name}
        tabs={tabs}
        extra={<CandidatesSwitch supported={chosen.supported.length} candidates={chosen.candidates.length} />}
      />
      {focus ? (
        <VariantSection shown={shown} {...focus} />
      ) : (
        <NothingFor shown={shown}>
          {shown.picked.variant >= 0
            ? 'No genes were ranked for this variant. It has no gene in its window, or only variants with a significant gene were ranked.'
            : 'This gene is not significant in the ranking of any variant.'}
        </NothingFor>
      )}
    </>
  );
}
