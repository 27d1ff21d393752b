import { numberColumn, type Column, type Table } from '../../base/table';
import { lodAt, type Tests } from '../../engine/association/q-values';
import {
  alleleColumn,
  effectColumns,
  explainedColumn,
  geneColumn,
  intervalColumns,
  locationColumn,
  placeColumns,
  slopeUnit,
  supportedColumn,
  symbolColumn,
  variantColumn,
} from '../../engine/reporting/columns';
import type { EGenes } from '../../engine/egenes/egenes';
import { chooseLoci, locationOfLocus } from '../../engine/egenes/loci';
import { familyLogPs, familyLogQs, judgedAmong, significanceAt, testThresholds } from '../../engine/egenes/thresholds';
import { founderEffectsAt, founderEffectsTable, locusAlleleColumn } from '../../engine/reporting/founder-effects';
import { BESIDE_MEAN_MEANING, isBesideMean } from '../../engine/variance/variance-egenes';
import { rowAt, type Columns } from '../../numerics/matrices/columns';
import { indices, positionIn } from '../../numerics/arrays/indices';
import { findText } from '../../numerics/arrays/texts';
import type { Catalog } from '../../study/genome/catalog';
import { reportedRows, significanceTest, type ScanResult } from './run';

const STATISTIC_NAMES = { linear: 't', anova: 'F', lod: 'LOD', variance: 'F' };

function differenceHelp(covariate: string): string {
  return `The effect of one copy of the effect allele in the second group of ${covariate}, less its effect in the first.`;
}

/** The effect and its standard error, named for what this kind of scan measures. */
function locusEffectColumns({ loci, units, interact, meanLeads, founders }: ScanResult): Column[] {
  const [effect, error] = effectColumns(loci, units);
  const help =
    'The change in the samples’ absolute deviation for each copy of the effect allele, on the measured scale.';
  const own = interact
    ? { title: 'Difference in effect', help: differenceHelp(interact) }
    : meanLeads && { title: 'Effect on spread', help };
  // The founders that share the allele take the standard error's room on screen.
  return [{ ...effect, ...own }, founders ? { ...error, title: undefined } : error];
}

