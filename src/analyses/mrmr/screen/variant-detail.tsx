import { memo, useCallback, useMemo, type ReactElement } from 'react';
import { variantFigures } from './plots';
import type { Run } from '../../../project/project';
import { stepsOf } from '../eqtls';
import { rankingTable } from '../tables';
import { mrmrDetail } from '../../../app/state/details';
import { selectIn } from '../../../app/state/view';
import { GeneSearch } from '../../../app/controls/gene-search';
import { DataTable } from '../../../app/results/data-table';
import { FigureCard, FigureGrid } from '../../../app/results/figure-card';
import { Pending } from '../../../app/results/pending';
import { DetailHeading, NoIndividuals, peopleFigures } from '../../../app/results/people';
import { useRequest } from '../../../app/results/use-request';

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
