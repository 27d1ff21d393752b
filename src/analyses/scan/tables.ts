import { numberColumn, type Column, type Table } from '../../base/table';
import { lodAt, type Tests } from '../../engine/association/settle';
import { alleleColumn, geneColumn, locationColumn, symbolColumn, variantColumn } from '../../engine/columns';
import { indices } from '../../numerics/indices';
import type { Catalog } from '../../study/genome/catalog';
import type { ScanResult } from './run';

const STATISTIC_NAMES = { linear: 't', anova: 'F', lod: 'LOD' };

export function testColumns(catalog: Catalog, tests: Tests, model: ScanResult['model']): Column[] {
  const { variant, gene, beta, rSquared, df1, df2 } = tests;
  const fAt = (row: number): number => (rSquared[row] * df2[row]) / (df1[row] * (1 - rSquared[row]));
  const statistics = {
    linear: (row: number) => Math.sign(beta[row]) * Math.sqrt(fAt(row)),
    anova: fAt,
    lod: (row: number) => lodAt(tests, row),
  };
  const ifLinear = (title: string): string | undefined => (model === 'linear' ? title : undefined);
  return [
    variantColumn(catalog, variant),
    geneColumn(catalog, gene),
    numberColumn('count', tests.samples, { name: 'n', title: 'n', help: 'The samples in the test.' }),
    numberColumn('number', beta, {
      name: 'beta',
      title: ifLinear('Effect'),
      help: 'The change in transformed expression for each copy of the counted allele.',
    }),
    { name: 'se', title: ifLinear('SE'), kind: 'number', value: (row) => Math.abs(beta[row]) / Math.sqrt(fAt(row)) },
    { name: 'statistic', title: STATISTIC_NAMES[model], kind: 'number', value: statistics[model] },
    numberColumn('probability', tests.logP, { name: 'p', title: 'p' }),
    numberColumn('probability', tests.logQ, {
      name: 'q',
      title: 'q',
      help: 'Among all the tests made. Above 0.1 it may be an upper bound.',
    }),
    locationColumn(catalog, variant, gene),
    { ...alleleColumn(catalog, variant), title: catalog.variants.alleles.some(Boolean) ? 'Counted allele' : undefined },
    symbolColumn(catalog, gene),
  ];
}

export function bestTable(catalog: Catalog, { best, model }: ScanResult): Table {
  return { name: 'best-variants', columns: testColumns(catalog, best, model), rows: indices(best.gene.length) };
}
