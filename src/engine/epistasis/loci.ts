// Tests each two unlinked loci of every gene for an interaction.
import * as v from 'valibot';
import { joinByGene, takeRows, type Columns } from '../../numerics/matrices/columns';
import { largestFirst } from '../../numerics/arrays/order';
import type { Subject } from '../../study/study';
import { eGenesSchema, finishEGenes, joinLoci, leadColumns, workEGenes } from '../egenes/egenes';
import type { WithLoci } from '../egenes/loci';
import { LOCUS_FIELDS, type LocusModels } from '../egenes/locus-models';
import { GenePlan, type GeneRequest } from '../egenes/plan';
import type { EGenesPart } from '../egenes/stepwise';
import { columnsSchema, type Bounds } from '../reporting/result-schema';
import type { Runner } from '../running/runner';
import { scaleDoubtOf, type ScaleDoubt } from './doubt';
import { PAIR_TEST_FIELDS, testPairs, unlinkedPairs, type AskedPair } from './pairs';

/** Which of a gene's models a test is in depends on the FDR, so each has its tests. `size` names it, and is 0 for the user's own pair. */
const TEST_FIELDS = [...PAIR_TEST_FIELDS, 'size'] as const;

/** For the user's own pair of variants there are no eGenes. */
export interface InteractionsPart {
  tests: Columns<(typeof TEST_FIELDS)[number]>;
  eGenes?: EGenesPart;
  doubt: ScaleDoubt;
}

/** Its tests have the strongest first. */
export type Interactions = WithLoci & Omit<InteractionsPart, 'eGenes'>;

async function pairsOfModels(plan: GenePlan, loci: LocusModels): Promise<(AskedPair & { size: number })[]> {
  const models = new Map<string, { gene: number; size: number; leads: number[] }>();
  loci.gene.forEach((gene, row) => {
    const model = models.get(`${gene} ${loci.size[row]}`) ?? { gene, size: loci.size[row], leads: [] };
    model.leads.push(loci.variant[row]);
    models.set(`${gene} ${model.size}`, model);
  });
  const pairs: (AskedPair & { size: number })[] = [];
  for (const { gene, size, leads } of models.values()) {
    for (const pair of await unlinkedPairs(plan, gene, leads)) pairs.push({ ...pair, size });
  }
  return pairs;
}

export async function testLociInPairs(
  subject: Subject,
  request: GeneRequest,
  run: Runner,
): Promise<Required<InteractionsPart>> {
  // A pair may have a locus in each family, so both must come from one model, with the same covariates.
  const { adjustment } = subject.cohort;
  const cohort = adjustment.withoutPcs
    ? { ...subject.cohort, adjustment: { ...adjustment, withoutPcs: undefined } }
    : subject.cohort;
  const eGenes = await workEGenes(new GenePlan({ ...subject, cohort }, request), run, 'loci');
  const plan = new GenePlan(subject, request);
  const tests = await testPairs(plan, await pairsOfModels(plan, eGenes.loci), run, ['size']);
  return { doubt: scaleDoubtOf(subject.cohort), eGenes, tests };
}

export function finishInteractions(parts: InteractionsPart[]): Interactions {
  const tests = joinByGene(
    TEST_FIELDS,
    parts.map((part) => part.tests),
  );
  const ofGenes = parts.flatMap(({ eGenes }) => eGenes ?? []);
  return {
    tests: takeRows(tests, largestFirst(tests.logP)),
    doubt: parts[0].doubt,
    loci: joinLoci(ofGenes),
    eGenes: ofGenes.length > 0 ? finishEGenes(ofGenes) : null,
  };
}

/** @internal */
export function interactionsEntries(bounds: Bounds): {
  [Key in keyof Interactions]: v.GenericSchema<unknown, Interactions[Key]>;
} {
  const { variants, genes } = bounds;
  return {
    tests: columnsSchema(TEST_FIELDS, { gene: genes, a: variants, b: variants }),
    doubt: v.object({ isSkewed: v.boolean(), bentBelow: v.optional(v.number()) }),
    loci: columnsSchema(LOCUS_FIELDS, { gene: genes, variant: variants }),
    eGenes: eGenesSchema(bounds),
  };
}

/** Its columns that hold variants' numbers. */
export function interactionVariants({ tests, loci, eGenes }: Interactions): Float64Array[] {
  return [tests.a, tests.b, loci.variant, ...leadColumns(eGenes)];
}
