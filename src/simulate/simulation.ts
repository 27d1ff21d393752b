import { indices } from '../numerics/arrays/indices';
import { normalQuantile } from '../numerics/statistics/distributions';
import type { Random } from '../numerics/statistics/random';
import { listTable, type Column, type Table } from '../base/table';

export interface SimulatedFeature {
  id: string;
  values: number[];
  /** For a transcript, its gene. */
  group?: string;
  place?: { chromosome: string; start: number; end: number };
}

export interface Simulation {
  variants: SimulatedFeature[];
  genes: SimulatedFeature[];
  /** The true eQTLs. */
  truth: { variant: string; gene: string }[];
  covariates?: { name: string; cells: string[] }[];
  /** The columns of a table of traits. */
  traits?: { name: string; cells: string[] }[];
  /** For mice with several tissues: the genes then have a value for each of these samples. */
  sheet?: { individual: number; context: string }[];
  gwas?: { id: string; beta: number; se: number }[];
  /** Pairs of genes that interact. */
  interactions?: [string, string][];
  /** For a multi-parent population, which is written as R/qtl2's files. The lists have an entry for each variant. */
  cross?: { type: string; generations: number; centimorgans: number[]; founders: { name: string; calls: number[] }[] };
}

export function normal(random: Random): number {
  // Kept off 0, whose quantile is infinite.
  return normalQuantile(Math.max(random(), 2 ** -53));
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export function sumOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** `signal` plus normal noise, with variance 1, of which the signal is the share `heritability`. */
export function withNoise(signal: number[], heritability: number, random: Random): number[] {
  const mean = sumOf(signal) / signal.length;
  const deviation = Math.sqrt(sumOf(signal.map((value) => (value - mean) ** 2)) / signal.length) || 1;
  return signal.map(
    (value) => (Math.sqrt(heritability) * (value - mean)) / deviation + Math.sqrt(1 - heritability) * normal(random),
  );
}

function tableOf<Row>(name: string, rows: Row[], cells: [name: string, cell: (row: Row) => string][]): Table {
  return listTable(
    name,
    rows,
    cells.map(([heading, cell]) => [{ name: heading, kind: 'text' }, cell]),
  );
}

function crossTables(
  { generations, centimorgans, founders }: NonNullable<Simulation['cross']>,
  variants: SimulatedFeature[],
  samples: string[],
): Table[] {
  const ofMarkers = (name: string, cells: [string, (marker: number) => string][]): Table =>
    tableOf(name, [...variants.keys()], [['marker', (i) => variants[i].id], ...cells]);
  const map = (name: string, placeOf: (marker: number) => number): Table =>
    ofMarkers(name, [
      ['chr', (i) => variants[i].place?.chromosome ?? ''],
      ['pos', (i) => placeOf(i).toFixed(6)],
    ]);
  return [
    ofMarkers(
      'founders',
      founders.map(({ name, calls }) => [name, (i) => String(calls[i])]),
    ),
    map('gmap', (i) => centimorgans[i]),
    map('pmap', (i) => (variants[i].place?.start ?? NaN) / 1e6),
    tableOf('generations', samples, [
      ['id', (sample) => sample],
      ['ngen', () => String(generations)],
    ]),
  ];
}

/** R/qtl2's control file, which names those tables. */
export function controlFileOf({ cross }: Simulation): string | undefined {
  const control = cross && {
    crosstype: cross.type,
    sep: '\t',
    geno: 'genotypes.tsv',
    geno_transposed: true,
    genotypes: { 0: 1, 1: 2, 2: 3 },
    founder_geno: 'founders.tsv',
    founder_geno_transposed: true,
    alleles: cross.founders.map(({ name }) => name),
    gmap: 'gmap.tsv',
    pmap: 'pmap.tsv',
    cross_info: { file: 'generations.tsv' },
  };
  return control && `${JSON.stringify(control, null, 2)}\n`;
}

/** A simulation as the tables that a user would bring. */
export function simulationTables({
  variants,
  genes,
  truth,
  covariates,
  traits,
  sheet,
  interactions,
  gwas,
  cross,
}: Simulation): Table[] {
  const count = variants[0].values.length;
  const samples = times(count, (i) => `s${String(i + 1).padStart(String(count).length, '0')}`);
  const ofSheet = (sheet ?? []).map(({ individual, context }) => [
    `${samples[individual]}.${context}`,
    samples[individual],
    context,
  ]);
  const matrix = (name: string, features: SimulatedFeature[], columns: string[]): Table => ({
    name,
    rows: indices(features.length),
    columns: [
      { name: 'id', kind: 'text', value: (row) => features[row].id },
      ...(features[0].group
        ? [{ name: 'gene_id', kind: 'text', value: (row) => features[row].group ?? '' } satisfies Column]
        : []),
      ...columns.map((sample, i): Column => ({
        name: sample,
        kind: 'number',
        value: (row) => features[row].values[i],
      })),
    ],
  });
  const positions = (name: string, features: SimulatedFeature[]): Table =>
    tableOf(
      name,
      features.flatMap(({ id, place }) => (place ? [{ id, ...place }] : [])),
      [
        ['id', (row) => row.id],
        ['chr', (row) => row.chromosome],
        ['start', (row) => String(row.start)],
        ['end', (row) => String(row.end)],
      ],
    );
  const ofSamples = (name: string, columns: Simulation['covariates']): Table =>
    tableOf(name, columns ? [...samples.keys()] : [], [
      ['sample', (i) => samples[i]],
      ...(columns ?? []).map(({ name: heading, cells }): [string, (i: number) => string] => [heading, (i) => cells[i]]),
    ]);
  return [
    matrix('genotypes', variants, samples),
    matrix('expression', genes, sheet ? ofSheet.map(([sample]) => sample) : samples),
    ...(cross ? crossTables(cross, variants, samples) : [positions('variant-positions', variants)]),
    positions('gene-positions', genes),
    ofSamples('covariates', covariates),
    ofSamples('traits', traits),
    tableOf(
      'covariates',
      ofSheet,
      ['sample', 'mouse', 'tissue'].map((heading, column) => [heading, (row) => row[column]]),
    ),
    tableOf('interactions', interactions ?? [], [
      ['gene_a', (row) => row[0]],
      ['gene_b', (row) => row[1]],
    ]),
    listTable('gwas', gwas ?? [], [
      [{ name: 'rsid', kind: 'text' }, ({ id }) => id],
      [{ name: 'effect_allele', kind: 'text' }, () => 'A'],
      [{ name: 'beta', kind: 'number' }, ({ beta }) => beta],
      [{ name: 'standard_error', kind: 'number' }, ({ se }) => se],
    ]),
    tableOf('truth', truth, [
      ['variant', (row) => row.variant],
      ['gene', (row) => row.gene],
    ]),
  ].filter((table) => table.rows.length > 0);
}
