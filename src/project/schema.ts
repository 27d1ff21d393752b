// What is stored, in project files and in the browser alike: a small head, and the large records that it names.
// docs/saving.md describes it. Once a version is released, a change here must leave its files valid, or raise
// PROJECT_VERSION and add a step to migrations.ts.
import * as v from 'valibot';
import { COMPARISON_SCHEMA } from '../engine/association/comparison';
import { areIndicesBelow } from '../engine/reporting/result-schema';
import { REMEDIES } from '../study/relatedness/choose';
import { anyTexts, column, doubles, fileIndex, gwasRows, ints, numbers, recordIndex, texts } from './list-schemas';

export const PROJECT_VERSION = 3;

/** As it was read, before it has been checked. */
export interface Stored {
  head: unknown;
  records: Record<string, unknown>;
}

/** Each as the command would take it, so that a setting's type in memory can change. */
const settings = v.record(v.string(), v.string());
const key = v.string();

const run = { study: key, settings, result: key, control: v.optional(key), seconds: v.number() };

export const HEAD = v.object({
  study: key,
  runs: v.record(v.string(), v.object(run)),
  otherRuns: v.optional(v.array(v.object({ method: v.string(), ...run }))),
  jobs: v.record(v.string(), v.object({ study: key, settings, parts: key, isControl: v.boolean() })),
  referenceFiles: v.array(key),
  settings: v.record(v.string(), settings),
  view: v.object({
    screen: v.string(),
    tabs: v.record(v.string(), v.optional(v.string())),
    selection: v.object({
      gene: v.optional(v.string()),
      variant: v.optional(v.string()),
      partner: v.optional(v.string()),
      part: v.optional(v.string()),
    }),
    showCandidates: v.boolean(),
  }),
});

export type Head = v.InferOutput<typeof HEAD>;

const unit = v.picklist(['bp', 'cM']);
const source = v.string();

const input = {
  role: v.picklist([
    'genotypes',
    'genotypeProbabilities',
    'expression',
    'cross',
    'covariates',
    'traits',
    'variantPositions',
    'genePositions',
    'kinship',
    'sampleMap',
    'phenotypeGroups',
    'companion',
    'truth',
    'gwas',
    'interactions',
  ]),
  name: v.string(),
  bytes: v.number(),
  sha256: v.string(),
  context: v.optional(v.string()),
};

const loci = v.object({ first: ints, chromosome: column, start: column, end: column });
const geneModels = { strands: v.optional(numbers), exons: v.optional(v.array(numbers)) };
const features = v.object({ ids: texts, symbols: texts, loci, ...geneModels, groups: v.optional(texts) });

const catalogEntries = {
  variants: v.object({
    ids: anyTexts,
    symbols: anyTexts,
    loci,
    alleles: anyTexts,
    otherAlleles: v.optional(anyTexts),
    centimorgans: v.optional(column),
  }),
  genes: features,
  landmarks: features,
  chromosomes: texts,
  unshared: v.optional(numbers),
  unit,
  cross: v.optional(
    v.object({ type: v.optional(v.string()), founders: v.optional(texts), isOnMarkers: v.optional(v.boolean()) }),
  ),
};

function isConsistent({
  variants,
  genes,
  landmarks,
  chromosomes,
}: v.InferOutput<v.ObjectSchema<typeof catalogEntries, undefined>>): boolean {
  return (
    variants.alleles.length === variants.ids.length &&
    [variants, genes, landmarks].every(
      ({ ids, symbols, loci: { first, chromosome, start, end } }) =>
        symbols.length === ids.length &&
        [chromosome, start, end].every(({ length }) => length === first[ids.length]) &&
        areIndicesBelow(chromosome, chromosomes.length),
    )
  );
}

const packedRows = v.pipe(
  v.object({
    columns: v.number(),
    offsets: v.custom<Uint32Array>((array) => array instanceof Uint32Array),
    bytes: v.custom<Uint8Array>((array) => array instanceof Uint8Array),
  }),
  v.check(({ offsets, bytes }) => offsets.at(-1) === bytes.length),
);

