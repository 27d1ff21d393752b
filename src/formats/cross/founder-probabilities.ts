// Founder probabilities that another tool made: a row for each individual, or for each individual and position.
import { InputError } from '../../base/input-error';
import { quoted, someOf } from '../../base/words';
import { RowPacker } from '../../numerics/matrices/packed-rows';
import { addPosition, emptyPositions, type Matrix, type Note } from '../contents';
import { baseName } from '../files/companion';
import { fileError, lineError } from '../files/source';
import { LIMITS } from '../limits';
import { numberCells } from '../table/cells';
import { HEADINGS, SAMPLE_HEADING } from '../table/headings';
import { nameFrom, type TableLayout } from '../table/layout';
import { looksNumeric } from '../table/numbers';
import { placeReader, unitIn, type Unit } from '../table/places';

const POSITION_HEADING = /^(marker|snp|variant|locus|pseudomarker)([ _.]?(id|name))?$/i;
/** As R names the columns of an array of individuals × founders × positions. */
const WIDE_HEADING = /^([^.]+)\.(.+)$/;
/** How far an individual's probabilities may sum from 1, as when they were saved with two decimals. */
const ROUNDING = 0.05;

/** A column of probabilities. A pair of founders is a diplotype, whose probability each gets half of. */
interface State {
  column: number;
  founders: string[];
  position?: string;
}

interface Columns extends Record<'sample' | 'position' | 'chromosome' | 'start', number> {
  states: State[];
}

function columnsOf({ header: { cells: names }, head }: TableLayout): Columns {
  const [position, chromosome, start] = [POSITION_HEADING, HEADINGS.chromosome, HEADINGS.start].map((heading) =>
    names.findIndex((name) => heading.test(name.trim())),
  );
  const others = [...names.keys()].filter((column) => ![position, chromosome, start].includes(column));
  const sample = others.find((column) => SAMPLE_HEADING.test(names[column].trim())) ?? others[0];
  // A column with no heading holds R's numbers for the rows.
  const numeric = others.filter(
    (column) => column !== sample && names[column].trim() && head.some(({ cells }) => looksNumeric(cells[column])),
  );
  const prefixes = new Set(numeric.map((column) => WIDE_HEADING.exec(names[column])?.[1]));
  const isWide = position < 0 && prefixes.size > 1 && !prefixes.has(undefined);
  const labels = numeric.map((column) =>
    isWide ? (WIDE_HEADING.exec(names[column])?.slice(1) ?? []) : [names[column].trim()],
  );
  const areDiplotypes = labels.some(([label]) => label === 'AA') && labels.every(([label]) => /^[A-Z]{2}$/.test(label));
  const states = labels.map(([label, own], i) => ({
    column: numeric[i],
    // A male's X is written with a Y.
    founders: areDiplotypes ? label.replace(/^(.)Y$/, '$1').split('') : [label],
    position: own,
  }));
  return { sample, position, chromosome, start, states };
}

/** Whether its columns are founders' letters, perhaps each with a position, over values from 0 to 1. */
export function looksLikeProbabilities(layout: TableLayout): boolean {
  const { states } = columnsOf(layout);
  const founders = new Set(states.flatMap((state) => state.founders));
  const isNamed = /prob/i.test(baseName(layout.grid.name));
  if (founders.size < 2 || !(isNamed || [...founders].every((name) => /^[A-Z]$/.test(name)))) return false;
  const ofFirst = states.filter(({ position }) => position === states[0].position);
  const rows = layout.head.map(({ cells }) => ofFirst.map(({ column }) => Number(cells[column])));
  const totals = rows.map((values) => values.reduce((total, value) => total + value, 0));
  const lacksFirst = isNamed && founders.has('B') && !founders.has('A');
  return (
    rows.flat().every((value) => value >= 0) &&
    totals.every((total) => total < 1 + ROUNDING && (lacksFirst || total > 1 - ROUNDING))
  );
}

