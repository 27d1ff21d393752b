import * as v from 'valibot';
import { InputError } from '../../base/input-error';
import { counted, quoted } from '../../base/words';
import type { Analysis, Outcome } from '../../engine/analysis';
import { eGenesSchema, leadColumns } from '../../engine/egenes/egenes';
import { trialOfFits } from '../../engine/joint/gene-units';
import type { FoundVariant } from '../../engine/reporting/gene-findings';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/reporting/result-schema';
import { variantId } from '../../study/genome/catalog';
import { describeScope } from '../../study/genome/scope';
import { sets } from '../sets/definition';
import { SET_FIELDS } from '../sets/run';
import { SETS_SETTINGS } from '../sets/settings';
import { SETS_FIELDS, setsTask } from '../sets/task';
import { gwasText, refuseUnusableGwas } from './gwas-account';
import { matchGwas } from './match';
import { traitTrackOf } from './p-values';
import { pipsOf } from './pips';
import { colocalise, countGenes, type Colocalisation } from './posteriors';
import { colocScope, finishColoc, WINDOW_FIELDS, workColoc, type ColocPart, type ColocResult } from './run';
import { COLOC_CUTOFFS, type ColocCutoffs } from './settings';
import { colocTable } from './tables';
import { EARLIER_COLOC_RULE, h4Text, ruleText, sharedText } from './words';

export function foundIn({ catalog, result, values, references }: Outcome<ColocResult, ColocCutoffs>): Colocalisation[] {
  return colocalise(result, catalog, references.gwas?.[0], values);
}

