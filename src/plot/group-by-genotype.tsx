import { observedMean } from '../numerics/algebra/vectors';
import { indicesWhere } from '../numerics/arrays/indices';
import { readRow } from '../numerics/matrices/matrix-view';
import type { WholeStudy } from '../study/study';
import { GroupedValues } from './grouped-values';
import type { Figure } from './kit/figure';
import { SERIES } from './kit/palette';
import { classesAt } from './locus-classes';

/** The members of a phenotype's group by genotype, as shares of the group where they are amounts. None if it stands alone. */
export async function groupByGenotype(study: WholeStudy, gene: number, variant: number): Promise<Figure[]> {
  const { catalog, cohort, origin } = study;
  const { ids, groups = [] } = catalog.genes;
  const members = [...indicesWhere(groups.length, (other) => groups[other] === groups[gene])];
  if (!groups[gene] || members.length < 2) return [];
  const rows = members.map((member) => readRow(cohort.expression, member));
  const totals = rows[0].map((_, i) => rows.reduce((sum, row) => sum + row[i], 0));
  const areShares = cohort.scale.isLog || origin.dataset.quantity === 'shares';
  const values = cohort.scale.isLog ? rows.map((row) => row.map((value, i) => value / totals[i])) : rows;
  const shown = members
    .map((member, i) => ({ member, values: values[i], mean: observedMean(values[i]) }))
    .sort((a, b) => Number(b.member === gene) - Number(a.member === gene) || b.mean - a.mean)
    .slice(0, SERIES.length);
  const { classOf, ...axis } = await classesAt(study, variant, () => readRow(cohort.expression, gene));
  const boxes = shown.flatMap((own, i) =>
    axis.classes.map((label, index) => ({
      label,
      colour: SERIES[i],
      values: [...own.values].filter((value, sample) => classOf[sample] === index && !Number.isNaN(value)),
    })),
  );
  const which =
    shown.length < members.length
      ? ` Of the group’s ${members.length} phenotypes, the selected one and the ${shown.length - 1} largest others are drawn.`
      : '';
  return [
    {
      name: 'group-by-genotype',
      title: `The phenotypes of ${groups[gene]} by genotype`,
      caption: `Each dot is a sample.${areShares ? ' At a splicing QTL, some shares rise with the genotype as others fall.' : ''}${which}`,
      height: 280,
      isWide: true,
      draw: (size) => (
        <GroupedValues
          size={size}
          groups={boxes}
          xLabel={axis.label}
          yLabel={areShares ? 'Share of the group' : 'Value as given'}
          legend={shown.map(({ member }, i) => ({ label: ids[member], colour: SERIES[i], mark: 'dot' }))}
        />
      ),
    },
  ];
}