const matrixView = v.pipe(
  v.object({ values: packedRows, rows: ints, columns: ints }),
  v.check(
    ({ values, rows, columns }) =>
      areIndicesBelow(rows, values.offsets.length - 1) && areIndicesBelow(columns, values.columns),
  ),
);

const notes = v.array(v.object({ source, text: v.string() }));
const sheets = v.array(v.object({ source, rows: v.array(texts) }));
const positions = v.object({
  source,
  ids: texts,
  chromosomes: texts,
  starts: numbers,
  ends: numbers,
  symbols: texts,
  unit,
  centimorgans: v.optional(numbers),
  ...geneModels,
});
const ploidy = v.optional(v.number());
const quantity = v.optional(v.picklist(['counts', 'abundances', 'intensities', 'shares']));
const matrices = v.array(
  v.object({
    source,
    ids: texts,
    samples: texts,
    values: packedRows,
    mayBeTransposed: v.optional(v.boolean()),
    otherSampleNames: v.optional(v.array(texts)),
    traits: v.optional(v.array(v.object({ name: v.string(), cells: texts, isOptional: v.boolean() }))),
    isComplete: v.optional(v.boolean()),
    symbols: v.optional(texts),
    groups: v.optional(texts),
    alleles: v.optional(texts),
    otherAlleles: v.optional(texts),
    positions: v.optional(positions),
    index: v.optional(fileIndex),
    ploidy,
    quantity,
    strandCounts: v.optional(packedRows),
    cross: v.optional(
      v.object({
        type: v.optional(v.string()),
        founders: v.optional(v.array(v.object({ ids: texts, samples: texts, values: packedRows }))),
        information: v.optional(v.array(v.tuple([v.string(), numbers]))),
      }),
    ),
    dominant: v.optional(packedRows),
    founderDosages: v.optional(v.object({ names: texts, values: packedRows })),
  }),
);

/** What was read from one file. */
export const CONTENTS = v.partial(
  v.object({
    genotypes: matrices,
    expression: matrices,
    variantPositions: v.array(positions),
    genePositions: v.array(positions),
    covariates: sheets,
    traitTables: sheets,
    sampleMaps: sheets,
    phenotypeGroups: sheets,
    kinships: matrices,
    notes,
  }),
);

const covariates = v.array(
  v.object({
    name: v.string(),
    cells: texts,
    numeric: v.boolean(),
    isOptional: v.optional(v.boolean()),
    asTrait: v.optional(v.picklist(['usual', 'asked', 'never'])),
    isOfExpression: v.optional(v.boolean()),
  }),
);
const coverage = { individuals: ints, genes: ints };
const context = v.pipe(
  v.object({ name: v.string(), ...coverage, expression: matrixView, quantity, covariates }),
  v.check(
    ({ individuals, genes, expression }) =>
      expression.rows.length === genes.length && expression.columns.length === individuals.length,
  ),
);

const crossData = v.pipe(
  v.object({
    values: packedRows,
    width: v.number(),
    ofFounders: v.boolean(),
    positions: ints,
    isMarker: v.custom<Uint8Array>((array) => array instanceof Uint8Array),
    checks: v.optional(v.object({ calls: ints, crossovers: ints, errors: ints })),
  }),
  v.check(({ values, width, positions }) =>
    positions.every((position) => (position + 1) * width < values.offsets.length),
  ),
);

/** The files as they were read and joined. Studies that differ only in their settings have one between them. */
export const DATA = v.object({
  files: v.array(v.object({ ...input, contents: v.optional(CONTENTS) })),
  dataset: v.object({
    catalog: v.pipe(
      v.object(catalogEntries),
      v.check((catalog) => isConsistent(catalog)),
    ),
    samples: texts,
    genotypes: matrixView,
    files: v.optional(v.array(v.object({ rows: v.union([recordIndex, packedRows]), columns: ints }))),
    cross: v.optional(crossData),
    ploidy,
    expression: matrixView,
    quantity,
    contexts: v.optional(v.array(context)),
    covariates,
    kinship: v.optional(matrixView),
    traits: v.optional(v.object({ samples: texts, columns: ints, covariates, kinship: v.optional(matrixView) })),
    sampleLists: v.array(v.object({ source, total: v.number(), unmatched: texts })),
    repairs: v.array(v.object({ reason: v.string(), names: v.tuple([v.string(), v.string()]) })),
    notes,
  }),
});

