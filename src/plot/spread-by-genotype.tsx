import { deviation } from 'd3';
import { fillGaps, gapsIn } from '../engine/association/expression-gaps';
import { projectOut } from '../numerics/algebra/basis';
import { observedMean } from '../numerics/algebra/vectors';
import { genotypeClasses } from '../numerics/matrices/genotype-classes';
import { genotypesAt } from '../study/block';
import { readMeasured } from '../study/expression/read';
import { describeScale } from '../study/expression/scale';
import { geneName } from '../study/genome/catalog';
import type { Subject } from '../study/study';
import { genotypeAxis } from './genotype-axis';
import { GroupedValues } from './grouped-values';
import type { Figure } from './kit/figure';

/** A gene on the measured scale, where ranks would hide a difference in spread, with each genotype's SD. */
export async function spreadByGenotype({ catalog, cohort }: Subject, gene: number, variant: number): Promise<Figure> {
  const { basis } = cohort.adjustment;
  const values = readMeasured(cohort, gene);
  const [gaps, mean] = [gapsIn(values), observedMean(values)];
  fillGaps(values, gaps, basis);
  projectOut(basis, values);
  for (const gap of gaps) values[gap] = NaN;
  const [{ classOf, values: calls }] = (await genotypesAt(cohort, [variant])).map(genotypeClasses);
  const axis = await genotypeAxis({ catalog, cohort }, variant, calls);
  const groups = calls.map((_, index) => {
    const own = [...values]
      .filter((value, i) => classOf[i] === index && !Number.isNaN(value))
      .map((value) => value + mean);
    const spread = deviation(own);
    const note = spread === undefined ? undefined : `SD ${spread.toPrecision(2)}`;
    return { label: axis.classes[index], colour: 'blue' as const, values: own, note };
  });
  const yLabel = `${cohort.scale.isLog ? describeScale(cohort.scale) : 'Expression'}${basis.length > 1 ? ' (adjusted)' : ''}`;
  return {
    name: 'spread-by-genotype',
    title: `Spread of ${geneName(catalog, gene)} by genotype`,
    caption:
      'Each dot is a sample, on the measured scale. A variance eQTL changes the height of the boxes, which span the quartiles.',
    draw: (size) => <GroupedValues size={size} groups={groups} xLabel={axis.label} yLabel={yLabel} />,
  };
}
