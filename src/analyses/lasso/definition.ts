import { rollups } from 'd3';
import * as v from 'valibot';
import { counted, percent, thousands } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { exactLevel } from '../../engine/association/collect';
import { eGenesSchema, leadColumns } from '../../engine/egenes/egenes';
import { expectedText, hasEarlierRule, SUPPORT_CITATION, supportText } from '../../engine/egenes/words';
import { interactionsEntries, interactionVariants } from '../../engine/epistasis/loci';
import { partnerAtLocus } from '../../engine/epistasis/pairs';
import { chooseTests } from '../../engine/epistasis/select';
import { ENOUGH } from '../../engine/epistasis/shares';
import { trialOfFits } from '../../engine/joint/gene-units';
import { geneDetailTask } from '../../engine/lasso/gene-detail';
import { CONTENDING } from '../../engine/lasso/solver';
import { placeText } from '../../engine/reporting/columns';
import { foundPairs } from '../../engine/reporting/gene-findings';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/reporting/result-schema';
import { rowAt } from '../../numerics/matrices/columns';
import { variantId } from '../../study/genome/catalog';
import { describeScope, jointScope } from '../../study/genome/scope';
import { allGroups, significantGroups } from './groups';
import { isHistograms, type LassoHistograms } from './histograms';
import { redundancyAt, redundantPairs, TAG_FIELDS } from './redundancy';
import { RELATIONS } from './relation';
import { finishLasso, SUPPORT_FIELDS, workLasso, type LassoPart, type LassoResult } from './run';
import { choosePairs, countByKind, countByRelation, pairReach, relationsOf } from './select';
import { LASSO_SETTINGS, PAIR_CUTOFFS } from './settings';
import { genesTable, groupsTable, pairColumns, redundantTable } from './tables';
import { COPY_FIELDS, GENE_FIELDS, lassoTask, PAIR_FIELDS } from './task';
import {
  countRedundancy,
  genesWithModel,
  pairsText,
  pairWords,
  redundancyHeadline,
  redundancyNotes,
  redundantWords,
  whyNoPair,
} from './words';

const DENSE_CAVEAT =
  'These genotypes are dense: many variants have several close proxies, and the paper’s rule cannot see three or more that trade weight at once. Fine-mapping sees them all. The test of redundancy is not affected.';

const RELATION_METHOD =
  'The relation between a pair’s variants was found by testing each variant given the other, at p ≤ 0.05. Each two unlinked loci of an eGene were tested for an interaction on the measured scale (the larger of the ordinary and HC3 p-values). ' +
  `A negative interaction was called redundant if each allele alone gave at least ${percent(ENOUGH)} of the joint effect, and otherwise partly redundant.`;

