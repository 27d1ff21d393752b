import { peopleGroup } from '../../../app/results/gene-figures';
import { rowNamedBy } from '../../../app/results/selection';
import type { FigureGroup, ShownOf } from '../../../app/results/shown';
import { attempt } from '../../../base/attempt';
import { remembered } from '../../../base/remembered';
import type { References } from '../../../formats/references/references';
import { indicesWhere } from '../../../numerics/arrays/indices';
import type { Catalog } from '../../../study/genome/catalog';
import { compare, judge, overlapAt } from '../definition';
import type { CompareResult, Overlap } from '../overlap';
import { precisionFigure, vennFigure } from './plots';

export type CompareShown = ShownOf<typeof compare>;

export const judgedIn = remembered((result: CompareResult, catalog: Catalog, references: References) =>
  attempt(() => judge(catalog, result, references)),
);

/** The pairs in the chosen region of the diagram, which the screen keeps as its tab; and the one in detail. */
export const focusOf = remembered(
  ({
    catalog,
    result,
    values,
    picked,
    tab,
  }: CompareShown): { overlap: Overlap; region: number; rows: Int32Array; row?: number } => {
    const overlap = overlapAt(catalog, result, values);
    const region = Number(tab) || 0;
    const rows = indicesWhere(overlap.gene.length, (row) => region === 0 || overlap.foundBy[row] === region);
    const row = rowNamedBy(picked, rows, {
      gene: (own) => overlap.gene[own] === picked.gene,
      variant: (own) => overlap.variant[own] === picked.variant,
    });
    return { overlap, region, rows, row };
  },
);

function overview(shown: CompareShown): FigureGroup {
  const { overlap, region } = focusOf(shown);
  const judged = judgedIn(shown.result, shown.catalog, shown.references).value;
  return [
    vennFigure(overlap, region, (bits) => shown.openTab?.(String(bits))),
    ...(judged ? [precisionFigure(judged)] : []),
  ];
}

function people(shown: CompareShown): FigureGroup {
  const { overlap, row } = focusOf(shown);
  return row === undefined ? [] : peopleGroup(shown.study, overlap.gene[row], [overlap.variant[row]]);
}

export const COMPARE_FIGURES = { overview, people };
