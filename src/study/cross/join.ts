// Gives a joined dataset its genotype probabilities, if it is a cross.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { thousands } from '../../base/words';
import { inOrder, type Workers } from '../../base/work';
import type { Matrix } from '../../formats/contents';
import { LIMITS } from '../../formats/limits';
import { indices, indicesWhere } from '../../numerics/arrays/indices';
import { addInto } from '../../numerics/matrices/columns';
import { RowPacker, unpackRow, type PackedRows } from '../../numerics/matrices/packed-rows';
import { stackRows } from '../../numerics/matrices/row-operations';
import { sexLinkedVariants } from '../covariates/sexes';
import type { Dataset } from '../load/dataset';
import { isCodedByFounder } from './designs';
import { entriesOf, positionsOn, variantsAt, type Position } from './grid';
import { Call } from './hidden-markov';
import { MAP_FUNCTIONS } from './map-functions';
import { keptPositions, planFor, Unmappable, type Plan } from './plan';
import { probabilitiesTask, type ChromosomePart, type ChromosomeUnit } from './probabilities-task';
import { CROSS_SETTINGS, type CrossSettings } from './settings';
import { callsOn, founderAllelesOf, pedigreesOn } from './units';

const TYPE_SETTING = mention(CROSS_SETTINGS, 'crossType');

/** Whether each position is tested. Where only the grid is, a marker stands for a point of it that it displaced. */
function testedAmong(positions: Position[], kept: 'all' | 'grid', step: number): Int32Array {
  const pointOf = (at: number): number =>
    Math.floor((positions[at].centimorgans - positions[0].centimorgans) / step + 0.02 / step);
  return indicesWhere(positions.length, (at) => kept === 'all' || at === 0 || pointOf(at) > pointOf(at - 1));
}

/** The calls of each entry's marker, with the model's in their gaps. */
function filledCalls(calls: PackedRows, variants: number[], { linkages }: Plan, parts: ChromosomePart[]): PackedRows {
  const imputedAt = new Map(
    linkages.flatMap(({ markers }, i) => Array.from(markers, (marker, row) => [marker, { i, row }] as const)),
  );
  const [packer, row, imputed] = [
    new RowPacker(calls.columns),
    new Float64Array(calls.columns),
    new Float64Array(calls.columns),
  ];
  for (const variant of variants) {
    const at = imputedAt.get(variant);
    unpackRow(calls, variant, row);
    if (at) unpackRow(parts[at.i].imputed, at.row, imputed);
    for (let i = 0; at && i < row.length; i++) if (Number.isNaN(row[i])) row[i] = imputed[i];
    packer.add(row);
  }
  return packer.finish();
}

