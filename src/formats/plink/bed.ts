import type { BinaryFormat } from '../format';
import { listsBeside, openFileset } from './fileset';

const MAGIC = '\x6c\x1b\x01';
const LISTS = { variants: ['.bim'], samples: ['.fam'] };
/** From a byte of PLINK's codes (two of A1, missing, one, none) to a byte of copies of A1, with 3 for missing. */
const RECODED = Uint8Array.from({ length: 256 }, (_, byte) =>
  [0, 2, 4, 6].reduce((calls, shift) => calls | ([2, 3, 1, 0][(byte >> shift) & 3] << shift), 0),
);

export const plinkBed: BinaryFormat = {
  name: 'PLINK .bed',
  magics: [MAGIC],
  roles: () => ['genotypes'],
  needs: (file) => listsBeside(file, LISTS),
  preview: () => [],
  async read(file, context) {
    const { sites, variants, reader, mismatch } = await openFileset(file, LISTS, context);
    const calls = new Uint8Array(Math.ceil(variants.row.length / 4));
    await reader.take(MAGIC.length);
    for (const site of sites) {
      const bytes = await reader.take(calls.length);
      if (!site || !variants.wants(site)) continue;
      for (let i = 0; i < calls.length; i++) calls[i] = RECODED[bytes[i]];
      variants.add(site, calls);
    }
    if (!(await reader.isAtEnd())) throw mismatch();
    return { genotypes: [variants.finish(context.notes)] };
  },
};