export const lasso: Analysis<typeof LASSO_SETTINGS, typeof PAIR_CUTOFFS, LassoResult, LassoPart> = {
  name: 'lasso',
  aliases: ['pairs'],
  label: 'Alternative eQTLs',
  title: 'Alternative eQTLs',
  question: 'For which genes is either of two variants enough?',
  manual: 'alternative-eqtls',
  usualOn: ['sparse'],
  description: 'find alternative eQTLs: redundant loci, and variants that trade weight in repeated Lasso fits',
  place: 2.1,
  suits: { genotypes: 'sparse', caveat: DENSE_CAVEAT },
  settings: LASSO_SETTINGS,
  cutoffs: PAIR_CUTOFFS,
  tasks: [lassoTask, geneDetailTask],
  shardsBy: 'genes',
  scopeOf: (catalog, { scope }) => jointScope(catalog, scope),
  work: workLasso,
  trial: trialOfFits(lassoTask),
  finish: finishLasso,
  exactQ: exactLevel,
  isOutdated: ({ eGenes }) => hasEarlierRule(eGenes),
  resultSchema: ({ variants, genes }) =>
    v.object({
      scope: SCOPE_SCHEMA,
      pairs: columnsSchema([...PAIR_FIELDS, ...SUPPORT_FIELDS], { gene: genes, a: variants, b: variants }),
      genes: columnsSchema(GENE_FIELDS, { gene: genes }),
      copies: columnsSchema(COPY_FIELDS, { gene: genes, variant: variants, copy: variants }),
      histograms: v.custom<LassoHistograms>(isHistograms),
      eGenes: eGenesSchema({ variants, genes }),
      redundancy: v.nullable(
        v.object({
          ...interactionsEntries({ variants, genes }),
          tags: columnsSchema(TAG_FIELDS, { gene: genes, variant: variants, lead: variants }),
          df: v.number(),
        }),
      ),
      marginal: v.nullable(v.object({ steps: columnsSchema(['logQ', 'found']), tests: v.number() })),
    }),
  variantColumns: ({ pairs, copies, eGenes, redundancy }) => [
    ...(redundancy ? [...interactionVariants(redundancy), redundancy.tags.variant, redundancy.tags.lead] : []),
    pairs.a,
    pairs.b,
    copies.variant,
    copies.copy,
    ...leadColumns(eGenes),
  ],
  tableNames: ['redundant-pairs', 'pairs', 'genes', 'groups'],
  tables: ({ catalog, result, values }) => [
    ...[redundantTable(catalog, result, values.fdr)].filter((table) => table !== undefined),
    { name: 'pairs', columns: pairColumns(catalog, result, values.fdr), rows: choosePairs(result, values).candidates },
    genesTable(catalog, result),
    groupsTable(catalog, result, allGroups(result, catalog, values)),
  ],
  counts({ catalog, result, values }) {
    const { genes, loci } = pairReach(catalog, result, values);
    const { candidates, supported } = choosePairs(result, values);
    return {
      genesFitted: result.genes.gene.length,
      genesWithModel: genesWithModel(result),
      unconvergedFits: result.genes.unconverged.reduce((a, b) => a + b, 0),
      candidates: candidates.length,
      supported: supported.length,
      ...countByKind(result, supported),
      genesWithPair: genes,
      loci,
      groups: significantGroups(result, catalog, values).count,
      ...(result.redundancy && countRedundancy(catalog, result, values.fdr)),
    };
  },
  summary({ catalog, result, values }) {
    const { candidates, supported } = choosePairs(result, values);
    const counts = countByRelation(relationsOf(result, catalog, values.fdr), supported);
    const relations = RELATIONS.filter((name) => counts[name] > 0).map((name) => `${thousands(counts[name])} ${name}`);
    return [
      `${redundancyHeadline(result, countRedundancy(catalog, result, values.fdr))}.`,
      ...redundancyNotes(catalog, result, values.fdr),
      supported.length === 0
        ? whyNoPair(result, values)
        : `Among the ${counted(candidates.length, 'pair')} of variants that replace each other in repeated Lasso fits, there are ${pairsText(result, values, significantGroups(result, catalog, values))}${relations.length > 0 ? ` (${relations.join(', ')})` : ''}.`,
      expectedText(result.eGenes, values.fdr),
    ].join(' ');
  },
  chance({ catalog, result, values }, control) {
    const { redundantPairs: whole, partialPairs } = countRedundancy(catalog, control, values.fdr, result);
    const { candidates, supported } = choosePairs(control, values, result);
    return `${counted(whole + partialPairs, 'redundant pair')}, and ${counted(supported.length, 'significant pair')} among ${counted(candidates.length, 'Lasso pair')}`;
  },
  methodsText: ({ result, values: { models, tolerance, lambda, seed, c1, c2, fdr, maxGenotypeR, supportedOnly } }) =>
    `Following Wang, Xu and Shi (2014), each gene${supportedOnly ? ' that could be an eGene' : ''} was fitted to ${describeScope(result.scope)} by the Lasso ${models} times from random starts (seed ${seed}), with λ ${lambda === null ? 'chosen by five-fold cross-validation' : `= ${lambda}`}, until the duality gap was at most ${tolerance} of the empty model’s objective. ${result.eGenes ? `The starts were on the variants whose gradient at the optimum was at least ${CONTENDING} λ, and each gap was certified on all variants. ` : ''}` +
    `Two variants were a pair if their weights correlated at ${c1} or below and each was non-zero in more than ${percent(c2)} of fits${maxGenotypeR < 1 ? `, with genotype |r| ≤ ${maxGenotypeR}` : ''}. ` +
    `${supportText(result.eGenes, { fdr, seed })} A pair was significant if, in a linear scan, its stronger variant passed the gene’s threshold and both variants had q ≤ ${fdr} over all tests. ${result.redundancy ? RELATION_METHOD : ''}`.trimEnd(),
  citations: [
    'Wang, Xu and Shi (2014). Finding alternative expression quantitative trait loci by exploring sparse model space. Journal of Computational Biology 21, 385–393.',
    SUPPORT_CITATION,
  ],
  aboutVariant: [
    {
      label: 'Redundant with',
      find({ catalog, result, values }, variant) {
        const { redundancy } = result;
        const items = Array.from(redundantPairs(result, catalog, values.fdr).distant).flatMap((row) => {
          if (!redundancy) return [];
          const { gene, a, b } = rowAt(redundancy.tests, row);
          const partner = partnerAtLocus(catalog, variant, a, b);
          const detail = `${redundancyAt(redundancy, row)}, with ${placeText(catalog, partner ?? a)}`;
          return partner === undefined ? [] : { gene, variant: a, partner: b, detail };
        });
        return { about: 'The genes for which this locus and another are redundant.', items };
      },
    },
    {
      label: 'Alternatives',
      find({ catalog, result, values }, variant) {
        const groups = significantGroups(result, catalog, values);
        const others = Array.from(groups.best, (_, group) => [...groups.variantsOf(group)])
          .filter((members) => members.includes(variant))
          .flatMap((members) => members.filter((other) => other !== variant));
        const shared = rollups(
          others,
          (list) => list.length,
          (other) => other,
        ).sort((a, b) => b[1] - a[1]);
        return {
          about: 'The variants that share a group with it.',
          items: shared.map(([other, genes]) => ({ variant: other, detail: counted(genes, 'gene') })),
        };
      },
    },
  ],
  aboutGene: [
    {
      label: 'Redundant pairs',
      tab: 'redundant',
      find({ catalog, result, values: { fdr } }, gene) {
        const { redundancy } = result;
        if (!redundancy) return {};
        const tests = { ...redundancy.tests, logQ: chooseTests(redundancy, catalog, fdr).logQ };
        const { rows } = redundantPairs(result, catalog, fdr);
        return { pairs: foundPairs(catalog, tests, rows, gene, (row) => redundantWords(catalog, redundancy, row)) };
      },
    },
    {
      label: 'Lasso groups and pairs',
      tab: 'groups',
      find({ catalog, result, values }, gene) {
        const groups = significantGroups(result, catalog, values);
        return {
          groups: Array.from(groups.ofGene(gene), (group) => ({
            number: groups.numbers()[group],
            variants: Array.from(groups.variantsOf(group), (variant) => variantId(catalog, variant)),
          })),
          pairs: foundPairs(catalog, result.pairs, choosePairs(result, values).supported, gene, (row) =>
            pairWords(catalog, result, values.fdr, row),
          ),
        };
      },
    },
  ],
  profile: ({ result: { scope, eGenes }, values: { fdr } }) => ({ scope, eGenes, fdr }),
  leadingGene: ({ pairs }) => pairs.gene.at(0),
};
