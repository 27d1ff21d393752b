import { locusFigures } from '../../../app/results/locus-group';
import { rowNamedBy } from '../../../app/results/selection';
import { later, type FigureGroup, type ShownOf } from '../../../app/results/shown';
import { indices, indicesWhere } from '../../../numerics/arrays/indices';
import { rowsOfGene, takeRows } from '../../../numerics/matrices/columns';
import { ldSeries } from '../../../plot/locus/region';
import { readBlock, readGenotypes } from '../../../study/block';
import { chromosomeOf, geneName } from '../../../study/genome/catalog';
import { foundIn, type coloc } from '../definition';
import { eqtlLogP, traitTrackOf } from '../p-values';
import { pipsOf } from '../pips';
import { h4Text, partOf } from '../words';
import { comparisonFigure } from './plots';

export type ColocShown = ShownOf<typeof coloc>;

/** The row in detail. */
export function focusOf(shown: ColocShown): number | undefined {
  const [{ picked }, found] = [shown, foundIn(shown)];
  return rowNamedBy(picked, indices(found.length), {
    gene: (row) => found[row].gene === picked.gene,
    variant: (row) => found[row].lead === picked.variant,
    exactly: (row) => partOf(found[row]) === picked.part,
  });
}

function regions(shown: ColocShown): FigureGroup {
  const { study, work, catalog, result, values, references, picked } = shown;
  const [row, trait, { windows }] = [focusOf(shown), traitTrackOf(catalog, references), result];
  if (row === undefined || !trait) return [];
  const own = foundIn(shown)[row];
  const { gene } = own;
  const rows = rowsOfGene(windows, gene).filter((i) => windows.se[i] > 0);
  const { variant, beta, se } = takeRows(windows, rows);
  const lead = variant.includes(picked.variant) ? picked.variant : own.lead;
  return later([study, work, own, lead], async function* () {
    const tests = { variant, beta, se, logP: Float64Array.from(rows, (i) => eqtlLogP(result, i, study)) };
    const profile = { scope: result.scope, eGenes: result.eGenes, fdr: values.fdr };
    const known = { pips: pipsOf(result, values.fdr, gene), colocalisation: h4Text(own) };
    const chromosome = chromosomeOf(catalog.variants, lead);
    const shared = indicesWhere(
      variant.length,
      (i) => trait.logP(variant[i]) >= 0 && chromosomeOf(catalog.variants, variant[i]) === chromosome,
    );
    const block = study.cohort && (await readBlock(study.cohort, Int32Array.from(variant)));
    yield [
      ...(await locusFigures(shown, gene, lead, tests, profile, known)),
      comparisonFigure({
        gene: geneName(catalog, gene),
        lead: variant.indexOf(lead),
        series: ldSeries(shared, variant.indexOf(lead), block && ((i) => readGenotypes(block, i))),
        ofGene: tests.logP,
        ofTrait: variant.map(trait.logP),
      }),
    ];
  });
}

export const COLOC_FIGURES = { regions };
