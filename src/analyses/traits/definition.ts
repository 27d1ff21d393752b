import * as v from 'valibot';
import type { Analysis } from '../../engine/analysis';
import { bestModelOf, mediationSchema } from '../../engine/mediation/mediate';
import { MEDIATION_CITATIONS, mediationTable } from '../../engine/mediation/report';
import { traitsIn } from '../../engine/mediation/targets';
import { FOUNDER_ROWS_SCHEMA } from '../../engine/reporting/founder-effects';
import { areIndicesBelow, columnsSchema } from '../../engine/reporting/result-schema';
import { secondsOfScan } from '../../engine/running/forecast';
import { indicesWhere } from '../../numerics/arrays/indices';
import { sampleCount } from '../../study/cohort';
import { variantId } from '../../study/genome/catalog';
import { TRAIT_CUTOFFS, TRAIT_SETTINGS } from './settings';
import { foundersTable, genesAtLocus, genesTable, lociTable, traitsTable } from './tables';
import { countsOf, countsText, methodsText, PERMUTATION_CITATION, summaryText } from './words';
import { significantLoci, TRAIT_TABLES, workTraits, type TraitsResult } from './work';

export const traits: Analysis<typeof TRAIT_SETTINGS, typeof TRAIT_CUTOFFS, TraitsResult, TraitsResult> = {
  name: 'traits',
  label: 'Traits',
  title: 'Traits',
  question: 'Which loci affect a trait such as weight or yield, and through which gene?',
  manual: 'traits',
  usualOn: ['sparse', 'dense', 'dense cross', 'on disk'],
  description: 'map each organismal trait with a threshold of its own, and look for the genes that carry its loci',
  place: 4,
  takesTraits: true,
  takesPositions: () => true,
  settings: TRAIT_SETTINGS,
  cutoffs: TRAIT_CUTOFFS,
  tasks: [],
  scopeOf: () => 'all',
  secondsOfTests(subject, { trait, permutations }) {
    const [samples, { variants }] = [
      sampleCount(subject.cohort.traits?.cohort ?? subject.cohort),
      subject.cohort.genotypes,
    ];
    return secondsOfScan(
      { samples, variants, genes: trait.length || traitsIn(subject).length },
      { shuffles: permutations },
    );
  },
  work: workTraits,
  finish: (_, [whole]) => whole,
  isOutdated: () => false,
  resultSchema: (bounds) =>
    v.pipe(
      v.object({
        names: v.array(v.string()),
        traits: columnsSchema(TRAIT_TABLES.traits),
        nullLods: v.array(v.instance(Float64Array)),
        loci: columnsSchema(TRAIT_TABLES.loci, { variant: bounds.variants }),
        profiles: columnsSchema(TRAIT_TABLES.profiles, { variant: bounds.variants }),
        mediation: mediationSchema(bounds),
        hasExpression: v.boolean(),
        founders: FOUNDER_ROWS_SCHEMA,
      }),
      v.check(
        ({ names, traits: { samples }, nullLods, loci, mediation }) =>
          nullLods.length === names.length &&
          samples.length === names.length &&
          mediation.loci.lod.length === loci.target.length &&
          areIndicesBelow(loci.target, names.length) &&
          areIndicesBelow(mediation.genes.locus, loci.target.length),
      ),
    ),
  variantColumns: ({ loci, profiles, founders }) => [
    loci.variant,
    profiles.variant,
    ...(founders ? [founders.variant] : []),
  ],
  tableNames: ['trait-loci', 'trait-thresholds', 'trait-genes', 'mediation', 'founder-effects'],
  tables({ catalog, result, values: { alpha } }) {
    const significant = [...significantLoci(result, alpha)];
    return [
      lociTable(catalog, result, alpha),
      traitsTable(result, alpha),
      genesTable(
        result,
        significant.flatMap((locus) => genesAtLocus(catalog, result, locus)),
      ),
      mediationTable(catalog, result, significant),
      ...(result.founders ? [foundersTable(catalog, result)] : []),
    ];
  },
  counts: ({ result, values }) => ({ traitsMapped: result.names.length, ...countsOf(result, values.alpha) }),
  summary: ({ catalog, result, values }) => summaryText(catalog, result, values.alpha),
  chance: ({ values }, control) => countsText(control, values.alpha),
  methodsText: ({ catalog, result, values }) => methodsText(catalog, result, values),
  citations: [PERMUTATION_CITATION, ...MEDIATION_CITATIONS],
  aboutGene: [
    {
      find({ catalog, result, values }, gene) {
        const [{ names, loci, mediation }, significant] = [result, significantLoci(result, values.alpha)];
        const { genes } = mediation;
        const rows = indicesWhere(
          genes.gene.length,
          (row) => genes.gene[row] === gene && genes.rank[row] > 0 && significant.includes(genes.locus[row]),
        );
        const statements = Array.from(rows, (row) => {
          const [locus, model] = [genes.locus[row], bestModelOf(mediation, row)];
          return {
            variant: variantId(catalog, loci.variant[locus]),
            about: `the LOD for ${names[loci.target[locus]]} goes from ${genes.lod[row].toFixed(1)} to ${genes.lodGiven[row].toFixed(1)} given this gene, and ${model === 'undecided' ? 'the models are undecided' : `the ${model} model fits best`}.`,
          };
        });
        return { statements };
      },
    },
  ],
};