const cisSpans = v.optional(v.object({ start: doubles, end: doubles }));
const isTransByChromosome = v.optional(v.boolean());

const scale = v.object({ isLog: v.boolean(), offset: v.number() });
const adjusted = {
  samples: ints,
  genes: ints,
  adjustment: v.object({
    basis: v.array(doubles),
    numericBasis: v.array(doubles),
    strata: ints,
    withoutPcs: v.optional(v.array(doubles)),
  }),
  adjustedFor: texts,
  libraries: v.optional(v.object({ sizes: doubles, factors: doubles })),
};

const keptSet = v.union([
  v.object({ name: v.string(), context: v.number() }),
  v.object({ name: v.string(), traits: texts }),
  v.object({
    name: v.string(),
    ...coverage,
    values: packedRows,
    contexts: v.array(v.object({ context: v.number(), ...adjusted, scale })),
    comparison: v.optional(COMPARISON_SCHEMA),
  }),
]);

const keptOfOneSet = v.object({
  set: v.optional(keptSet),
  ...adjusted,
  variants: ints,
  markers: v.optional(ints),
  removals: v.array(
    v.object({
      what: v.picklist(['sample', 'variant', 'gene', 'trait', 'covariate']),
      reason: v.string(),
      count: v.number(),
      ids: texts,
    }),
  ),
  warnings: texts,
  cisSpans,
  isFragmented: v.optional(v.boolean()),
  isTransByChromosome,
  scale: v.optional(scale),
  sexGroups: v.optional(ints),
  relatedness: v.optional(
    v.object({
      structure: v.optional(v.number()),
      isByEnds: v.optional(v.boolean()),
      isOfFounders: v.optional(v.boolean()),
      hasTwins: v.optional(v.boolean()),
      remedy: v.picklist(REMEDIES),
      variants: ints,
    }),
  ),
});

const kept = v.object({ ...keptOfOneSet.entries, traits: v.optional(keptOfOneSet) });

const simulated = v.optional(v.string());

/** A whole study, or what a results-only project keeps of one. */
export const STUDY = v.union([
  v.object({ simulated, settings, data: key, kept }),
  v.object({
    simulated,
    settings,
    withheld: v.optional(v.object({ counts: v.record(v.string(), v.number()), digest: v.string() })),
    inputs: v.array(v.object(input)),
    catalog: v.pipe(
      v.object({ ...catalogEntries, cisDistance: v.number(), cisSpans, isTransByChromosome }),
      v.check((catalog) => isConsistent(catalog)),
    ),
    sizes: v.object({
      samples: v.number(),
      variants: v.number(),
      genes: v.number(),
      traits: v.optional(v.number()),
      markers: v.optional(v.number()),
    }),
    adjustedFor: texts,
    set: v.optional(v.object({ name: v.string(), contexts: texts, method: v.optional(v.string()) })),
    remedies: v.optional(
      v.object({ isScaledByTmm: v.boolean(), isMixed: v.boolean(), kinship: v.optional(v.string()) }),
    ),
  }),
]);

const links = v.object({
  names: texts,
  from: ints,
  to: ints,
  scores: v.custom<Float32Array>((array) => array instanceof Float32Array),
});

export const REFERENCE_FILE = v.object({
  ...input,
  shape: v.optional(v.picklist(['links', 'terms', 'gmt', 'gmx'])),
  references: v.object({
    gwas: v.optional(v.array(gwasRows)),
    truth: v.array(v.object({ source, variants: texts, genes: texts })),
    interactions: v.array(
      v.object({
        source,
        links: v.optional(links),
        sets: v.optional(v.array(v.object({ name: v.string(), genes: texts }))),
        symbols: v.optional(v.array(v.tuple([v.string(), v.string()]))),
      }),
    ),
  }),
});
