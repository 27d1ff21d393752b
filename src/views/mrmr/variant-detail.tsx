import { memo, useCallback, useMemo, type ReactElement } from 'react';
import { variantFigures } from '../../figures/mrmr-figures';
import type { Run } from '../../formats/project/project';
import { stepsOf } from '../../methods/mrmr/eqtls';
import { rankingTable } from '../../methods/mrmr/tables';
import { mrmrDetail } from '../../state/details';
import { selectIn } from '../../state/view';
import { GeneSearch } from '../controls/gene-search';
import { DataTable } from '../shared/data-table';
import { FigureCard, FigureGrid } from '../shared/figure-card';
import { Pending } from '../shared/pending';
import { DetailHeading, NoIndividuals, peopleFigures } from '../shared/people';
import { useRequest } from '../shared/use-request';

interface Props extends Pick<Run<'mrmr'>, 'loaded' | 'settings' | 'result'> {
  variant: number;
  gene: number;
  /** The step that ranks the gene for the variant. */
  row?: number;
}

export const VariantDetail = memo(function VariantDetail({
  loaded,
  settings,
  result,
  variant,
  gene,
  row,
}: Props): ReactElement {
  const { catalog, individuals } = loaded;
  const detail = useRequest(
    useCallback(() => mrmrDetail({ loaded, settings, result }, variant), [loaded, settings, result, variant]),
  );
  const ranking = useMemo(() => rankingTable(catalog, result), [catalog, result]);
  const [curve, ...others] = variantFigures(catalog, result, variant, individuals?.study, detail.value);
  const pick = (picked: number): void => selectIn(catalog, { variant, gene: picked });
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {catalog.variants.ids[variant]}
      </DetailHeading>
      <div className="figure-grid">
        <FigureCard figure={curve} />
        {peopleFigures(loaded, gene, [variant]).map((figure) => (
          <FigureCard
            key={figure.name}
            figure={figure}
            tools={<GeneSearch catalog={catalog} label="Any gene" onGene={pick} />}
          />
        ))}
      </div>
      <DataTable
        title="Ranked genes"
        table={{ ...ranking, rows: stepsOf(result, variant) }}
        size={ranking.rows.length}
        selected={row}
        onSelect={(step) => pick(result.steps.gene[step])}
        visibleRows={6}
      />
      <FigureGrid figures={others} />
      <Pending answer={detail}>Ranking the shuffles…</Pending>
      <NoIndividuals loaded={loaded} />
    </section>
  );
});