export const coloc: Analysis<typeof SETS_SETTINGS, typeof COLOC_CUTOFFS, ColocResult, ColocPart> = {
  name: 'coloc',
  label: 'Colocalisation',
  question: 'Which genes share a causal variant with a GWAS trait?',
  manual: 'colocalisation',
  usualOn: ['dense', 'dense cross'],
  title: 'Colocalisation',
  description: 'find the genes that share a cause with a GWAS trait',
  place: 4.1,
  reference: 'gwas',
  check(catalog, values, { gwas: [gwas, second] = [] }) {
    if (!gwas) throw new InputError('Colocalisation needs GWAS summary statistics, and none were given.');
    if (second) throw new InputError(`Give one GWAS at a time, in one file. ${quoted(second.source)} is a second.`);
    refuseUnusableGwas(gwas, catalog, values);
  },
  settings: SETS_SETTINGS,
  cutoffs: COLOC_CUTOFFS,
  tasks: [],
  shardsBy: 'genes',
  scopeOf: colocScope,
  work: workColoc,
  trial: (subject, values, ...rest) =>
    trialOfFits(setsTask)(subject, { ...values, scope: colocScope(subject.catalog, values) }, ...rest),
  finish: finishColoc,
  isOutdated: ({ callsBy }) => !callsBy,
  earlierRule: EARLIER_COLOC_RULE,
  resultSchema: ({ variants, genes }) =>
    v.object({
      scope: SCOPE_SCHEMA,
      sets: columnsSchema(SET_FIELDS, { gene: genes, lead: variants }),
      factors: columnsSchema(SETS_FIELDS.factors, { gene: genes, variant: variants }),
      windows: columnsSchema(WINDOW_FIELDS, { gene: genes, variant: variants }),
      eGenes: eGenesSchema({ variants, genes }),
      callsBy: v.optional(v.literal('sets')),
    }),
  variantColumns: (result) => [
    result.sets.lead,
    result.factors.variant,
    result.windows.variant,
    ...leadColumns(result.eGenes),
  ],
  tableNames: ['coloc'],
  tables: (outcome) => [colocTable(outcome.catalog, foundIn(outcome))],
  counts(outcome) {
    const gwas = outcome.references.gwas?.[0];
    return {
      colocalised: countGenes(foundIn(outcome), 'colocalised'),
      suggestive: countGenes(foundIn(outcome), 'suggestive'),
      ...(gwas && matchGwas(gwas, outcome.catalog).counts),
    };
  },
  summary(outcome) {
    const gwas = outcome.references.gwas?.[0];
    return gwas
      ? `${sharedText(foundIn(outcome))}, at H4 ≥ ${outcome.values.minH4}. ${ruleText(outcome.result, foundIn(outcome))} ${gwasText(gwas, outcome.catalog, outcome.values)}`
      : 'No GWAS has been given.';
  },
  chance: ({ catalog, result, values, references }, control) =>
    counted(countGenes(colocalise(control, catalog, references.gwas?.[0], values, result), 'colocalised'), 'such gene'),
  methodsText(outcome) {
    const {
      catalog,
      result,
      values: { p12, minH4, fdr, traitPriorSd },
      references,
    } = outcome;
    const [gwas, found] = [references.gwas?.[0], foundIn(outcome)];
    if (!gwas) return '';
    const [{ counts, unchecked }, sets] = [matchGwas(gwas, catalog), found.filter(({ set }) => set > 0).length];
    return (
      `The summary statistics of a ${gwas.traitScale?.kind === 'logOdds' ? 'binary ' : ''}trait (${gwas.source}) were matched with ${counted(counts.matched, 'variant')} of the study, by ID or position${unchecked < counts.matched ? ' and by alleles' : ''}. ` +
      `Colocalisation was tested for ${counted(new Set(found.map(({ gene }) => gene)).size, 'gene')}, each over those of ${describeScope(result.scope)} that were matched, by approximate Bayes factors (Giambartolomei and others, 2014) and assuming at most one causal variant for the trait. ` +
      `The priors were p1 = p2 = 1e-4 and p12 = ${p12.toExponential()}, and the prior SD of an effect was 0.15 SD for the gene and ${(traitPriorSd ?? gwas.priorSd).toPrecision(3)} for the trait. ` +
      `A SuSiE credible set (Wang, Sarkar, Carbonetto and Stephens, 2020) was tested by the Bayes factors of its own effect if it was significant at q ≤ ${fdr} and the GWAS covered half of its probability, which was true of ${counted(sets, 'set')}. ` +
      `A gene was called colocalised if ${result.callsBy ? 'such a set' : 'its window or such a set'} had a posterior probability of a shared cause (H4) of at least ${minH4}.`
    );
  },
  citations: [
    'Giambartolomei, Vukcevic, Schadt, Franke, Hingorani, Wallace and Plagnol (2014). Bayesian test for colocalisation between pairs of genetic association studies using summary statistics. PLoS Genetics 10, e1004383.',
    ...sets.citations,
  ],
  traitTrack: traitTrackOf,
  aboutGene: [
    {
      find(outcome, gene) {
        const { catalog, result, values } = outcome;
        const own = foundIn(outcome).filter((row) => row.gene === gene);
        const described = (row: Colocalisation, about: string): FoundVariant => ({
          variant: variantId(catalog, row.lead),
          about,
        });
        const verdicts = {
          colocalised: 'this gene shares a cause with',
          suggestive: 'it is only suggestive that this gene shares a cause with',
          '': 'this gene is not shown to share a cause with',
        };
        return {
          statements: own
            .filter(({ verdict }, i) => verdict !== '' || i === 0)
            .map((row) =>
              described(
                row,
                `${verdicts[row.verdict]} the trait in ${outcome.references.gwas?.[0].source}, with ${h4Text(row)}.`,
              ),
            ),
          colocalisations: own.map((row) => described(row, h4Text(row))),
          pips: pipsOf(result, values.fdr, gene).map((pip) => ({ ...pip, variant: variantId(catalog, pip.variant) })),
        };
      },
    },
  ],
  aboutVariant: [
    {
      find: (outcome, variant) => ({
        about: 'The genes that colocalise with the trait, with this variant as their likeliest shared cause.',
        items: foundIn(outcome)
          .filter(({ lead, verdict }) => lead === variant && verdict === 'colocalised')
          .map((row) => ({ gene: row.gene, variant, detail: h4Text(row) })),
      }),
    },
  ],
  profile: ({ result: { scope, eGenes }, values: { fdr } }) => ({ scope, eGenes, fdr }),
};