function testColumns(catalog: Catalog, tests: Tests, result: ScanResult): Column[] {
  const { units, interact } = result;
  // Founders have no one slope.
  const model = result.founders && result.model === 'linear' ? 'lod' : result.model;
  const { variant, gene, beta, rSquared, df1, df2 } = tests;
  const fAt = (row: number): number => (rSquared[row] * df2[row]) / (df1[row] * (1 - rSquared[row]));
  const statistics = {
    linear: (row: number) => Math.sign(beta[row]) * Math.sqrt(fAt(row)),
    anova: fAt,
    variance: fAt,
    lod: (row: number) => lodAt(tests, row),
  };
  const ifLinear = (title: string): string | undefined => (model === 'linear' ? title : undefined);
  return [
    variantColumn(catalog, variant),
    geneColumn(catalog, gene),
    numberColumn('count', tests.samples, { name: 'n', title: 'n', help: 'The samples in the test.' }),
    numberColumn('number', beta, {
      name: 'beta',
      title: ifLinear(interact ? 'Difference in slope' : `Slope${slopeUnit(units)}`),
      help: interact
        ? differenceHelp(interact)
        : 'The change in transformed expression for each copy of the effect allele.',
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
    {
      ...alleleColumn(catalog, variant),
      title: findText(catalog.variants.alleles, Boolean) >= 0 ? 'Effect allele' : undefined,
    },
    symbolColumn(catalog, gene),
  ];
}

export function associationsTable(catalog: Catalog, result: ScanResult, fdr: number): Table {
  const { tests } = result;
  return {
    name: 'associations',
    rows: reportedRows(result, fdr),
    columns: [
      ...testColumns(catalog, tests, result),
      supportedColumn(significanceTest(result, fdr), 'It passes its gene’s threshold.', 'q'),
      ...placeColumns(catalog, tests.variant),
    ],
  };
}

/** Only a variance scan has it. */
function besideMeanColumn(
  catalog: Catalog,
  { meanLeads }: ScanResult,
  { gene, variant }: Columns<'gene' | 'variant'>,
): Column[] {
  if (!meanLeads) return [];
  const value = (row: number): boolean => isBesideMean(catalog, meanLeads, gene[row], variant[row]);
  return [{ name: 'beside_mean', title: 'Beside a mean eQTL', help: BESIDE_MEAN_MEANING, kind: 'flag', value }];
}

const FAMILY_TITLES = { cis: 'Cis q', trans: 'Trans q' };
const ON_THE_GENES_TAB = ['variant', 'gene', 'beta', 'p', 'location'];

export function bestTable(catalog: Catalog, result: ScanResult, fdr: number): Table {
  const { best, eGenes } = result;
  const significance = significanceAt(eGenes, fdr);
  const rowOfGene = (row: number): number => positionIn(eGenes?.genes.gene ?? [], best.gene[row]);
  const ofGene = (name: keyof EGenes['genes']) => (row: number) => eGenes?.genes[name][rowOfGene(row)] ?? NaN;
  const logQOf = (column: (among: EGenes) => Float64Array) => (row: number) =>
    eGenes ? column(judgedAmong(eGenes, eGenes.countedApart?.[rowOfGene(row)]))[rowOfGene(row)] : NaN;
  const threshold = (location: 'cis' | 'trans') => (row: number) =>
    eGenes ? testThresholds(eGenes, fdr, rowOfGene(row))[location] : NaN;
  const familyColumns = (['cis', 'trans'] as const).flatMap((family): Column[] => [
    {
      name: `${family}_p`,
      kind: 'probability',
      value: (row) => (eGenes ? familyLogPs(eGenes)[family][rowOfGene(row)] : NaN),
    },
    {
      name: `${family}_q`,
      title: eGenes && familyLogPs(eGenes)[family].some((logP) => logP >= 0) ? FAMILY_TITLES[family] : undefined,
      help: `Of the gene’s strongest ${family} locus, over all the genes with ${family} variants.`,
      kind: 'probability',
      value: logQOf((among) => familyLogQs(among)[family]),
    },
  ]);
  return {
    name: 'best-variants',
    rows: indices(best.gene.length),
    columns: [
      ...testColumns(catalog, best, result).map((column) =>
        ON_THE_GENES_TAB.includes(column.name) ? column : { ...column, title: undefined },
      ),
      {
        name: 'variants',
        title: 'Variants',
        help: 'The number of variants tested for this gene.',
        kind: 'count',
        value: ofGene('variants'),
      },
      {
        name: 'gene_p',
        title: 'Gene p',
        help: 'The chance that a gene of pure noise has a test this strong, among these variants.',
        kind: 'probability',
        value: ofGene('logGeneP'),
      },
      {
        name: 'gene_q',
        title: 'Gene q',
        help: 'Over all the genes tested.',
        kind: 'probability',
        value: logQOf(({ genes }) => genes.logGeneQ),
      },
      {
        ...supportedColumn(
          (row) =>
            eGenes ? significance.isEGene(best.gene[row]) : significance.passes(best.gene[row], best.logQ[row], 0),
          'Its gene q is within the FDR, and so is its q in cis or in trans.',
        ),
        title: 'eGene',
      },
      ...placeColumns(catalog, best.variant),
      { name: 'threshold', kind: 'probability', value: threshold('trans') },
      { name: 'cis_threshold', kind: 'probability', value: threshold('cis') },
      ...familyColumns,
      ...besideMeanColumn(catalog, result, best),
    ],
  };
}

export function lociTable(catalog: Catalog, result: ScanResult, fdr: number): Table {
  const { loci } = result;
  const { candidates, numbers, isSupported } = chooseLoci(result, fdr);
  return {
    name: 'loci',
    rows: candidates,
    columns: [
      geneColumn(catalog, loci.gene),
      numberColumn('count', numbers, {
        name: 'locus',
        title: 'Locus',
        help: 'Its number in the gene, the strongest first.',
      }),
      variantColumn(catalog, loci.variant, 'lead', 'Lead'),
      ...placeColumns(catalog, loci.variant, 'lead'),
      ...intervalColumns(catalog, loci),
      numberColumn('number', loci.beta, { name: 'beta' }),
      numberColumn('number', loci.se, { name: 'se' }),
      numberColumn('probability', loci.logP, { name: 'p', title: 'p', help: 'Given the gene’s other loci.' }),
      explainedColumn(loci.rSquared),
      ...locusEffectColumns(result),
      {
        ...locationColumn(catalog, loci.variant, loci.gene),
        kind: 'text',
        value: (row) => locationOfLocus(catalog, loci, row),
      },
      supportedColumn(
        (row) => isSupported[row] === 1,
        'A gene’s later loci must also pass a check of their own. Those that do not are listed, but not significant.',
      ),
      numberColumn('probability', loci.logGeneP, { name: 'gene_p' }),
      locusAlleleColumn(catalog, loci.variant, (row) => founderEffectsAt(result.founders, rowAt(loci, row))),
      symbolColumn(catalog, loci.gene),
      ...besideMeanColumn(catalog, result, loci),
    ],
  };
}

export function foundersTable(catalog: Catalog, result: ScanResult, fdr: number): Table {
  const [{ loci, founders }, { candidates, numbers }] = [result, chooseLoci(result, fdr)];
  return founderEffectsTable(
    catalog,
    Array.from(candidates, (row) => ({
      name: catalog.genes.ids[loci.gene[row]],
      number: numbers[row],
      founders: founderEffectsAt(founders, rowAt(loci, row)),
    })),
  );
}
