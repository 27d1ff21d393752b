import * as v from 'valibot';
import { columnsFromRows, type Columns } from '../../numerics/matrices/columns';
import { NO_RUNS } from '../../numerics/arrays/runs';
import type { Cohort, MeasuredScale } from '../../study/cohort';
import { chromosomeOf } from '../../study/genome/catalog';
import { EFFECT_FIELDS, type Effect } from './effects';
import type { GenePlan } from './plan';
import type { GeneScan, GivenLead, Scanner } from './scanner';

export const LOD_DROP = 1.5;

/** `start` and `end` bound the lead's interval, and are NaN where it has no position. */
export const DESCRIPTION_FIELDS = ['start', 'end', ...EFFECT_FIELDS] as const;
export type Description = Record<(typeof DESCRIPTION_FIELDS)[number], number>;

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

/** Each lead's effect, and the outermost variants on its chromosome within 1.5 LOD of it. */
export async function describeLeads(
  scanner: Scanner,
  leads: GivenLead[],
): Promise<{ columns: Columns<keyof Description>; effects: Effect[] }> {
  const places = leads.map(({ variant }) => scanner.placeOf(variant));
  const [start, end] = (['start', 'end'] as const).map(
    (edge) => new Float64Array(places.map((place) => place?.[edge] ?? NaN)),
  );
  const order = [...leads.keys()].sort((a, b) => leads[a].variant - leads[b].variant);
  const scans = order.map((lead): GeneScan => {
    const [{ gene, given, lod }, place] = [leads[lead], places[lead]];
    return { gene, given, within: place ? scanner.variantsOn(place.chromosome) : NO_RUNS, leastLod: lod - LOD_DROP };
  });
  await scanner.scan(scans, 'Finding each locus’s interval', (kept) =>
    kept.variant.forEach((variant, row) => {
      const [lead, place] = [order[kept.gene[row]], scanner.placeOf(variant)];
      if (!place || place.chromosome !== places[lead]?.chromosome) return;
      start[lead] = Math.min(start[lead], place.start);
      end[lead] = Math.max(end[lead], place.end);
    }),
  );
  const effects = await scanner.effects(leads);
  return { columns: { start, end, ...columnsFromRows(EFFECT_FIELDS, effects) }, effects };
}

/** The cause may lie anywhere up to the next variant, so each interval is widened to that on each side. */
export function widenIntervals<Table extends Columns<'start' | 'end'>>(
  plan: GenePlan,
  table: Table,
  leads: Float64Array,
): Table {
  const [start, end] = [table.start.slice(), table.end.slice()];
  leads.forEach((lead, row) => {
    const chromosome = chromosomeOf(plan.subject.catalog.variants, lead);
    if (chromosome >= 0) {
      ({ start: start[row], end: end[row] } = plan.widened({ chromosome, start: start[row], end: end[row] }));
    }
  });
  return { ...table, start, end };
}
