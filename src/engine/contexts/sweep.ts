import { remembered } from '../../base/remembered';
import { uniteRuns } from '../../numerics/arrays/runs';
import { joinColumns } from '../../numerics/matrices/columns';
import { sampleCount, type Cohort } from '../../study/cohort';
import type { ContextCohort } from '../../study/contexts/context';
import type { Subject } from '../../study/study';
import { leadAlleles } from '../association/lead-alleles';
import { neighbours, UNIT_SIZE, unitReader, unitsOf } from '../association/units';
import { gather, type Runner } from '../running/runner';
import { modelsOfPanels, type Design } from './panels';
import { sliceContext, type ContextGenes, type ContextModel, type Deriving } from './phenotypes';
import { SET_TEST_FIELDS, setsTask, type Regions, type SetTests } from './sweep-task';

/** By gene: the lead variant of its mean, for those that have one. */
export type Leads = Map<number, number>;

export function contextsOf({ contexts = [] }: Cohort): ContextCohort[] {
  return contexts;
}

export function derivingFor(cohort: Cohort, contexts: ContextModel[]): Deriving {
  return { contexts, individuals: sampleCount(cohort), transform: cohort.transform };
}

/** A unit holds all the contexts of its genes. */
export function genesInAUnit(contexts: number, individuals: number): number {
  return Math.min(UNIT_SIZE.genes, Math.ceil(UNIT_SIZE.values / contexts / individuals));
}

export async function readContextGenes(cohort: Cohort, genes: ArrayLike<number>, leadOf: Leads): Promise<ContextGenes> {
  const withLead = Array.from(genes).filter((gene) => leadOf.has(gene));
  const alleles = await leadAlleles(
    cohort,
    withLead.map((gene) => leadOf.get(gene) ?? -1),
    withLead,
  );
  return {
    expression: contextsOf(cohort).map((context) => sliceContext(context, genes)),
    leads: Array.from(genes, (gene) => alleles[withLead.indexOf(gene)]?.dosages),
  };
}

export interface SetsRequest {
  stage: string;
  contexts: ContextModel[];
  design: Design;
  /** With neighbours together. */
  genes: Int32Array;
  regionsOf(gene: number): Regions;
  leads: Leads;
  seed: number;
}

/** Each gene's strongest test in each set and region. A scope that takes several units gives a row for each. */
export async function sweepSets({ catalog, cohort }: Subject, request: SetsRequest, run: Runner): Promise<SetTests> {
  const { stage, contexts, design, genes, leads, seed } = request;
  const regions = new Map(Array.from(genes, (gene) => [gene, request.regionsOf(gene)]));
  const regionsOf = (gene: number): Regions => regions.get(gene) as Regions;
  const scopeOf = remembered(({ near, far }: Regions) => uniteRuns(far, near));
  const most = genesInAUnit(contexts.length, sampleCount(cohort));
  const units = unitsOf(neighbours(cohort, genes, (gene) => scopeOf(regionsOf(gene)), most));
  const [read, modelsOf] = [unitReader(cohort), await modelsOfPanels(cohort, design.panels, run)];
  const parts = await gather(run, setsTask, {
    stage,
    shared: { ...derivingFor(cohort, contexts), ...design, seed },
    count: units.length,
    async unit(index) {
      const { items, variants } = units[index];
      const unit = await read(variants);
      return {
        ...unit,
        ...(await readContextGenes(cohort, items, leads)),
        genes: Int32Array.from(items),
        ids: items.map((gene) => catalog.genes.ids[gene]),
        regions: items.map(regionsOf),
        panelModels: modelsOf(unit),
      };
    },
  });
  return joinColumns(SET_TEST_FIELDS, parts);
}
