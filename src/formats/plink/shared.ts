import type { Matrix } from '../contents';
import { quoted } from '../../base/words';
import { lineError } from '../source';
import { wholeNumber } from '../table/numbers';
import type { Site } from '../variant-builder';

/** From pairs of FID and IID. A sample goes by its IID, unless families share them. */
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
  { position, ...site }: Record<'id' | 'chromosome' | 'position' | 'counted' | 'other', string>,
): Site {
  const start = wholeNumber(position);
  if (Number.isNaN(start)) throw lineError(source, line, `${quoted(position)} is not a position.`);
  // PLINK writes chromosome 0 for a variant that has no place.
  return { ...site, chromosome: site.chromosome === '0' ? '' : site.chromosome, start, end: start };
}
