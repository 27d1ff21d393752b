// The people in each class of two genotypes, beside what adding the two effects would predict.
import { mean } from 'd3';
import { fillGaps, gapsIn } from '../engine/association/expression-gaps';
import { residualsOf } from '../engine/epistasis/model';
import type { AskedPair } from '../engine/epistasis/pairs';
import { onRanks } from '../engine/epistasis/rank-scale';
import { raisingGenotypes } from '../engine/epistasis/shares';
import { pairModel, type PairModel } from '../engine/epistasis/task';
import { genotypeClasses } from '../numerics/matrices/genotype-classes';
import { indicesWhere, pick } from '../numerics/arrays/indices';
import { dot, observedMean } from '../numerics/algebra/vectors';
import { fillCalls, genotypesAt } from '../study/block';
import { readMeasured } from '../study/expression/read';
import { describeScale } from '../study/expression/scale';
import { geneName, variantId } from '../study/genome/catalog';
import type { Subject } from '../study/study';
import { classesAxis } from './genotype-axis';
import { GroupedValues, type ValueGroup } from './grouped-values';
import type { Figure } from './kit/figure';
import type { LegendItem } from './kit/legend';

const LEGEND: LegendItem[] = [
  { label: 'Mean', colour: 'ink' },
  { label: 'If the two effects added', colour: 'orange', dash: '5 3' },
];

type Labeller = (ofA: number, ofB: number) => string;

/** From the class with neither raising allele to that with both. */
function classesOf({ pair, measured, held }: PairModel, labelOf: Labeller): { label: string; samples: Int32Array }[] {
  const adjusted = residualsOf(held, measured);
  const [a, b] = pair.map((genotypes) => {
    const classes = genotypeClasses(genotypes);
    const order = [...classes.values.keys()];
    return { ...classes, order: dot(genotypes, adjusted) < 0 ? order.reverse() : order };
  });
  return a.order
    .flatMap((ofA) =>
      b.order.map((ofB) => ({
        label: labelOf(ofA, ofB),
        samples: indicesWhere(measured.length, (i) => a.classOf[i] === ofA && b.classOf[i] === ofB),
      })),
    )
    .filter(({ samples }) => samples.length > 0);
}

function groupsOf(model: PairModel, y: Float64Array, labelOf: Labeller): ValueGroup[] {
  const level = observedMean(y);
  const adjusted = residualsOf(model.held, y).map((value) => value + level);
  const misfit = residualsOf(model.additive, y);
  return classesOf(model, labelOf).map(({ label, samples }) => ({
    label,
    colour: 'blue',
    values: pick(adjusted, samples),
    expected: mean(samples, (i) => adjusted[i] - misfit[i]),
  }));
}

/** On the measured scale, on ranks, and before any log. */
export async function twoLocusFigures(
  { catalog, cohort }: Subject,
  { gene, a, b, given }: AskedPair,
): Promise<Figure[]> {
  const genotypes = await genotypesAt(cohort, [a, b, ...given]);
  const isOnX = [a, b].some((variant) => cohort.sexLinked?.variants[variant]);
  const model = pairModel(cohort, gene, { pair: genotypes.slice(0, 2), others: genotypes.slice(2), isOnX });
  const { label: xLabel, labelOf } = await classesAxis({ catalog, cohort }, [a, b], model.pair.map(genotypeClasses));
  const held = [
    cohort.adjustment.basis.length > 1 && 'the covariates',
    given.length > 0 && 'the gene’s other loci',
  ].filter(Boolean);
  const adjusted = held.length > 0 ? `, adjusted for ${held.join(' and ')}` : '';
  const figure = (name: string, scale: string, yLabel: string, caption: string, y: Float64Array): Figure => {
    const groups = groupsOf(model, y, labelOf);
    return {
      name,
      title: `${geneName(catalog, gene)} ${scale}`,
      caption,
      height: 270,
      draw: (size) => <GroupedValues size={size} groups={groups} xLabel={xLabel} yLabel={yLabel} legend={LEGEND} />,
    };
  };
  const { isLog } = cohort.scale;
  return [
    figure(
      'two-loci',
      'on the measured scale',
      isLog ? describeScale(cohort.scale) : 'Expression',
      `Each dot is a sample${adjusted}. The classes run from neither raising allele to both. In a redundant pair, either one takes the gene most of the way.`,
      model.measured,
    ),
    figure(
      'two-loci-on-ranks',
      'on ranks',
      'Ranks, rescaled (SD of noise)',
      'The same samples, on the scale that best suits adding. If the means still miss, no ceiling or floor of the assay explains it.',
      onRanks(model.additive, model.measured),
    ),
    ...(isLog
      ? [
          figure(
            'two-loci-before-log',
            'before the log',
            'Expression',
            'Effects that add here interact once the log is taken.',
            model.given,
          ),
        ]
      : []),
  ];
}

/** For three or more loci: the samples by which of them carry the genotype that raises the gene. */
export async function redundantSetFigure(
  { catalog, cohort }: Subject,
  gene: number,
  variants: number[],
): Promise<Figure> {
  const { basis } = cohort.adjustment;
  const values = readMeasured(cohort, gene);
  const [gaps, level] = [gapsIn(values), observedMean(values)];
  fillGaps(values, gaps, basis);
  const adjusted = residualsOf(basis, values);
  const genotypes = await genotypesAt(cohort, variants);
  const raising = genotypes.map((calls) => raisingGenotypes(basis, fillCalls(calls.slice()), adjusted));
  const samples = indicesWhere(
    values.length,
    (i) => !gaps.includes(i) && genotypes.every((calls) => !Number.isNaN(calls[i])),
  );
  const carriedBy = (i: number): number[] => [...variants.keys()].filter((k) => raising[k][i] === 1);
  const classOf = (i: number): number => {
    const carried = carriedBy(i);
    return carried.length === 1 ? 1 + carried[0] : carried.length && variants.length + carried.length - 1;
  };
  const labels = [
    'None',
    ...variants.map((variant) => `${variantId(catalog, variant)} alone`),
    ...variants.slice(1).map((_, k) => (k + 2 === variants.length ? `All ${k + 2}` : `Any ${k + 2}`)),
  ];
  const groups = labels.map((label, index): ValueGroup => ({
    label,
    colour: index === 0 ? 'muted' : index <= variants.length ? 'blue' : 'green',
    values: [...samples].filter((i) => classOf(i) === index).map((i) => adjusted[i] + level),
  }));
  const yLabel = cohort.scale.isLog ? describeScale(cohort.scale) : 'Expression';
  return {
    name: 'redundant-set',
    title: `${geneName(catalog, gene)} by its ${variants.length} redundant loci`,
    caption:
      'Each dot is a sample, adjusted for any covariates. In a redundant set, one raising allele does about as much as several.',
    isWide: true,
    draw: (size) => <GroupedValues size={size} groups={groups} xLabel="Raising alleles carried" yLabel={yLabel} />,
  };
}