async function mapped(
  dataset: Dataset,
  genotypes: Matrix,
  settings: CrossSettings,
  workers: Workers,
): Promise<Dataset> {
  const plan = planFor(dataset, genotypes, settings);
  const [{ type, design, values, breeding, linkages }, { catalog }, { step, errorRate }] = [plan, dataset, settings];
  const founders = isCodedByFounder(type) ? undefined : genotypes.cross?.founders;
  const width = founders ? design.founders : type === 'f2' || type === 'ail' ? 2 : 1;
  const kept = keptPositions(plan, breeding.length, width, step);
  const positions = linkages.map((linkage) => positionsOn(linkage, catalog, step));
  const tested = positions.map((own) => testedAmong(own, kept, step));
  const [onX, allelesOn] = [sexLinkedVariants(catalog), founderAllelesOf(genotypes, founders)];
  const [calls, crossovers, errors] = [0, 1, 2].map(() => new Float64Array(breeding.length));

  async function* units(): AsyncGenerator<ChromosomeUnit> {
    for (const [i, linkage] of linkages.entries()) {
      const [own, isX, ofAll] = [positions[i], onX[linkage.markers[0]] === 1, callsOn(linkage, genotypes, values)];
      for (let at = 0; at < ofAll.length; at++) {
        if (ofAll[at] !== Call.missing) calls[Math.floor(at / linkage.markers.length)]++;
      }
      yield {
        isX,
        calls: ofAll,
        pedigrees: pedigreesOn(breeding, type, ofAll, isX),
        founderAlleles: allelesOn(linkage),
        markerAt: Int32Array.from(own, ({ marker, between }) => (between ? -1 : marker)),
        recombination: Float64Array.from(own.slice(1), ({ centimorgans }, before) =>
          MAP_FUNCTIONS[settings.mapFunction]((centimorgans - own[before].centimorgans) / 100),
        ),
        kept: tested[i],
      };
    }
  }
  const [task, parts] = [workers.open(probabilitiesTask, { type, errorRate, values, width }), [] as ChromosomePart[]];
  for await (const part of inOrder(units(), workers, (unit) => task.work(unit))) {
    parts.push(part);
    addInto(crossovers, part.crossovers);
    addInto(errors, part.errors);
  }
  task.close();

  const entries = entriesOf(linkages, positions, catalog.variants.ids.length);
  const numbers = new Int32Array(entries.length).fill(-1);
  let [first, next] = [0, 0];
  tested.forEach((own, i) => {
    for (const position of own) numbers[first + position] = next++;
    first += positions[i].length;
  });
  const filled = filledCalls(
    genotypes.values,
    entries.map(({ variant }) => variant),
    plan,
    parts,
  );
  const notes = [
    settings.crossType === 'auto' &&
      !genotypes.cross?.type &&
      `The file names no type of cross. Its calls and its map best fit ${design.label}. If it is another, set ${TYPE_SETTING}.`,
    kept === 'grid' &&
      `The probabilities at every marker would take more than ${thousands(LIMITS.probabilityBytes / 1e6)} MB, so only the grid is tested. All the markers inform it.`,
  ].flatMap((text) => (text ? { source: genotypes.source, text } : []));
  return {
    ...dataset,
    catalog: {
      ...catalog,
      variants: variantsAt(entries, catalog.variants),
      cross: { type, ...(founders && { founders: founders[0].samples }) },
    },
    genotypes: { ...dataset.genotypes, values: filled, rows: indices(entries.length) },
    cross: {
      values: stackRows(parts.map(({ probabilities }) => probabilities)),
      width,
      ofFounders: founders !== undefined,
      positions: numbers,
      isMarker: Uint8Array.from(entries, ({ between }) => Number(!between)),
      checks: { calls: new Int32Array(calls), crossovers: new Int32Array(crossovers), errors: new Int32Array(errors) },
    },
    notes: [...dataset.notes, ...notes],
  };
}

/** `genotypes` are the dataset's own, as they were read. A cross that was only declared keeps to its markers if it must. */
export async function withProbabilities(
  dataset: Dataset,
  genotypes: Matrix,
  settings: CrossSettings,
  workers: Workers,
): Promise<Dataset> {
  const { founderDosages, cross, source, ids } = genotypes;
  if (founderDosages) {
    const { names, values } = founderDosages;
    return {
      ...dataset,
      catalog: { ...dataset.catalog, cross: { founders: names } },
      cross: {
        values,
        width: names.length,
        ofFounders: true,
        positions: indices(ids.length),
        isMarker: new Uint8Array(ids.length),
      },
    };
  }
  if (settings.crossType === 'none' || (settings.crossType === 'auto' && !cross)) return dataset;
  try {
    return await mapped(dataset, genotypes, settings, workers);
  } catch (error) {
    if (!(error instanceof Unmappable)) throw error;
    if (settings.crossType === 'auto' && !cross?.founders) {
      const text = `Only the markers are tested, and no position between them, since ${error.message}.`;
      return { ...dataset, notes: [...dataset.notes, { source, text }] };
    }
    throw new InputError(
      `The genotype probabilities cannot be computed, since ${error.message}. To test the markers alone, set ${TYPE_SETTING} to none.`,
    );
  }
}
