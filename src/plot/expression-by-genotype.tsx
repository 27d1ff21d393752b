import { fillGaps, gapsIn } from '../engine/association/expression-gaps';
import type { FounderEffects } from '../engine/association/founder-effects';
import { projectOut } from '../numerics/algebra/basis';
import { observedMean } from '../numerics/algebra/vectors';
import type { Cohort } from '../study/cohort';
import { TRAITS } from '../study/contexts/names';
import { labelOfSet } from '../study/contexts/summary';
import { hasProbabilities } from '../study/cross/describe';
import { readTransformed } from '../study/expression/read';
import { geneName } from '../study/genome/catalog';
import type { Subject } from '../study/study';
import { jointAxis } from './genotype-axis';
import { GroupedValues, type ValueGroup } from './grouped-values';
import type { Figure } from './kit/figure';
import { SERIES } from './kit/palette';
import { classesAt } from './locus-classes';

/** Transformed values as the methods see them, and the words for that. Changes them. */
export function shownValues(
  cohort: Cohort,
  values: Float64Array,
  name: string,
): { values: Float64Array; label: string } {
  const [{ basis }, gaps] = [cohort.adjustment, gapsIn(values)];
  fillGaps(values, gaps, basis);
  const mean = observedMean(values);
  projectOut(basis, values);
  for (const sample of gaps) values[sample] = NaN;
  const treatment = [cohort.transform === 'none' ? '' : 'rank-normal', basis.length > 1 ? 'adjusted' : '']
    .filter(Boolean)
    .join(', ');
  return { values: values.map((value) => value + mean), label: name + (treatment && ` (${treatment})`) };
}

/** The same for a gene, which goes by its phenotype set unless it is given a `name`. */
export function shownExpression(cohort: Cohort, gene: number, name?: string): ReturnType<typeof shownValues> {
  const { setName } = cohort;
  return shownValues(cohort, readTransformed(cohort, gene), name ?? (setName ? labelOfSet(setName) : 'Expression'));
}

/** The people behind a result: a gene's expression by the genotype of one variant, or of two. */
export async function expressionByGenotype(
  { catalog, cohort }: Subject,
  gene: number,
  variants: number[],
  founders?: FounderEffects,
): Promise<Figure> {
  const { values: expression, label: yLabel } = shownExpression(
    cohort,
    gene,
    cohort.setName === TRAITS ? geneName(catalog, gene) : undefined,
  );
  const classes = await Promise.all(
    variants.map((variant) => classesAt({ catalog, cohort }, variant, () => expression, founders)),
  );
  const axis = jointAxis(classes);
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
    caption: `Each dot is a sample, and a box gives the median and quartiles. ${hasProbabilities(catalog) ? 'Each is drawn at its likeliest genotype.' : 'Dosages are rounded, and missing calls are left out.'}`,
    draw: (size) => <GroupedValues size={size} groups={groups} xLabel={axis.label} yLabel={yLabel} />,
  };
}
