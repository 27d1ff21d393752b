import { rowNamedBy } from '../../../app/results/selection';
import { later, type FigureGroup, type ShownOf } from '../../../app/results/shown';
import { eqtlMap } from '../../../plot/eqtl-map';
import { geneName, variantId } from '../../../study/genome/catalog';
import { isWhole } from '../../../study/study';
import type { contexts } from '../definition';
import { findingsAt } from '../finish';
import { contextsByGenotype } from './people';
import { forestFigure, sharingFigure } from './plots';

export type ContextsShown = ShownOf<typeof contexts>;

/** The locus in detail. Those that differ come first, except under the tab of all the loci. */
export function focusOf({ result, values, picked, tab }: ContextsShown): number | undefined {
  const [{ gene, variant }, { loci, differingLoci }] = [result.loci, findingsAt(result, values.fdr)];
  return rowNamedBy(picked, tab === 'loci' ? loci : Int32Array.from([...differingLoci, ...loci]), {
    gene: (row) => gene[row] === picked.gene,
    variant: (row) => variant[row] === picked.variant,
  });
}

function ofLocus(shown: ContextsShown): FigureGroup {
  const [{ study, catalog, result, values }, locus] = [shown, focusOf(shown)];
  if (locus === undefined) return [];
  const [gene, variant] = [result.loci.gene[locus], result.loci.variant[locus]];
  const isJoint = findingsAt(result, values.fdr).isJoint(gene);
  return later([study, result, locus, isJoint], async function* () {
    const forest = forestFigure(`${geneName(catalog, gene)} at ${variantId(catalog, variant)}`, {
      result,
      locus,
      isJoint,
    });
    yield [forest, ...(isWhole(study) ? await contextsByGenotype(study, result, gene, variant) : [])];
  });
}

function map(shown: ContextsShown): FigureGroup {
  const { catalog, result, values } = shown;
  const [{ loci }, { differingLoci }, focus] = [result, findingsAt(result, values.fdr), focusOf(shown)];
  const figure = eqtlMap({
    catalog,
    table: loci,
    rows: differingLoci,
    selected: differingLoci.find((row) => row === focus),
    onPick: (row) => shown.pick?.({ gene: loci.gene[row], variant: loci.variant[row] }),
  });
  return [{ ...figure, title: 'Where the eQTLs that differ lie' }];
}

export const CONTEXT_FIGURES = {
  ofLocus,
  sharing: ({ result, values }: ContextsShown): FigureGroup => [sharingFigure(result, values.fdr)],
  map,
};
