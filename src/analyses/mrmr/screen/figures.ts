import { peopleFigures } from '../../../app/results/gene-figures';
import { isUnselected } from '../../../app/results/selection';
import { later, type FigureGroup, type ShownOf } from '../../../app/results/shown';
import { remembered } from '../../../base/remembered';
import { positionIn } from '../../../numerics/arrays/indices';
import { largestFirst } from '../../../numerics/arrays/order';
import { spreadByGenotype } from '../../../plot/spread-by-genotype';
import { eqtlMap, MAP_HEIGHT } from '../../../plot/eqtl-map';
import type { Figure } from '../../../plot/kit/figure';
import { beyondDrawn, nodeKey } from '../../../plot/network/graph';
import { networkFigures } from '../../../plot/network/figure';
import { variantId } from '../../../study/genome/catalog';
import { isWhole } from '../../../study/study';
import { mrmr } from '../definition';
import { variantDetail, type VariantDetail } from '../detail';
import { chooseEqtls, cisAgainstTrans, responsesOf, shapeAt, stepsOf } from '../eqtls';
import { geneStates } from '../states';
import { eqtlNetwork, strongestFirst } from './network';
import { accuracyFigure, cisTransFigure, variantFigures } from './plots';

export type MrmrShown = ShownOf<typeof mrmr>;

/** The eQTLs of the paper's rule that are listed. */
export function eqtlsShown({ result, values, showCandidates }: MrmrShown): Int32Array {
  return chooseEqtls(result, values)[showCandidates ? 'candidates' : 'supported'];
}

/** `row` is the step that ranks the gene for the variant, if one does. */
export type Focus = Record<'variant' | 'gene', number> & { row?: number };

/** What is in detail. Undefined for a variant that was not ranked for, and for a gene alone that is significant at none. */
export const focusOf = remembered(({ catalog, result, values, picked }: MrmrShown): Focus | undefined => {
  const { steps, variants } = result;
  const responses = responsesOf(result, catalog, values.fdr);
  const [best, strongest] = [responses.at(0), variants.variant[largestFirst(variants.peak)[0]]];
  let { variant } = picked;
  if (variant < 0 && picked.gene >= 0) {
    variant = steps.variant[responses.find((row) => steps.gene[row] === picked.gene) ?? -1];
  } else if (isUnselected(picked)) variant = best === undefined ? strongest : steps.variant[best];
  if (positionIn(variants.variant, variant) < 0) return undefined;
  const own = stepsOf(result, variant);
  const gene = picked.gene >= 0 ? picked.gene : steps.gene[own[0]];
  return { variant, gene, row: own.find((row) => steps.gene[row] === gene) };
});

function genome(shown: MrmrShown): FigureGroup {
  const { catalog, result, control, values } = shown;
  const chosen = chooseEqtls(result, values);
  const onPick = (variant: number): void => shown.pick?.({ variant });
  return [
    accuracyFigure({
      catalog,
      result,
      control,
      chosen,
      accuracy: values.accuracy,
      variant: focusOf(shown)?.variant,
      onPick,
    }),
  ];
}

function map(shown: MrmrShown): FigureGroup {
  const { catalog, result, values } = shown;
  const { steps } = result;
  const [rows, row] = [eqtlsShown(shown), focusOf(shown)?.row];
  const onPick = (step: number): void => shown.pick?.({ variant: steps.variant[step], gene: steps.gene[step] });
  return [
    { ...eqtlMap({ catalog, table: steps, rows, selected: row, onPick }), isWide: false },
    { ...cisTransFigure(cisAgainstTrans(catalog, result, rows, values.fdr)), height: MAP_HEIGHT },
  ];
}

function network(shown: MrmrShown): FigureGroup {
  const { catalog, result } = shown;
  const focus = focusOf(shown);
  const sorted = strongestFirst(result, eqtlsShown(shown));
  const selected = focus && [nodeKey('variant', variantId(catalog, focus.variant))];
  return networkFigures(eqtlNetwork(catalog, result, sorted, beyondDrawn(sorted, focus?.row)), selected);
}

function ofVariant(shown: MrmrShown): FigureGroup {
  const { study, catalog, result, values, details } = shown;
  const focus = focusOf(shown);
  if (!focus) return [];
  const { variant, gene, row } = focus;
  const isVariance = row !== undefined && shapeAt(result, values.fdr, row) === 'variance';
  return later([study, result, variant, gene, isVariance], async function* () {
    const people =
      isVariance && isWhole(study)
        ? [await spreadByGenotype(study, gene, variant)]
        : await peopleFigures(study, gene, [variant]);
    const drawnWith = async (detail?: VariantDetail): Promise<Figure[]> =>
      (await variantFigures(catalog, result, variant, study.cohort, detail)).toSpliced(1, 0, ...people);
    yield await drawnWith();
    if (!isWhole(study)) return;
    const states = await details.make('gene states', [result], (run) => geneStates(study.cohort, values.stateCut, run));
    yield await drawnWith(
      await details.make('shuffled rankings', [result, variant], (run) =>
        variantDetail(study, states, variant, values, run),
      ),
    );
  });
}

export const MRMR_FIGURES = { genome, map, network, ofVariant };
