import { readFilled } from '../engine/association/expression-gaps';
import { projectOut } from '../numerics/algebra/basis';
import { genotypeClasses } from '../numerics/matrices/genotype-classes';
import { observedMean } from '../numerics/algebra/vectors';
import { genotypesAt } from '../study/block';
import type { Cohort } from '../study/cohort';
import { labelOfSet } from '../study/contexts/summary';
import { readMeasured } from '../study/expression/read';
import { geneName } from '../study/genome/catalog';
import type { Subject } from '../study/study';
import { classesAxis } from './genotype-axis';
import { GroupedValues, type ValueGroup } from './grouped-values';
import type { Figure } from './kit/figure';
import { SERIES } from './kit/palette';

/** A gene's expression as the methods see it, and the words for that. */
export function shownExpression(cohort: Cohort, gene: number): { values: Float64Array; label: string } {
  const [values, measured] = [readFilled(cohort, gene), readMeasured(cohort, gene)];
  const { basis } = cohort.adjustment;
  const mean = observedMean(values);
  projectOut(basis, values);
  const treatment = [cohort.transform === 'none' ? '' : 'rank-normal', basis.length > 1 ? 'adjusted' : '']
    .filter(Boolean)
    .join(', ');
  return {
    values: values.map((value, i) => (Number.isNaN(measured[i]) ? NaN : value + mean)),
    label: (cohort.setName ? labelOfSet(cohort.setName) : 'Expression') + (treatment && ` (${treatment})`),
  };
}

/** The people behind a result: a gene's expression by the genotype of one variant, or of two. */
export async function expressionByGenotype(
  { catalog, cohort }: Subject,
  gene: number,
  variants: number[],
): Promise<Figure> {
  const { values: expression, label: yLabel } = shownExpression(cohort, gene);
  const classes = (await genotypesAt(cohort, variants)).map(genotypeClasses);
  const axis = await classesAxis({ catalog, cohort }, variants, classes);
  const byKey = new Map<number, ValueGroup>();
  expression.forEach((value, sample) => {
    const own = classes.map(({ classOf }) => classOf[sample]);
    if (own.includes(-1) || Number.isNaN(value)) return;
    const key = own.reduce((total, index) => total * expression.length + index, 0);
    const group = byKey.get(key) ?? {
      label: axis.labelOf(...own),
      values: [],
      colour: variants.length > 1 ? SERIES[own[0] % SERIES.length] : 'blue',
    };
    group.values.push(value);
    byKey.set(key, group);
  });
  const groups = [...byKey].sort(([a], [b]) => a - b).map(([, group]) => group);
  return {
    name: 'expression-by-genotype',
    title: `${geneName(catalog, gene)} by genotype`,
    caption:
      'Each dot is a sample, and a box gives the median and quartiles. Dosages are rounded, and missing calls are left out.',
    draw: (size) => <GroupedValues size={size} groups={groups} xLabel={axis.label} yLabel={yLabel} />,
  };
}
