import * as v from 'valibot';
import { choiceSetting } from '../../base/setting';
import { counted } from '../../base/words';
import { testsIn } from '../../engine/association/histogram';
import { exactLevel } from '../../engine/association/collect';
import { COMPARISON_SCHEMA, comparisonText } from '../../engine/association/comparison';
import type { Profile } from '../../engine/association/profile';
import { hitRows, rankedEntries, testsSchema } from '../../engine/association/q-values';
import { TEST_FIELDS } from '../../engine/association/tests';
import { inflationText } from '../../engine/checks/inflation';
import { FEWEST_CARRIERS_IN_A_GROUP } from '../../engine/association/welch';
import { UNITS_SCHEMA } from '../../engine/egenes/describe-leads';
import { eGenesSchema, leadColumns } from '../../engine/egenes/egenes';
import { chooseLoci, locationOfLocus } from '../../engine/egenes/loci';
import { LOCUS_FIELDS } from '../../engine/egenes/locus-models';
import {
  EARLIER_RULE,
  expectedText,
  genesAndLociText,
  hasEarlierRule,
  SIMES_CITATION,
  SUPPORT_CITATION,
  supportText,
} from '../../engine/egenes/words';
import { FOUNDER_ROWS_SCHEMA, founderEffectsAt } from '../../engine/reporting/founder-effects';
import { meanLeadsSchema, VARIANCE_CITATION, VARIANCE_METHOD } from '../../engine/variance/variance-egenes';
import { foundLocus } from '../../engine/reporting/gene-findings';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/reporting/result-schema';
import { probabilityText } from '../../formats/writing/cells';
import { rowAt } from '../../numerics/matrices/columns';
import { regressionText } from '../../study/cross/describe';
import { describeScale } from '../../study/expression/scale';
import {
  chromosomeOf,
  firstLocus,
  geneName,
  locationOf,
  variantId,
  type Catalog,
  type Location,
} from '../../study/genome/catalog';
import { describeScope, scanScope } from '../../study/genome/scope';
import { besideMeanText, countedLoci, eqtlText, familiesText } from './findings';
import { GROUPS_METHOD, groupsOf, groupsTable, groupsText, significantGroups } from './groups';
import { kindName, kindTitle, otherKinds, type Scan } from './kinds';
import { cutText, finishScan, reportedRows, supportedRows, workScan, type ScanResult } from './run';
import { scopeText } from './scope-text';
import { SCAN_CUTOFFS, SCAN_SETTINGS } from './settings';
import { mergeSummaries } from './summary-merge';
import { checkSummary, summaryStatistics } from './summary-statistics';
import { summaryTask } from './summary-task';
import { associationsTable, bestTable, foundersTable, lociTable } from './tables';

function countHits(
  catalog: Catalog,
  result: ScanResult,
  fdr: number,
): Record<Location | 'hits' | 'genesWithHit', number> {
  const { variant, gene } = result.tests;
  const hits = hitRows(result, fdr);
  const counts = {
    hits: hits.length,
    genesWithHit: new Set(gene.subarray(0, hits.length)).size,
    cis: 0,
    trans: 0,
    ambiguous: 0,
  };
  for (const row of hits) counts[locationOf(catalog, variant[row], gene[row])]++;
  return counts;
}

const MODEL_TEXTS = {
  linear: 'linear regression on the allele dosage',
  anova: 'ANOVA over genotype classes',
  lod: 'marker regression (LOD) over genotype classes',
  variance: 'a test of equal variances',
};

export function profileOf({ result, values: { fdr } }: { result: ScanResult; values: { fdr: number } }): Profile {
  const { scope, model, tests, interact, comparison, meanLeads, eGenes } = result;
  const name = kindName(result) === 'scan' ? undefined : kindTitle(result);
  const byClass = model !== 'linear';
  const foundersAt: Profile['foundersAt'] = (gene, variant) => {
    const { loci } = result;
    const row = chooseLoci(result, fdr).candidates.find(
      (own) => loci.gene[own] === gene && loci.variant[own] === variant,
    );
    return row === undefined ? undefined : founderEffectsAt(result.founders, rowAt(loci, row));
  };
  return {
    name,
    scope,
    byClass,
    meanLeads,
    ...(result.founders && { foundersAt }),
    kept: tests,
    interact,
    contrastScale: comparison?.scale,
    eGenes,
    fdr,
  };
}

export function countLocations(catalog: Catalog, { loci }: ScanResult, rows: Int32Array): Record<Location, number> {
  const counts = { cis: 0, trans: 0, ambiguous: 0 };
  for (const row of rows) counts[locationOfLocus(catalog, loci, row)]++;
  return counts;
}

function contrastText({ interact, comparison }: ScanResult): string {
  return `The slope was fitted separately in two groups defined by ${interact}, each with at least ${FEWEST_CARRIERS_IN_A_GROUP} carriers, and the two slopes were compared by Welch’s test. ${comparisonText(comparison)} For the gene-level test, the gene’s main effects were subtracted, and its residuals were winsorised at 3 SD in place of being ranked. Each gene had at most one such locus.`;
}

