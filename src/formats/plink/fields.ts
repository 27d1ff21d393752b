import type { Matrix } from '../contents';
import { quoted } from '../../base/words';
import { lineError } from '../source';
import { wholeNumber } from '../table/numbers';
import type { Site } from '../variant-builder';

/** From pairs of FID and IID. A sample goes by its IID, unless one recurs in another family. */
export function plinkSamples(people: string[][]): Pick<Matrix, 'samples' | 'otherSampleNames'> {
  const own = people.map(([, individual]) => individual);
  const full = people.map((names) => names.join('_'));
  return new Set(own).size < own.length && new Set(full).size === full.length
    ? { samples: full }
    : { samples: own, otherSampleNames: [full] };
}

export function plinkSite(
  source: string,
  line: number,
  {
    id,
    chromosome,
    centimorgans,
    position,
    counted,
    other,
  }: Record<'id' | 'chromosome' | 'centimorgans' | 'position' | 'counted' | 'other', string>,
): Site {
  const start = wholeNumber(position);
  if (Number.isNaN(start)) throw lineError(source, line, `${quoted(position)} is not a position.`);
  // PLINK writes chromosome 0 for a variant that has no place.
  const isPlaced = chromosome !== '0';
  return {
    id,
    chromosome: isPlaced ? chromosome : '',
    start,
    end: start,
    counted,
    other,
    centimorgans: isPlaced ? Number(centimorgans || NaN) : NaN,
  };
}

/** Without a genetic map, PLINK puts every variant at 0 cM. */
export function showsMap({ centimorgans }: Site): boolean {
  return Boolean(centimorgans);
}
