// The variants that a locus figure shows, as files for other programs. Both have them in the same order, by position.
import { InputError } from '../../base/input-error';
import { numberColumn, type Table } from '../../base/table';
import { turnTaker } from '../../base/turns';
import { thousands } from '../../base/words';
import { alleleColumn, placeColumns, variantColumn } from '../../engine/reporting/columns';
import { CellWriter } from '../../formats/writing/cells';
import { standardise } from '../../numerics/algebra/standardise';
import { dot, fillWithMean } from '../../numerics/algebra/vectors';
import { positionWithin, rowsWithin, type Region } from '../../plot/locus/region';
import { otherAlleleOf, variantId, type Locus } from '../../study/genome/catalog';

const MOST_VARIANTS_IN_A_MATRIX = 3000;

function rowsByPosition(region: Region, span: Locus): Int32Array {
  const positionOf = (row: number): number => positionWithin(region.catalog, span, region.tests.variant[row]);
  return rowsWithin(region, span).sort((a, b) => positionOf(a) - positionOf(b) || a - b);
}

/** With the headings that LocusZoom recognises. The effect is for each copy of `alt`. */
export function regionTable(region: Region, span: Locus): Omit<Table, 'name'> {
  const { catalog, tests } = region;
  const [chromosome, position] = placeColumns(catalog, tests.variant);
  return {
    rows: rowsByPosition(region, span),
    columns: [
      { ...chromosome, name: 'chrom' },
      position,
      variantColumn(catalog, tests.variant, 'rsid'),
      { name: 'ref', kind: 'text', value: (row) => otherAlleleOf(catalog.variants, tests.variant[row]) },
      alleleColumn(catalog, tests.variant, 'alt'),
      numberColumn('number', tests.logP, { name: 'neg_log_pvalue' }),
      ...(tests.beta ? [numberColumn('number', tests.beta, { name: 'beta' })] : []),
      ...(tests.se ? [numberColumn('number', tests.se, { name: 'stderr_beta' })] : []),
    ],
  };
}

/** The signed correlation r between each two variants' effect alleles, to five decimals, as TSV. */
export async function ldMatrix(region: Region, span: Locus, genotypesOf: (row: number) => Float64Array): Promise<Blob> {
  const rows = rowsByPosition(region, span);
  if (rows.length > MOST_VARIANTS_IN_A_MATRIX) {
    throw new InputError(
      `An LD matrix may have up to ${thousands(MOST_VARIANTS_IN_A_MATRIX)} variants, and ${thousands(rows.length)} are shown. Zoom in.`,
    );
  }
  const ids = Array.from(rows, (row) => variantId(region.catalog, region.tests.variant[row]));
  const columns = Array.from(rows, (row) => genotypesOf(row).slice());
  for (const calls of columns) {
    fillWithMean(calls);
    standardise(calls, []);
  }
  const [writer, takeTurn] = [new CellWriter(), turnTaker()];
  for (const name of ['variant', ...ids]) writer.text(name);
  writer.endRow();
  for (const [i, own] of columns.entries()) {
    writer.text(ids[i]);
    for (const other of columns) writer.number(Math.round((1e5 * dot(own, other)) / own.length) / 1e5);
    writer.endRow();
    await takeTurn();
  }
  return new Blob([writer.take() as BlobPart], { type: 'text/tab-separated-values' });
}
