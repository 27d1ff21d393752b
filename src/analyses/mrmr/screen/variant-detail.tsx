import { useMemo, type ReactElement } from 'react';
import { listOf } from '../../../base/words';
import { GeneSearch } from '../../../app/controls/gene-search';
import { DataTable } from '../../../app/results/data-table';
import { Figures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { geneName, variantId } from '../../../study/genome/catalog';
import { gainAt, shapeAt, significantSteps, stepsOf } from '../eqtls';
import { SHAPES } from '../shape';
import { rankingTable } from '../tables';
import { MRMR_FIGURES, type MrmrShown } from './figures';

const MOST_NAMED = 6;
const RESPONSES = {
  additive: 'additively',
  dominant: 'dominantly',
  overdominant: 'overdominantly',
  variance: 'in variance',
};

/** Which of a variant's genes respond in each way, and which of them add information. */
function rankingText({ catalog, result, values: { fdr } }: MrmrShown, variant: number): string {
  const tests = significantSteps(result, fdr);
  const significant = [...stepsOf(result, variant)].filter((row) => tests[row] > 0);
  if (significant.length === 0) return 'None of the genes ranked for this variant is significant.';
  function names(rows: number[]): string {
    const first = rows.slice(0, MOST_NAMED).map((row) => geneName(catalog, result.steps.gene[row]));
    return listOf(rows.length > MOST_NAMED ? [...first, `${rows.length - MOST_NAMED} more`] : first);
  }
  const byShape = SHAPES.flatMap((shape) => {
    const rows = significant.filter((row) => shapeAt(result, fdr, row) === shape);
    return rows.length > 0 ? `${names(rows)} ${rows.length > 1 ? 'respond' : 'responds'} ${RESPONSES[shape]}.` : [];
  });
  const adding = significant.filter((row) => result.steps.rank[row] > 1 && gainAt(result, row) > 0);
  const gains =
    adding.length > 0
      ? `${names(adding)} ${adding.length > 1 ? 'each add' : 'adds'} information about the genotype that the genes ranked earlier lack.`
      : significant.length > 1 && 'No later gene among these predicts the genotype better than those before it.';
  return [...byShape, gains].filter(Boolean).join(' ');
}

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
  const { fdr } = shown.values;
  const ranking = useMemo(() => rankingTable(catalog, result, fdr), [catalog, result, fdr]);
  const pick = (picked: number): void => selectIn(catalog, { variant, gene: picked });
  const search = <GeneSearch catalog={catalog} label="Any gene" variant={variant} />;
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {variantId(catalog, variant)}
      </DetailHeading>
      <p>{rankingText(shown, variant)}</p>
      <Figures
        group={MRMR_FIGURES.ofVariant(shown)}
        tools={{ 'expression-by-genotype': search, 'spread-by-genotype': search }}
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
