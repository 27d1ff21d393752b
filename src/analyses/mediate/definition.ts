import * as v from 'valibot';
import { counted } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { mediationSchema } from '../../engine/mediation/mediate';
import { leastEqtlLod } from '../../engine/mediation/models';
import {
  calledAt,
  MEDIATION_CITATIONS,
  mediationMethod,
  mediationTable,
  mediationText,
  targetName,
  type Mediated,
} from '../../engine/mediation/report';
import { placeText } from '../../engine/reporting/columns';
import { columnsSchema } from '../../engine/reporting/result-schema';
import { variantId, type Catalog } from '../../study/genome/catalog';
import { LOCUS_FIELDS, MEDIATE_SETTINGS, workMediate } from './work';

export function locusText(catalog: Catalog, result: Mediated): string {
  const [[lod], [samples]] = [result.mediation.loci.lod, result.mediation.loci.samples];
  const weak =
    lod >= leastEqtlLod(catalog) ? '' : ' That is too weak to be sure of a locus, so there may be nothing to explain.';
  return `${targetName(catalog, result, 0)} has a LOD of ${(lod || 0).toFixed(1)} at ${placeText(catalog, result.loci.variant[0])}, in ${counted(samples, 'individual')}.${weak}`;
}

export const mediate: Analysis<typeof MEDIATE_SETTINGS, Record<never, never>, Mediated, Mediated> = {
  name: 'mediate',
  label: 'Mediation',
  title: 'Mediation',
  question: 'Which gene carries the effect of one trans locus?',
  manual: 'mediation',
  description: 'try every gene as the mediator between one locus and its target',
  place: 3.9,
  takesTraits: true,
  settings: MEDIATE_SETTINGS,
  cutoffs: {},
  takesPositions: () => true,
  tasks: [],
  scopeOf: () => 'all',
  secondsOfTests: () => 0,
  work: workMediate,
  finish: (_, [whole]) => whole,
  isOutdated: () => false,
  resultSchema: (bounds) =>
    v.object({
      names: v.pipe(v.array(v.string()), v.length(1)),
      loci: columnsSchema(LOCUS_FIELDS, { variant: bounds.variants, target: 1 }),
      mediation: mediationSchema(bounds),
    }),
  variantColumns: ({ loci }) => [loci.variant],
  tableNames: ['mediation'],
  tables: ({ catalog, result }) => [mediationTable(catalog, result, [0])],
  counts: ({ result: { mediation } }) => ({
    genesTested: mediation.genes.gene.length,
    candidates: mediation.genes.rank.filter((rank) => rank > 0).length,
    calledCausal: calledAt(mediation, 0).length,
  }),
  summary: ({ catalog, result }) => `${locusText(catalog, result)} ${mediationText(catalog, result, 0)}`,
  chance: (_, { mediation }) =>
    `a LOD of ${(mediation.loci.lod[0] || 0).toFixed(1)}, and ${counted(calledAt(mediation, 0).length, 'gene')} called causal`,
  methodsText: ({ catalog, result, values }) =>
    `The effect of ${variantId(catalog, result.loci.variant[0])} on ${targetName(catalog, result, 0)} was examined ${values.model === 'anova' ? 'by genotype class' : 'with an additive model'}. ${mediationMethod(catalog)}`,
  citations: MEDIATION_CITATIONS,
};
