// What a .bed and a .pgen have in common: two lists beside them, and a record for each variant.
import { counted } from '../../base/words';
import { ByteReader } from '../byte-reader';
import { companionOf } from '../companion';
import type { Opened, ReadContext } from '../format';
import { bytesText, LIMITS } from '../limits';
import { fileError } from '../source';
import { openText } from '../text/lines';
import { VariantBuilder, type Site } from '../variant-builder';
import { readPeople, readSites } from './lists';

/** The extensions that each list may have, the usual one first. */
export type Lists = Record<'variants' | 'samples', string[]>;

function namesBeside({ source }: Opened, extensions: string[]): string[] {
  return extensions.map((extension) => source.name.replace(/(\.(bed|pgen)(\.gz)?)?$/i, extension));
}

export function listsBeside(file: Opened, { variants, samples }: Lists): string[] {
  return namesBeside(file, [...variants, ...samples]);
}

export interface Fileset {
  sites: (Site | undefined)[];
  variants: VariantBuilder;
  reader: ByteReader;
  mismatch: () => Error;
}

export async function openFileset(
  file: Opened,
  lists: Lists,
  { settings, companions, notes }: ReadContext,
): Promise<Fileset> {
  const { source, text } = file;
  const both = `${lists.variants[0]} and ${lists.samples[0]}`;
  const [ofVariants, ofSamples] = [lists.variants, lists.samples].map((extensions) =>
    companionOf(source, companions, namesBeside(file, extensions), `Add it together with its ${both}, unpacked.`),
  );
  if (source.size > LIMITS.matrixBytes && !settings.holds && !settings.sieve) {
    throw fileError(
      source.name,
      `is ${bytesText(source.size)}, and the limit is ${bytesText(LIMITS.matrixBytes)}. Read a region or only the common variants, or split the file.`,
    );
  }
  const [people, sites] = [await readPeople(ofSamples), await readSites(openText(ofVariants), notes)];
  const mismatch = (): Error =>
    fileError(
      source.name,
      `does not fit ${counted(sites.length, 'variant')} and ${counted(people.samples.length, 'sample')}. It is cut short or damaged, or its ${both} are from other data.`,
    );
  return {
    sites,
    variants: new VariantBuilder(source.name, people, settings, () => text.share),
    reader: new ByteReader(text.bytes(), mismatch),
    mismatch,
  };
}
