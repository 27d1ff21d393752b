import * as v from 'valibot';
import { remembered } from '../../base/remembered';
import { chunks, indices, pick } from '../../numerics/indices';
import { readBlock } from '../../study/block';
import type { Cohort } from '../../study/cohort';
import type { MeasuredScale } from '../../study/expression/scale';
import { firstLocus, type Locus } from '../../study/genome/catalog';
import { modelFor } from '../../study/relatedness/relatedness';
import type { Runner } from '../runner';
import { EFFECT_FIELDS, effectTask } from './effect';
import { GenePlan } from './plan';
import { runProbes, type Lead, type Probe } from './probes';

const LOD_DROP = 1.5;
const LEADS_IN_A_UNIT = 256;

/** `start` and `end` bound the lead's interval, and are NaN where it has no position. */
export const DESCRIPTION_FIELDS = ['start', 'end', ...EFFECT_FIELDS] as const;
export type Description = Record<(typeof DESCRIPTION_FIELDS)[number], number>;

/** A lead, with the others that it was tested beside. */
export type GivenLead = Lead & Pick<Probe, 'gene' | 'given'>;

/** What a result's slopes are in. */
export interface Units {
  transform: Cohort['transform'];
  scale: MeasuredScale;
}

/** @internal */
export const UNITS_SCHEMA = v.nullable(
  v.object({
    transform: v.picklist(['rank-normal', 'none']),
    scale: v.object({ isLog: v.boolean(), offset: v.number() }),
  }),
);

export function unitsOf({ transform, scale }: Cohort): Units {
  return { transform, scale };
}

/** The outermost variants on each lead's chromosome within 1.5 LOD of it, widened to the next on each side. */
async function intervalsOf(plan: GenePlan, leads: GivenLead[], run: Runner): Promise<(Locus | undefined)[]> {
  const { variants } = plan.subject.catalog;
  const intervals = leads.map(({ variant }) => firstLocus(variants, variant));
  const chromosomeOf = (variant: number): number | undefined => firstLocus(variants, variant)?.chromosome;
  const byChromosome = remembered(
    (scope: Int32Array) => new Map<number | undefined, Int32Array>([[undefined, scope.subarray(0, 0)]]),
  );
  const { first, chromosome, start, end } = variants.loci;
  function near({ gene, variant }: GivenLead): Int32Array {
    const [scope, own] = [plan.variantsOf(gene), chromosomeOf(variant)];
    const list =
      byChromosome(scope).get(own) ??
      scope.filter((other) => first[other + 1] > first[other] && chromosome[first[other]] === own);
    byChromosome(scope).set(own, list);
    return list;
  }
  const order = indices(leads.length).sort((a, b) => leads[a].variant - leads[b].variant);
  const probes = pick(leads, order).map((lead): Probe => ({
    gene: lead.gene,
    given: lead.given,
    only: () => near(lead),
    keeps: { lod: lead.lod - LOD_DROP },
  }));
  await runProbes(plan, probes, 'Finding each locus’s interval', run, (probe, kept) => {
    const interval = intervals[order[probe]];
    if (!interval) return;
    for (const variant of kept.variant) {
      interval.start = Math.min(interval.start, start[first[variant]]);
      interval.end = Math.max(interval.end, end[first[variant]]);
    }
  });
  return intervals.map((interval) => interval && plan.index().widened(interval));
}

export async function describeLeads(plan: GenePlan, leads: GivenLead[], run: Runner): Promise<Description[]> {
  const { cohort } = plan.subject;
  const intervals = await intervalsOf(plan, leads, run);
  const modelOf = (lead: number): number => cohort.relatedness?.groups[leads[lead].variant] ?? 0;
  const all = indices(leads.length);
  const groups = [...new Set(all.map(modelOf))].flatMap((model) =>
    chunks(
      all.filter((lead) => modelOf(lead) === model),
      LEADS_IN_A_UNIT,
    ),
  );
  const descriptions: Description[] = [];
  await run(effectTask, {
    stage: 'Measuring effects',
    shared: { byClass: plan.request.byClass },
    count: groups.length,
    async unit(index) {
      const own = pick(leads, groups[index]);
      const variants = own.map(({ variant }) => variant);
      const others = await Promise.all(
        own.map(({ gene, given }) => Promise.all(given.map((variant) => plan.givenGenotypes(gene, variant)))),
      );
      return {
        block: await readBlock(
          cohort,
          variants,
          own.map(({ gene }) => gene),
        ),
        leads: others.map((given, row) => ({ row, others: given })),
        mixed: modelFor(cohort.relatedness, variants),
      };
    },
    take: (effects, index) =>
      groups[index].forEach(
        (lead, i) =>
          (descriptions[lead] = {
            ...effects[i],
            start: intervals[lead]?.start ?? NaN,
            end: intervals[lead]?.end ?? NaN,
          }),
      ),
  });
  return descriptions;
}
