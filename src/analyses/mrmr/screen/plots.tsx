import { rowAt } from '../../../numerics/matrices/columns';
import { genotypeClasses } from '../../../numerics/matrices/genotype-classes';
import { indicesWhere, positionIn } from '../../../numerics/arrays/indices';
import { standardise } from '../../../numerics/algebra/standardise';
import { GenomePlot } from '../../../plot/genome-plot';
import { GroupedValues } from '../../../plot/grouped-values';
import { USUAL_HEIGHT, type Figure } from '../../../plot/kit/figure';
import { fixed, shortProbability } from '../../../plot/kit/text';
import { genotypesAt } from '../../../study/block';
import type { Cohort } from '../../../study/cohort';
import { geneName, variantId, type Catalog } from '../../../study/genome/catalog';
import type { VariantDetail } from '../detail';
import { stepsOf, variantsAmong, type ChosenEqtls, type CisAgainstTrans } from '../eqtls';
import type { MrmrResult } from '../run';
import { featureOf } from '../states';
import { ConfusionMatrix } from './confusion-matrix';
import { GeneHeatMap } from './gene-heat-map';
import { IfsCurve } from './ifs-curve';

const MOST_GENES_MAPPED = 100;

interface Overview {
  catalog: Catalog;
  result: MrmrResult;
  control?: MrmrResult;
  chosen: ChosenEqtls;
  accuracy: number;
  variant?: number;
  onPick?: (variant: number) => void;
}

export function accuracyFigure({ catalog, result, control, chosen, accuracy, variant, onPick }: Overview): Figure {
  const { variant: variants, peak } = result.variants;
  const supported = variantsAmong(result, chosen.significant);
  const where = (test: (row: number) => boolean): Int32Array => indicesWhere(peak.length, test);
  const lowest = [peak, control?.variants.peak ?? peak].reduce(
    (least, peaks) => peaks.reduce((a, b) => Math.min(a, b), least),
    0.95,
  );
  return {
    name: 'peak-accuracy',
    title: 'Peak accuracy along the genome',
    caption:
      'How well each variant’s chosen genes predict its genotype. Shuffled samples score high too, since the genes are picked from thousands.',
    hint: 'Click a dot to see its variant.',
    isWide: true,
    height: 220,
    draw: (size) => (
      <GenomePlot
        size={size}
        catalog={catalog}
        variants={variants}
        values={peak}
        series={[
          { label: 'Has a significant gene', colour: 'blue', rows: where((row) => supported.has(variants[row])) },
          {
            label: 'Passes the paper’s rule only',
            colour: 'purple',
            rows: where((row) => peak[row] >= accuracy && !supported.has(variants[row])),
          },
          {
            label: 'Neither',
            colour: 'muted',
            rows: where((row) => peak[row] < accuracy && !supported.has(variants[row])),
          },
        ]}
        shuffled={control?.variants.peak}
        domain={[lowest - 0.02, 1]}
        yLabel="Peak accuracy"
        cutoff={{ value: accuracy, label: `Cutoff ${fixed(accuracy)}` }}
        selected={variant === undefined ? undefined : positionIn(variants, variant)}
        onPick={onPick && ((row) => onPick(variants[row]))}
      />
    ),
  };
}

/** The IFS curve; and, where the samples are at hand, the confusion matrix and the heat map. */
export async function variantFigures(
  catalog: Catalog,
  result: MrmrResult,
  variant: number,
  cohort?: Cohort,
  detail?: VariantDetail,
): Promise<Figure[]> {
  const name = variantId(catalog, variant);
  const steps = stepsOf(result, variant);
  const { chosen, baseline } = rowAt(result.variants, positionIn(result.variants.variant, variant));
  const curve: Figure = {
    name: 'ifs-curve',
    title: `IFS curve of ${name}`,
    caption: 'Accuracy as genes are added in rank order. Only what rises above the shuffled band is more than chance.',
    draw: (size) => (
      <IfsCurve
        size={size}
        accuracies={Float64Array.from(steps, (row) => result.steps.accuracy[row])}
        chosen={chosen}
        baseline={baseline}
        detail={detail}
      />
    ),
  };
  if (!cohort) return [curve];

  const classes = genotypeClasses((await genotypesAt(cohort, [variant]))[0]);
  const genes = Array.from(steps.subarray(0, Math.min(chosen, MOST_GENES_MAPPED)), (row) => {
    const values = featureOf(cohort, result.steps.gene[row]);
    standardise(values, []);
    return { name: geneName(catalog, result.steps.gene[row]), values };
  });
  const heatMap: Figure = {
    name: 'chosen-genes',
    title: `Genes chosen for ${name}`,
    caption: `A row for each of the ${chosen > genes.length ? `first ${genes.length} ` : ''}chosen genes, in rank order, and a column for each sample.`,
    height: Math.max(USUAL_HEIGHT, Math.min(400, 62 + 11 * genes.length)),
    draw: (size) => <GeneHeatMap size={size} genes={genes} classes={classes} />,
  };
  const confusion: Figure[] = detail
    ? [
        {
          name: 'confusion-matrix',
          title: `Predictions of ${name} at the peak`,
          caption:
            'Each sample is given the genotype of its nearest neighbour. Equally near neighbours share the vote.',
          draw: (size) => <ConfusionMatrix size={size} classes={classes} votes={detail.confusion} />,
        },
      ]
    : [];
  return [curve, heatMap, ...confusion];
}

export function cisTransFigure({ scores, test }: CisAgainstTrans): Figure {
  const verdict = test
    ? `One-sided Welch test for cis above trans: t = ${fixed(test.t)} on ${fixed(test.df, 1)} degrees of freedom, p = ${shortProbability(test.logP)}. Each locus of a gene counts once.`
    : 'The test needs at least two cis and two trans loci.';
  const groups = (['cis', 'trans', 'ambiguous'] as const).map((label, i) => ({
    label,
    values: scores[label],
    colour: (['orange', 'blue', 'muted'] as const)[i],
  }));
  return {
    name: 'cis-against-trans',
    title: `Cis against trans scores${test ? ` (p = ${shortProbability(test.logP)})` : ''}`,
    caption: verdict,
    draw: (size) => <GroupedValues size={size} groups={groups} xLabel="Location" yLabel="mRMR score" />,
  };
}
