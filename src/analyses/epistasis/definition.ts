import * as v from 'valibot';
import { counted, thousands } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { exactLevel } from '../../engine/association/collect';
import { placeText } from '../../engine/reporting/columns';
import {
  finishInteractions,
  interactionsEntries,
  interactionVariants,
  type InteractionsPart,
} from '../../engine/epistasis/loci';
import { INTERACTION_MEANINGS } from '../../engine/epistasis/kinds';
import { byLocusPair, chooseTests, kindAt, pairAt } from '../../engine/epistasis/select';
import { SUPPORT_CITATION, supportText } from '../../engine/egenes/words';
import { foundPairs, type PairWords } from '../../engine/reporting/gene-findings';
import { doubtText } from '../../engine/epistasis/doubt';
import { FEWEST_IN_A_CORNER } from '../../engine/epistasis/model';
import { NEARBY_MEANING, nearbyCaveat, partnerAtLocus } from '../../engine/epistasis/pairs';
import { SCOPE_SCHEMA } from '../../engine/reporting/result-schema';
import { pick } from '../../numerics/arrays/indices';
import { variantId, type Catalog } from '../../study/genome/catalog';
import { describeScope } from '../../study/genome/scope';
import { epistasisScope, workEpistasis, type EpistasisResult } from './run';
import { EPISTASIS_CUTOFFS, EPISTASIS_SETTINGS } from './settings';
import { epistasisTable, locusPairsTable } from './tables';

type Counts = Record<'tested' | 'backups' | 'bothNeeded' | 'genes' | 'locusPairs' | 'nearby', number>;

/** All but `tested` and `nearby` are of the supported, distant pairs. */
export function countTests(catalog: Catalog, result: EpistasisResult, fdr: number, real?: EpistasisResult): Counts {
  const { tested, supported, distant } = chooseTests(result, catalog, fdr, real);
  const backups = distant.filter((row) => kindAt(result, row) === 'redundant').length;
  return {
    tested: tested.length,
    backups,
    bothNeeded: distant.length - backups,
    genes: new Set(pick(result.tests.gene, distant)).size,
    locusPairs: byLocusPair(distant, result, catalog).length,
    nearby: supported.length - distant.length,
  };
}

export function interactionsText({ backups, bothNeeded, genes }: Counts): string {
  return `${thousands(backups)} redundant and ${counted(bothNeeded, 'synergistic pair')}, in ${counted(genes, 'gene')}`;
}

/** What a reader must know beside the headline, if anything. */
export function noteOn({ tested, nearby }: Counts, { eGenes, doubt }: EpistasisResult): string {
  if (tested > 0) {
    const apart = `${counted(nearby, 'nearby pair passes', 'nearby pairs pass')} too, counted apart. ${NEARBY_MEANING}`;
    return `${nearby > 0 ? apart : ''} ${doubtText(doubt)}`.trim();
  }
  return `${eGenes ? 'No gene has two unlinked loci with' : 'These two variants do not have'} ${FEWEST_IN_A_CORNER} samples in each corner: with neither, with each alone, and with both.`;
}

export const epistasis: Analysis<
  typeof EPISTASIS_SETTINGS,
  typeof EPISTASIS_CUTOFFS,
  EpistasisResult,
  InteractionsPart
> = {
  name: 'epistasis',
  label: 'Epistasis',
  title: 'Epistasis',
  description: 'find two loci that interact: redundant and synergistic pairs',
  question: 'Which two loci give more, or less, than their sum?',
  manual: 'epistasis',
  usualOn: ['sparse', 'dense cross'],
  place: 3.2,
  settings: EPISTASIS_SETTINGS,
  cutoffs: EPISTASIS_CUTOFFS,
  tasks: [],
  shardsBy: 'genes',
  scopeOf: epistasisScope,
  work: workEpistasis,
  finish: (catalog, parts, values) => ({ scope: epistasisScope(catalog, values), ...finishInteractions(parts) }),
  exactQ: exactLevel,
  isOutdated: ({ eGenes }) => eGenes?.isPooled === true,
  resultSchema: (bounds) => v.object({ scope: SCOPE_SCHEMA, ...interactionsEntries(bounds) }),
  variantColumns: interactionVariants,
  tableNames: ['epistasis', 'locus-pairs'],
  tables: ({ catalog, result, values }) =>
    [epistasisTable, locusPairsTable].map((table) => table(catalog, result, values.fdr)),
  counts: ({ catalog, result, values }) => countTests(catalog, result, values.fdr),
  summary({ catalog, result, values }) {
    const counts = countTests(catalog, result, values.fdr);
    return `${interactionsText(counts)} at q ≤ ${values.fdr}, among ${counted(counts.tested, 'test')}. ${noteOn(counts, result)}`.trim();
  },
  chance: ({ catalog, result, values }, control) => interactionsText(countTests(catalog, control, values.fdr, result)),
  methodsText: ({ result: { eGenes, scope, doubt }, values }) =>
    (eGenes
      ? `Each gene’s independent loci were found among ${describeScope(scope)} by linear regression. ${supportText(eGenes, values)} Each two unlinked loci of a gene were tested for an interaction, given its other loci`
      : `The variants ${values.pair.join(' and ')} were tested for an interaction on every gene`) +
    `, on the measured scale, with each one’s genotype classes in the model and at least ${FEWEST_IN_A_CORNER} samples carrying neither allele, each alone, and both. The larger of the ordinary and the heteroscedasticity-robust (HC3) p-values was taken, and pairs within the cis distance of each other were given q-values separately. With both alleles counted so as to raise expression, a negative interaction was called redundant, and a positive one synergistic. ${doubtText(doubt)}`.trimEnd(),
  citations: [SUPPORT_CITATION],
  aboutVariant: [
    {
      label: 'Epistasis',
      find({ catalog, result, values }, variant) {
        const { gene, a, b } = result.tests;
        const items = Array.from(chooseTests(result, catalog, values.fdr).distant).flatMap((row) => {
          const partner = partnerAtLocus(catalog, variant, a[row], b[row]);
          return partner === undefined
            ? []
            : [
                {
                  gene: gene[row],
                  variant: a[row],
                  partner: b[row],
                  detail: `${kindAt(result, row)}, with ${placeText(catalog, partner)}`,
                },
              ];
        });
        return { items };
      },
    },
  ],
  aboutGene: [
    {
      label: 'Epistasis',
      find({ catalog, result, values }, gene) {
        const { supported, logQ } = chooseTests(result, catalog, values.fdr);
        const describe = (row: number): PairWords => ({
          kind: kindAt(result, row),
          verdict: `are a ${kindAt(result, row)} pair`,
          about: `${INTERACTION_MEANINGS[kindAt(result, row)]} ${nearbyCaveat(catalog, result.tests, row)}`,
          given: pairAt(result, row).given.map((variant) => variantId(catalog, variant)),
        });
        return { pairs: foundPairs(catalog, { ...result.tests, logQ }, supported, gene, describe) };
      },
    },
  ],
  profile: ({ result: { scope, eGenes }, values: { fdr } }) => ({ scope, eGenes, fdr }),
  leadingGene: ({ tests }) => tests.gene.at(0),
};
