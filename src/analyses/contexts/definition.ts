import * as v from 'valibot';
import type { Analysis } from '../../engine/analysis';
import { exactLevel } from '../../engine/association/collect';
import { CONTRAST_SCALE_SCHEMA } from '../../engine/association/comparison';
import { eGenesSchema, type EGenes } from '../../engine/egenes/egenes';
import { SUPPORT_CITATION } from '../../engine/egenes/words';
import { FOUNDER_ROWS_SCHEMA } from '../../engine/reporting/founder-effects';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/reporting/result-schema';
import { secondsOfTests } from '../../engine/running/forecast';
import { variantId } from '../../study/genome/catalog';
import { scanScope } from '../../study/genome/scope';
import { ANALYSIS_SETTINGS, FDR_SETTING } from '../../study/settings';
import { contextEffectsTask } from './effects-task';
import { EFFECT_FIELDS, findingsAt, finishContexts, RAW_FIELDS, type ContextsResult } from './finish';
import { effectsTable, genesTable, lociTable, mashTables, sharingTable } from './tables';
import { CITATIONS, countsText, methodsText, summaryText } from './words';
import { LOCUS_FIELDS, workContexts, type ContextsPart } from './work';

const CUTOFFS = {
  fdr: {
    ...FDR_SETTING,
    help: 'The share of the joint eGenes, and of the genes whose eQTL differs, that may be chance.',
  },
};

export const contexts: Analysis<typeof ANALYSIS_SETTINGS, typeof CUTOFFS, ContextsResult, ContextsPart> = {
  name: 'contexts',
  label: 'Contexts',
  title: 'Contexts',
  question: 'Which eQTLs are shared by tissues or conditions, and which differ?',
  manual: 'contexts',
  usualOn: ['sparse', 'dense', 'dense cross', 'on disk'],
  description: 'find the eGenes of several tissues or conditions together, and the eQTLs that differ between them',
  place: 1.15,
  takesAllContexts: true,
  settings: ANALYSIS_SETTINGS,
  cutoffs: CUTOFFS,
  takesPositions: () => true,
  tasks: [contextEffectsTask],
  shardsBy: 'genes',
  scopeOf: (catalog, { scope }) => scanScope(catalog, scope),
  secondsOfTests: (subject, { scope }) =>
    (1 + (subject.cohort.contexts?.length ?? 0) / 2) * secondsOfTests(subject, scanScope(subject.catalog, scope)),
  work: workContexts,
  finish: finishContexts,
  exactQ: exactLevel,
  isOutdated: () => false,
  resultSchema(bounds) {
    const eGenes = v.nonNullable(eGenesSchema(bounds)) as v.GenericSchema<unknown, EGenes>;
    const ofTests = { gene: bounds.genes, variant: bounds.variants };
    const context = v.object({
      name: v.string(),
      individuals: v.number(),
      scale: v.object({ isLog: v.boolean(), offset: v.number() }),
      comparedOn: CONTRAST_SCALE_SCHEMA,
      isUnpaired: v.boolean(),
    });
    return v.pipe(
      v.object({
        scope: SCOPE_SCHEMA,
        contexts: v.pipe(v.array(context), v.minLength(2)),
        isStandardised: v.boolean(),
        joint: eGenes,
        differing: eGenes,
        loci: columnsSchema(LOCUS_FIELDS, ofTests),
        founders: FOUNDER_ROWS_SCHEMA,
        effects: columnsSchema(EFFECT_FIELDS),
        random: columnsSchema(['gene', 'variant'], ofTests),
        randomEffects: columnsSchema(RAW_FIELDS),
        correlation: v.custom<Float64Array>((array) => array instanceof Float64Array),
      }),
      v.check(
        ({ contexts: { length }, loci, effects, random, randomEffects, correlation }) =>
          effects.effect.length === loci.gene.length * length &&
          randomEffects.effect.length === random.gene.length * length &&
          correlation.length === length * length,
      ),
    );
  },
  variantColumns: ({ loci, random, founders }) => [
    loci.variant,
    random.variant,
    ...(founders ? [founders.variant] : []),
  ],
  tableNames: [
    'context-genes',
    'context-loci',
    'context-effects',
    'sharing',
    ...['strong-bhat', 'strong-shat', 'random-bhat', 'random-shat', 'correlation'].map((name) => `mash-${name}`),
  ],
  tables: ({ catalog, result, values: { fdr } }) => [
    ...[genesTable, lociTable, effectsTable].map((table) => table(catalog, result, fdr)),
    sharingTable(result, fdr),
    ...mashTables(catalog, result, fdr),
  ],
  counts({ result, values: { fdr } }) {
    const { jointGenes, differingGenes, loci, differingLoci } = findingsAt(result, fdr);
    return {
      contexts: result.contexts.length,
      genesTested: result.joint.genes.gene.length,
      jointEGenes: jointGenes,
      genesCompared: result.differing.genes.gene.length,
      differingGenes,
      loci: loci.length,
      differingLoci: differingLoci.length,
    };
  },
  summary: ({ result, values }) => summaryText(result, values.fdr),
  chance: ({ result, values }, control) => countsText(findingsAt(control, values.fdr, result)),
  methodsText: ({ result, values }) => methodsText(result, values),
  citations: [SUPPORT_CITATION, ...CITATIONS],
  aboutGene: [
    {
      find({ catalog, result, values: { fdr } }, gene) {
        const [{ loci, differingLoci }, { gene: genes, variant }] = [findingsAt(result, fdr), result.loci];
        const statements = Array.from(
          loci.filter((row) => genes[row] === gene),
          (row) => ({
            variant: variantId(catalog, variant[row]),
            about: differingLoci.includes(row)
              ? 'the effect differs between the contexts.'
              : 'the gene has an eQTL, which is not shown to differ between the contexts.',
          }),
        );
        return { statements };
      },
    },
  ],
  profile: ({ result: { scope } }) => ({ scope }),
  leadingGene: ({ loci: { gene, logJointP } }) =>
    gene[logJointP.reduce((best, logP, row) => (logP > (logJointP[best] || 0) ? row : best), 0)],
};
