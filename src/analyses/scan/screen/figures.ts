import { geneTests, scanPeopleFigures } from '../../../app/results/gene-figures';
import { locusGroup } from '../../../app/results/locus-group';
import { isUnselected } from '../../../app/results/selection';
import { later, type FigureGroup, type ShownOf } from '../../../app/results/shown';
import { remembered } from '../../../base/remembered';
import { hitRows } from '../../../engine/association/q-values';
import { chooseLoci } from '../../../engine/egenes/loci';
import { eqtlMap } from '../../../plot/eqtl-map';
import { groupByGenotype } from '../../../plot/group-by-genotype';
import type { Figure } from '../../../plot/kit/figure';
import { isWhole } from '../../../study/study';
import { profileOf, scan } from '../definition';
import { geneQuantileFigure, profileFigure, quantileFigure } from './plots';

export type ScanShown = ShownOf<typeof scan>;

function lociShown({ result, values, showCandidates }: ScanShown): Int32Array {
  return chooseLoci(result, values.fdr)[showCandidates ? 'candidates' : 'supported'];
}

/** The test in detail: by default, the first locus. `row` is its place among the tests kept, if it was kept. */
export const focusOf = remembered((shown: ScanShown): { variant: number; gene: number; row?: number } | undefined => {
  const { picked } = shown;
  const { tests, best, loci } = shown.result;
  const listed = lociShown(shown);
  const ofVariant = (): number | undefined =>
    loci.gene[listed.find((locus) => loci.variant[locus] === picked.variant) ?? -1] ??
    tests.gene[tests.variant.indexOf(picked.variant)] ??
    best.gene[best.variant.indexOf(picked.variant)];
  const gene = isUnselected(picked)
    ? (loci.gene[listed[0]] ?? best.gene[0])
    : picked.gene >= 0
      ? picked.gene
      : ofVariant();
  if (gene === undefined || !best.gene.includes(gene)) return undefined;
  const lead =
    loci.variant[listed.find((locus) => loci.gene[locus] === gene) ?? -1] ?? best.variant[best.gene.indexOf(gene)];
  const variant = picked.variant >= 0 ? picked.variant : lead;
  const row = tests.gene.findIndex((other, i) => other === gene && tests.variant[i] === variant);
  return { gene, variant, row: row < 0 ? undefined : row };
});

/** The locus that the test in detail leads, if it leads one. */
export function locusFocusOf(shown: ScanShown): number | undefined {
  const { loci } = shown.result;
  const focus = focusOf(shown);
  return lociShown(shown).find((row) => loci.gene[row] === focus?.gene && loci.variant[row] === focus.variant);
}

/** A figure of any scan but the linear one says which, since it may be saved and seen alone. */
function named(shown: ScanShown, figure: Figure): Figure {
  const { name } = profileOf(shown);
  return name ? { ...figure, title: `${figure.title}: ${name}` } : figure;
}

function map(shown: ScanShown): FigureGroup {
  const { catalog, result, values } = shown;
  const [table, rows, selected] = result.eGenes
    ? [result.loci, lociShown(shown), locusFocusOf(shown)]
    : [result.tests, hitRows(result, values.fdr), focusOf(shown)?.row];
  return [
    eqtlMap({
      catalog,
      table,
      rows,
      selected,
      onPick: (row) => shown.pick?.({ gene: table.gene[row], variant: table.variant[row] }),
    }),
  ].map((figure) => named(shown, figure));
}

function quantiles(shown: ScanShown): FigureGroup {
  const { result, control } = shown;
  return [
    ...(result.eGenes ? [geneQuantileFigure(result.eGenes, control?.eGenes)] : []),
    quantileFigure(result, control),
  ].map((figure) => named(shown, figure));
}

function ofGene(shown: ScanShown): FigureGroup {
  const { study, catalog, result, values } = shown;
  const focus = focusOf(shown);
  if (!focus) return [];
  const { gene, variant } = focus;
  return later([study, result, gene, variant, values.fdr], async function* () {
    const tests = await geneTests(shown, gene, profileOf(shown));
    const onPick = (picked: number): void => shown.pick?.({ gene, variant: picked });
    const profile = tests
      ? [named(shown, profileFigure(catalog, result, values.fdr, gene, tests, variant, onPick))]
      : [];
    const ofGroup = isWhole(study) ? await groupByGenotype(study, gene, variant) : [];
    yield [...ofGroup, ...(await scanPeopleFigures(study, gene, variant, profileOf(shown))), ...profile];
  });
}

function region(shown: ScanShown): FigureGroup {
  const focus = focusOf(shown);
  return focus ? locusGroup(shown, focus.gene, focus.variant, profileOf(shown)) : [];
}

export const SCAN_FIGURES = { map, quantiles, ofGene, region };
