// Gives a joined dataset its genotype probabilities, if it is a cross.
import { max, sum } from 'd3';
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted, thousands } from '../../base/words';
import { inOrder, type Workers } from '../../base/work';
import type { Matrix } from '../../formats/contents';
import { LIMITS } from '../../formats/limits';
import { indices, indicesWhere } from '../../numerics/arrays/indices';
import { addInto } from '../../numerics/matrices/columns';
import { RowPacker, unpackRow, type PackedRows } from '../../numerics/matrices/packed-rows';
import { stackRows } from '../../numerics/matrices/row-operations';
import { sexLinkedVariants } from '../covariates/sexes';
import { hasPositions } from '../genome/catalog';
import type { Dataset } from '../load/dataset';
import { designOf, isCodedByFounder, type Design } from './designs';
import { entriesOf, lengthOf, linkagesOf, positionsOn, variantsAt, type Linkage, type Position } from './grid';
import { Call } from './hidden-markov';
import { MAP_FUNCTIONS } from './map-functions';
import { breedingOf, type Breeding } from './pedigrees';
import { probabilitiesTask, type CallValues, type ChromosomePart, type ChromosomeUnit } from './probabilities-task';
import { evidenceIn, likeliestType, misfitOf, valuesFor } from './recognise';
import { CROSS_SETTINGS, type CrossSettings } from './settings';
import { callsOn, founderAllelesOf, pedigreesOn } from './units';

/** In centimorgans. A chromosome that is longer has its positions in some other unit. */
const LONGEST_CHROMOSOME = 3000;
const TYPE_SETTING = mention(CROSS_SETTINGS, 'crossType');

/** Completes "… since". */
class Unmappable extends Error {}

interface Plan {
  type: string;
  design: Design;
  values: CallValues;
  breeding: Breeding[];
  linkages: Linkage[];
}

function checkedLinkages({ catalog, files }: Dataset, { cmPerMb }: CrossSettings): Linkage[] {
  if (files) throw new Unmappable('the genotypes stay on disk. Set "Keep genotypes" (--keep-genotypes) to memory');
  const linkages = linkagesOf(catalog, cmPerMb);
  if (linkages.length === 0) {
    const isInBases = catalog.unit === 'bp' && hasPositions(catalog.variants);
    const mend = isInBases ? `, or give ${mention(CROSS_SETTINGS, 'cmPerMb')}` : '';
    throw new Unmappable(`there is no genetic map. Add the markers’ positions in centimorgans${mend}`);
  }
  const longest = max(linkages, lengthOf) ?? 0;
  if (longest <= LONGEST_CHROMOSOME) return linkages;
  throw new Unmappable(
    `the genetic map has a chromosome of ${thousands(Math.round(longest))} cM, where the limit is ${thousands(LONGEST_CHROMOSOME)}. It may be in another unit`,
  );
}

function planFor(dataset: Dataset, genotypes: Matrix, settings: CrossSettings): Plan {
  const { cross, dominant, alleles } = genotypes;
  const linkages = checkedLinkages(dataset, settings);
  const evidence = evidenceIn(dataset, linkages, alleles?.some(Boolean) ?? false);
  if (!evidence) throw new Unmappable('the genotypes are not calls of two alleles in diploids or haploids');
  const named = settings.crossType === 'auto' ? cross?.type : settings.crossType;
  const type = named ?? likeliestType(evidence, dominant !== undefined);
  const design = designOf(type);
  if (!design) throw new Unmappable(`there is no model for the type ${quoted(type)}`);
  if (isCodedByFounder(type)) {
    if (cross?.founders) {
      throw new Unmappable(`the type ${quoted(type)} is of two founders, and the files have a table of others`);
    }
    const breeding = breedingOf(dataset, genotypes, design);
    const misfit = misfitOf(
      type,
      evidence,
      max(breeding, ({ generations }) => generations),
    );
    if (misfit) throw new Unmappable(`as ${design.label}, ${misfit}`);
    return { type, design, breeding, linkages, values: valuesFor(type, evidence) };
  }
  const founders = cross?.founders?.[0].samples.length ?? 0;
  if (founders === design.founders) {
    return { type, design, breeding: breedingOf(dataset, genotypes, design), linkages, values: [0, 1, 2] };
  }
  throw new InputError(
    `${genotypes.source}: the type ${quoted(type)} needs the genotypes of ${design.founders} founders, as R/qtl2’s founder_geno, and the files give ${founders || 'none'}.`,
  );
}

/** The markers too, if their probabilities fit in memory. Otherwise they only inform those on the grid. */
function keptPositions(
  { linkages, design, type }: Plan,
  individuals: number,
  width: number,
  step: number,
): 'all' | 'grid' {
  const bytesEach = individuals * width * (isCodedByFounder(type) ? 8 : 2);
  const onGrid = step > 0 ? sum(linkages, (linkage) => lengthOf(linkage) / step + 1) : 0;
  if (bytesEach * (onGrid + sum(linkages, ({ markers }) => markers.length)) <= LIMITS.probabilityBytes) return 'all';
  if (step > 0 && bytesEach * onGrid <= LIMITS.probabilityBytes) return 'grid';
  throw new Unmappable(
    `the probabilities of ${counted(individuals, 'individual')} from ${design.founders} founders would take more than the limit of ${thousands(LIMITS.probabilityBytes / 1e6)} MB. Raise ${mention(CROSS_SETTINGS, 'step')}`,
  );
}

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
  const text = `The probabilities at every marker would take more than ${thousands(LIMITS.probabilityBytes / 1e6)} MB, so only the grid is tested. All the markers inform it.`;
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
    notes: kept === 'all' ? dataset.notes : [...dataset.notes, { source: genotypes.source, text }],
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
