import { genotypeClasses } from '../numerics/matrices/genotype-classes';
import { genotypesAt } from '../study/block';
import { contrastBy } from '../study/covariates/contrast';
import {
  AS_MEASURED,
  describeContrastScale,
  onContrastScale,
  type ContrastScale,
} from '../study/expression/pseudocount';
import { readMeasured } from '../study/expression/read';
import { describeScale } from '../study/expression/scale';
import { geneName } from '../study/genome/catalog';
import type { Subject } from '../study/study';
import { genotypeAxis } from './genotype-axis';
import { GroupedValues } from './grouped-values';
import type { Figure } from './kit/figure';
import { SERIES } from './kit/palette';

export async function expressionByGroup(
  { catalog, cohort }: Subject,
  gene: number,
  variant: number,
  covariate: string,
  scale: ContrastScale = AS_MEASURED,
): Promise<Figure> {
  const { groups, names } = contrastBy(cohort, covariate);
  const [{ classOf, values: calls }] = (await genotypesAt(cohort, [variant])).map(genotypeClasses);
  const expression = [...onContrastScale(readMeasured(cohort, gene), scale)];
  const axis = await genotypeAxis({ catalog, cohort }, variant, calls);
  const boxes = names.flatMap((_, group) =>
    axis.classes.map((label, own) => ({
      label,
      colour: SERIES[group],
      values: expression.filter((value, i) => groups[i] === group && classOf[i] === own && !Number.isNaN(value)),
    })),
  );
  return {
    name: 'expression-by-group',
    title: `${geneName(catalog, gene)} by genotype and ${covariate}`,
    caption: `Each dot is a sample, on ${describeContrastScale(scale)}. The effect is the slope where ${names[1]}, less that where ${names[0]}.`,
    draw: (size) => (
      <GroupedValues
        size={size}
        groups={boxes}
        xLabel={axis.label}
        yLabel={cohort.scale.isLog && scale.name === 'measured' ? describeScale(cohort.scale) : 'Expression'}
        legend={names.map((label, group) => ({ label, colour: SERIES[group], mark: 'dot' }))}
      />
    ),
  };
}