/** `given` is the unit of positions whose heading names none. */
export async function readFounderProbabilities(layout: TableLayout, notes: Note[], given?: Unit): Promise<Matrix> {
  const [{ grid, header, head }, columns] = [layout, columnsOf(layout)];
  const [source, { states }] = [grid.name, columns];
  const written = [...new Set(states.flatMap((state) => state.founders))];
  if (written.length < 2) {
    throw fileError(
      source,
      `founder probabilities need a column of individuals, and one for each founder. It starts with ${someOf(header.cells, 4)}.`,
    );
  }
  // Regressions leave out one founder, usually the first.
  const lacksFirst = !written.includes('A') && written.includes('B') && written.every((name) => /^[B-Z]$/.test(name));
  const names = lacksFirst ? ['A', ...written] : written;
  const numbers = numberCells(
    grid,
    head.flatMap(({ cells }) => cells.slice(0, 500)),
  );
  const unit = unitIn(header.cells[columns.start] ?? '') ?? given;
  const positions =
    columns.position >= 0 && columns.chromosome >= 0 && columns.start >= 0
      ? emptyPositions(source, unit === 'cM' ? unit : 'bp')
      : undefined;
  const placeIn = positions && placeReader(layout, columns.start, unit);
  const onlyPosition = baseName(source).replace(/(\.\w+)+$/, '');
  const samples = new Map<string, number>();
  /** By position: a row of founders for each individual. */
  const byPosition = new Map<string, number[]>();

  await layout.each(({ cells, line }) => {
    const name = nameFrom(cells[columns.sample], source, line);
    const sample = samples.get(name) ?? samples.size;
    samples.set(name, sample);
    const own = new Map<string, number[]>();
    for (const { column, founders, position } of states) {
      const id = position ?? (columns.position >= 0 ? nameFrom(cells[columns.position], source, line) : onlyPosition);
      const shares = own.get(id) ?? names.map(() => 0);
      own.set(id, shares);
      const value = numbers.read(cells[column], line, header.cells[column]);
      for (const founder of founders) shares[names.indexOf(founder)] += value / founders.length;
    }
    for (const [id, shares] of own) {
      const total = shares.reduce((sum, share) => sum + share, 0);
      if (lacksFirst) shares[0] = Math.max(0, 1 - total);
      if (shares.some((share) => !(share >= 0)) || total > 1 + ROUNDING || (!lacksFirst && total < 1 - ROUNDING)) {
        throw lineError(
          source,
          line,
          `at ${quoted(id)}, the founders’ probabilities must all be given, lie between 0 and 1, and sum to 1.`,
        );
      }
      if (!byPosition.has(id) && positions && placeIn) {
        const place = placeIn(cells[columns.start], line);
        addPosition(positions, id, cells[columns.chromosome].trim(), place, place);
      }
      const all = byPosition.get(id) ?? [];
      byPosition.set(id, all);
      if (all[sample * names.length] !== undefined) {
        throw lineError(source, line, `${quoted(name)} is given twice at ${quoted(id)}.`);
      }
      shares.forEach((share, founder) => (all[sample * names.length + founder] = 2 * share));
    }
    if (8 * samples.size * byPosition.size * names.length > LIMITS.probabilityBytes) {
      throw fileError(
        source,
        `has more than the limit of ${LIMITS.probabilityBytes / 8e6} million probabilities. Keep those on a grid, as R/qtl2’s probs_to_grid does.`,
      );
    }
  });

  const [dosages, calls, row] = [
    new RowPacker(samples.size),
    new RowPacker(samples.size),
    new Float64Array(samples.size),
  ];
  for (const [id, all] of byPosition) {
    const lacking = [...samples].find(([, sample]) => all[sample * names.length] === undefined);
    if (lacking) {
      throw new InputError(
        `${source}: ${quoted(lacking[0])} has no probabilities at ${quoted(id)}. Give every individual a row for every position.`,
      );
    }
    names.forEach((_, founder) => dosages.add(row.map((__, sample) => all[sample * names.length + founder])));
    // Summaries of the genotypes take the copies that come from the first half of the founders.
    const half = (sample: number): number[] =>
      all.slice(sample * names.length, sample * names.length + (names.length >> 1));
    calls.add(row.map((_, sample) => Math.round(half(sample).reduce((sum, copies) => sum + copies, 0))));
  }
  if (lacksFirst) {
    notes.push({ source, text: 'It has no column for the founder A, whose probability is taken as the rest.' });
  }
  if (positions?.unit === 'cM') positions.centimorgans = positions.starts;
  return {
    source,
    ids: [...byPosition.keys()],
    samples: [...samples.keys()],
    values: calls.finish(),
    positions,
    founderDosages: { names, values: dosages.finish() },
  };
}