const linear: Scan = {
  name: 'scan',
  label: 'eQTL scan',
  title: 'Linear scan',
  titleFor: kindTitle,
  question: 'Which genes have an eQTL, and where?',
  manual: 'the-eqtl-scan',
  usualOn: ['sparse', 'dense', 'dense cross', 'on disk'],
  fixed: ['model', 'interact'],
  description: 'find the genes with an eQTL, and their loci: linear, ANOVA, LOD or variance',
  place: 1.1,
  settings: SCAN_SETTINGS,
  cutoffs: SCAN_CUTOFFS,
  takesPositions: ({ model, interact }) => model !== 'variance' && !interact,
  tasks: [summaryTask],
  shardsBy: 'genes',
  scopeOf: (catalog, { scope }) => scanScope(catalog, scope),
  work: workScan,
  finish: finishScan,
  exactQ: exactLevel,
  isOutdated: ({ eGenes }) => hasEarlierRule(eGenes),
  resultSchema: (bounds) =>
    v.object({
      ...rankedEntries(bounds),
      model: v.picklist(['linear', 'anova', 'lod', 'variance']),
      pMax: v.nullable(v.number()),
      scope: SCOPE_SCHEMA,
      tests: columnsSchema([...TEST_FIELDS, 'logQ', 'logGeneP', 'isCis'], {
        variant: bounds.variants,
        gene: bounds.genes,
      }),
      best: testsSchema(bounds),
      eGenes: eGenesSchema(bounds),
      loci: columnsSchema(LOCUS_FIELDS, { variant: bounds.variants, gene: bounds.genes }),
      units: UNITS_SCHEMA,
      interact: v.optional(v.string()),
      comparison: v.optional(COMPARISON_SCHEMA),
      inflation: v.optional(v.number()),
      meanLeads: v.optional(meanLeadsSchema(bounds)),
      founders: FOUNDER_ROWS_SCHEMA,
    }),
  variantColumns: ({ tests, best, loci, eGenes, meanLeads, founders }) => [
    ...(founders ? [founders.variant] : []),
    ...(meanLeads ? [meanLeads.variant] : []),
    tests.variant,
    best.variant,
    loci.variant,
    ...leadColumns(eGenes),
  ],
  tableNames: ['associations', 'best-variants', 'loci', 'phenotype-groups', 'founder-effects'],
  tables: ({ catalog, result, values: { fdr } }) =>
    [
      associationsTable,
      bestTable,
      lociTable,
      ...(groupsOf(catalog, result) ? [groupsTable] : []),
      ...(result.founders ? [foundersTable] : []),
    ].map((table) => table(catalog, result, fdr)),
  counts({ catalog, result, values: { fdr } }) {
    const { genes, loci: supported, families, besideMean } = countedLoci(result, catalog, fdr);
    const [{ cis, trans }, groups] = [countLocations(catalog, result, supported), groupsOf(catalog, result)];
    return {
      tests: testsIn(result.bins),
      kept: reportedRows(result, fdr).length,
      ...countHits(catalog, result, fdr),
      supported: supportedRows(result, fdr).length,
      ...(cutText(result, fdr) && { keptOnlyUpToP: result.keptUpTo }),
      genesTested: result.best.gene.length,
      eGenes: genes,
      ...(groups && { groupsTested: groups.gene.length, significantGroups: significantGroups(groups, fdr) }),
      loci: supported.length,
      candidateLoci: chooseLoci(result, fdr).candidates.length,
      ...(result.meanLeads && { lociBesideMean: besideMean.length }),
      cisLoci: cis,
      transLoci: trans,
      ...(!hasEarlierRule(result.eGenes) && { cisEGenes: families.cis, transEGenes: families.trans }),
      ...(result.inflation !== undefined && { inflation: Number(result.inflation.toFixed(3)) }),
    };
  },
  summary(outcome) {
    const { catalog, result } = outcome;
    const { fdr } = outcome.values;
    const tests = `${counted(testsIn(result.bins), 'test')}, ${scopeText(outcome)}`;
    if (!result.eGenes) {
      return `${counted(countHits(catalog, result, fdr).genesWithHit, 'gene')} with a hit at q ≤ ${fdr}, in ${tests}. ${EARLIER_RULE}`;
    }
    const chosen = countedLoci(result, catalog, fdr);
    const [{ genes, loci: supported }, families] = [chosen, familiesText(catalog, result, chosen)];
    const [groups, where] = [
      groupsOf(catalog, result),
      `at ${counted(supported.length, 'locus', 'loci')}, in ${tests}.`,
    ];
    return [
      groups
        ? `${groupsText(groups, result, fdr)} at q ≤ ${fdr}. Taken singly, ${counted(genes, 'phenotype has', 'phenotypes have')} one, ${where}`
        : `${counted(genes, 'gene')} with ${eqtlText(result)} at q ≤ ${fdr}, ${where}`,
      families && genes > 0 && `The ${groups ? 'phenotypes' : 'genes'} are ${families}.`,
      besideMeanText(result, chosen),
      expectedText(result.eGenes, fdr),
      result.interact && comparisonText(result.comparison),
      result.inflation !== undefined && inflationText(result.inflation),
      cutText(result, fdr),
    ]
      .filter(Boolean)
      .join(' ');
  },
  chance(outcome, control) {
    const { fdr } = outcome.values;
    if (!control.eGenes) return `${counted(hitRows(control, fdr).length, 'hit')}, by the earlier rule`;
    const chosen = countedLoci(control, outcome.catalog, fdr, outcome.result);
    const families = chosen.genes > 0 && familiesText(outcome.catalog, outcome.result, chosen);
    return `${genesAndLociText({ genes: chosen.genes, loci: chosen.loci.length })}${families ? ` (${families})` : ''}`;
  },
  methodsText: ({ catalog, result, values }) =>
    `Each gene was tested against ${describeScope(result.scope)} by ${regressionText(catalog, result.model !== 'linear') ?? MODEL_TEXTS[result.model]}. ${result.interact ? `${contrastText(result)} ` : ''}${result.meanLeads ? `${VARIANCE_METHOD} ` : ''}${supportText(result.eGenes, values)}` +
    (result.units && !result.interact
      ? ` Independent loci were found by forward selection against the gene’s threshold, and each lead was then searched for again given the others. ${hasEarlierRule(result.eGenes) ? '' : 'Two leads on one chromosome whose effects agreed were merged if their r² was at least 0.55, or 0.2 for adjacent variants. '}A gene’s k-th locus was significant at q ≤ ${values.fdr} among the genes with k − 1 loci. Intervals are 1.5-LOD support intervals, widened to the next variant, and effects are in ${result.units.scale.isLog ? describeScale(result.units.scale) : 'the units of the expression data'}.`
      : '') +
    (groupsOf(catalog, result) ? ` ${GROUPS_METHOD}` : ''),
  citations: [SUPPORT_CITATION, VARIANCE_CITATION, SIMES_CITATION],
  stream: {
    name: 'summary-stats.tsv.gz',
    option: 'summaryStats',
    label: 'Summary statistics',
    help: 'Also write every test, sorted by position, in bgzip and with its tabix index.',
    format: choiceSetting({
      label: 'Columns',
      help: 'The columns of the summary statistics: alteqtl’s own, or the eQTL Catalogue’s with the distance to the TSS.',
      choices: { alteqtl: 'alteqtl’s', catalogue: 'The eQTL Catalogue’s' },
      default: 'alteqtl',
    }),
    check: checkSummary,
    make: summaryStatistics,
    merge: mergeSummaries,
  },
  aboutVariant: [
    {
      find({ catalog, result, values: { fdr } }, variant) {
        const { loci, units } = result;
        const own = firstLocus(catalog.variants, variant);
        const covers = (row: number): boolean =>
          loci.variant[row] === variant ||
          (own?.chromosome === chromosomeOf(catalog.variants, loci.variant[row]) &&
            loci.start[row] < own.start &&
            own.start < loci.end[row]);
        const rows = chooseLoci(result, fdr).supported.filter(covers);
        return {
          areTargets: !result.interact && !result.meanLeads,
          about: `Genes with ${eqtlText(result)} whose interval holds this variant. An arrow is the direction${result.interact ? ' of the difference' : result.meanLeads ? ' of the spread' : ''} for the effect allele of the gene’s own lead${units?.scale.isLog ? ', in log2' : ''}.`,
          items: Array.from(rows, (row) => ({
            gene: loci.gene[row],
            variant: loci.variant[row],
            detail: `${loci.effect[row] < 0 ? '↓' : '↑'}${Math.abs(loci.effect[row]).toPrecision(2)}`,
          })),
        };
      },
    },
  ],
  aboutGene: [
    {
      find({ catalog, result, values: { fdr } }, gene) {
        if (!result.eGenes) {
          const { tests } = result;
          const hits = Array.from(hitRows(result, fdr)).filter((row) => tests.gene[row] === gene);
          const about = (row: number): string => `q = ${probabilityText(tests.logQ[row], 2)}`;
          return {
            variants: hits.map((row) => ({ variant: variantId(catalog, tests.variant[row]), about: about(row) })),
          };
        }
        const { loci, units } = result;
        const rows = chooseLoci(result, fdr).supported.filter((row) => loci.gene[row] === gene);
        return { loci: Array.from(rows, (row) => foundLocus(catalog, rowAt(loci, row), units, result)) };
      },
    },
  ],
  intervals({ catalog, result, values: { fdr } }) {
    const { loci } = result;
    return Array.from(catalog.unit === 'bp' ? countedLoci(result, catalog, fdr).loci : []).flatMap((row) => {
      const { gene, variant, start, end, logP } = rowAt(loci, row);
      const lead = firstLocus(catalog.variants, variant);
      if (!lead) return [];
      const name = `${geneName(catalog, gene)}|${variantId(catalog, variant)}`;
      return { chromosome: catalog.chromosomes[lead.chromosome], start, end, name, peak: lead.start, logP };
    });
  },
  profile: profileOf,
  leadingGene: ({ best }) => best.gene.at(0),
};

export const scan: Scan = { ...linear, otherKinds: otherKinds(linear), kindFor: kindName };
