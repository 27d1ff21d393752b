import { useMemo, type ReactElement } from 'react';
import { GeneSearch } from '../../../app/controls/gene-search';
import { DataTable } from '../../../app/results/data-table';
import { Figures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { variantId } from '../../../study/genome/catalog';
import { stepsOf } from '../eqtls';
import { rankingTable } from '../tables';
import { MRMR_FIGURES, type MrmrShown } from './figures';

/** `row` is the step that ranks the gene for the variant. */
export function VariantSection({
  shown,
  variant,
  gene,
  row,
}: {
  shown: MrmrShown;
  variant: number;
  gene: number;
  row?: number;
}): ReactElement {
  const { study, catalog, result } = shown;
  const ranking = useMemo(() => rankingTable(catalog, result), [catalog, result]);
  const pick = (picked: number): void => selectIn(catalog, { variant, gene: picked });
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {variantId(catalog, variant)}
      </DetailHeading>
      <Figures
        group={MRMR_FIGURES.ofVariant(shown)}
        tools={{ 'expression-by-genotype': <GeneSearch catalog={catalog} label="Any gene" onGene={pick} /> }}
        waiting="Ranking the shuffles…"
        afterFirstRow={
          <DataTable
            title="Ranked genes"
            table={{ ...ranking, rows: stepsOf(result, variant) }}
            size={ranking.rows.length}
            selected={row}
            onSelect={(step) => pick(result.steps.gene[step])}
            visibleRows={6}
          />
        }
      />
      <NoIndividuals study={study} />
    </section>
  );
}
