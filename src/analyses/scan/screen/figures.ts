import { geneTests, peopleFigures, regionGroup } from '../../../app/results/gene-figures';
import { later, type FigureGroup, type ShownOf } from '../../../app/results/shown';
import { remembered } from '../../../base/remembered';
import { hitRows } from '../../../engine/association/settle';
import { eqtlMap, MAP_HEIGHT } from '../../../plot/eqtl-map';
import { profileOf, scan } from '../definition';
import { profileFigure, quantileFigure } from './plots';

export type ScanShown = ShownOf<typeof scan>;

/** The test in detail. `row` is its place among those kept, if it was kept. */
export const focusOf = remembered(
  ({ result: { tests, best }, picked }: ScanShown): { variant: number; gene: number; row?: number } | undefined => {
    const gene = [picked.gene, tests.gene[tests.variant.indexOf(picked.variant)], best.gene[0]].find((choice) =>
      best.gene.includes(choice),
    );
    if (gene === undefined) return undefined;
    const variant =
      picked.variant >= 0 && (picked.gene < 0 || picked.gene === gene)
        ? picked.variant
        : best.variant[best.gene.indexOf(gene)];
    const row = tests.gene.findIndex((other, i) => other === gene && tests.variant[i] === variant);
    return { gene, variant, row: row < 0 ? undefined : row };
  },
);

function map(shown: ScanShown): FigureGroup {
  const { catalog, result, values } = shown;
  const { tests } = result;
  const onPick = (row: number): void => shown.pick?.({ gene: tests.gene[row], variant: tests.variant[row] });
  return [eqtlMap({ catalog, table: tests, rows: hitRows(result, values.fdr), selected: focusOf(shown)?.row, onPick })];
}

function quantiles({ result, control }: ScanShown): FigureGroup {
  return [{ ...quantileFigure(result, control), height: MAP_HEIGHT - 100, isWide: true }];
}

function ofGene(shown: ScanShown): FigureGroup {
  const { study, catalog, result, values } = shown;
  const focus = focusOf(shown);
  if (!focus) return [];
  const { gene, variant } = focus;
  return later([study, result, gene, variant, values.fdr], async function* () {
    const tests = await geneTests(shown, gene, profileOf(result));
    const onPick = (picked: number): void => shown.pick?.({ gene, variant: picked });
    const profile = tests ? [profileFigure(catalog, result, values.fdr, gene, tests, variant, onPick)] : [];
    yield [...(await peopleFigures(study, gene, [variant])), ...profile];
  });
}

function region(shown: ScanShown): FigureGroup {
  const focus = focusOf(shown);
  return focus ? regionGroup(shown, focus.gene, focus.variant, profileOf(shown.result)) : [];
}

export const SCAN_FIGURES = { map, quantiles, ofGene, region };
