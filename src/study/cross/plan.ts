// Decides how a cross is mapped: its type, its chromosomes and the positions that are kept, or why it cannot be.
import { max, sum } from 'd3';
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted, thousands } from '../../base/words';
import type { Matrix } from '../../formats/contents';
import { LIMITS } from '../../formats/limits';
import { READ_SETTINGS } from '../../formats/settings';
import { LONGEST_MAP } from '../../formats/table/positions';
import { hasPositions } from '../genome/catalog';
import type { Dataset } from '../load/dataset';
import { designOf, isCodedByFounder, type Design } from './designs';
import { lengthOf, linkagesOf, type Linkage } from './grid';
import { breedingOf, type Breeding } from './pedigrees';
import type { CallValues } from './probabilities-task';
import { evidenceIn, likeliestType, misfitOf, valuesFor } from './recognise';
import { CROSS_SETTINGS, type CrossSettings } from './settings';

/** Completes "… since". */
export class Unmappable extends Error {}

export interface Plan {
  type: string;
  design: Design;
  values: CallValues;
  breeding: Breeding[];
  linkages: Linkage[];
}

function checkedLinkages({ catalog, files }: Dataset, { cmPerMb }: CrossSettings): Linkage[] {
  if (files) {
    throw new Unmappable(`the genotypes stay on disk. Set ${mention(READ_SETTINGS, 'keepGenotypes')} to memory`);
  }
  const linkages = linkagesOf(catalog, cmPerMb);
  if (linkages.length === 0) {
    const isInBases = catalog.unit === 'bp' && hasPositions(catalog.variants);
    const mend = isInBases ? `, or give ${mention(CROSS_SETTINGS, 'cmPerMb')}` : '';
    throw new Unmappable(`there is no genetic map. Add the markers’ positions in centimorgans${mend}`);
  }
  const longest = max(linkages, lengthOf) ?? 0;
  if (longest <= LONGEST_MAP) return linkages;
  throw new Unmappable(
    `the genetic map has a chromosome of ${thousands(Math.round(longest))} cM, where the limit is ${thousands(LONGEST_MAP)}. It may be in another unit`,
  );
}

export function planFor(dataset: Dataset, genotypes: Matrix, settings: CrossSettings): Plan {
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
export function keptPositions(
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
