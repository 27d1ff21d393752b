import { unsignedAt } from '../byte-reader';
import type { BinaryFormat } from '../format';
import { LIMITS } from '../limits';
import { variantsAt } from '../variant-builder';
import { listsBeside, openFileset, type Fileset } from './fileset';
import { PgenRecords } from './pgen-record';

const LISTS = { variants: ['.pvar', '.pvar.gz'], samples: ['.psam'] };
const VARIANTS_IN_A_BLOCK = 65_536;
/** By storage mode, where all records are alike: their type, and the bytes of dosages that each sample has. */
const FIXED_WIDTH: Partial<Record<number, { type: number; bytes: number }>> = {
  2: { type: 0, bytes: 0 },
  3: { type: 0x40, bytes: 2 },
  4: { type: 0xc0, bytes: 4 },
};
const [VARIABLE_WIDTH, WITH_EXTENSIONS] = [0x10, 0x11];
const FLAGS_ARE_STORED = 3;

/** Each record's type and length. The reader is left at the first record. */
async function readHeader({
  sites,
  variants,
  reader,
  mismatch,
}: Fileset): Promise<{ types: Uint8Array; lengths: Uint32Array }> {
  const start = await reader.take(12);
  const [count, samples, control] = [unsignedAt(start, 3, 4), unsignedAt(start, 7, 4), start[11]];
  if (count !== sites.length || samples !== variants.row.length || control & 8) throw mismatch();
  const [types, lengths] = [new Uint8Array(count), new Uint32Array(count)];
  const flagBytes = (size: number): number => (control >> 6 === FLAGS_ARE_STORED ? Math.ceil(size / 8) : 0);
  const fixed = FIXED_WIDTH[start[2]];
  if (fixed) {
    await reader.take(flagBytes(count));
    return { types: types.fill(fixed.type), lengths: lengths.fill(Math.ceil(samples / 4) + fixed.bytes * samples) };
  }
  const firstRecord = unsignedAt(await reader.take(8 * Math.ceil(count / VARIANTS_IN_A_BLOCK)), 0, 6);
  const [hasWideTypes, lengthBytes, alleleBytes] = [control & 4, (control & 3) + 1, (control >> 4) & 3];
  for (let first = 0; first < count; first += VARIANTS_IN_A_BLOCK) {
    const size = Math.min(VARIANTS_IN_A_BLOCK, count - first);
    const [ofTypes, ofLengths] = [
      await reader.take(hasWideTypes ? size : Math.ceil(size / 2)),
      await reader.take(size * lengthBytes),
    ];
    for (let i = 0; i < size; i++) {
      types[first + i] = hasWideTypes ? ofTypes[i] : (ofTypes[i >> 1] >> (4 * (i & 1))) & 15;
      lengths[first + i] = unsignedAt(ofLengths, i * lengthBytes, lengthBytes);
    }
    await reader.take(size * alleleBytes + flagBytes(size));
  }
  const gap = firstRecord - reader.position;
  if (gap < 0 || gap > LIMITS.lineBytes || lengths.some((length) => length > LIMITS.lineBytes)) throw mismatch();
  await reader.take(gap);
  return { types, lengths };
}

export const plinkPgen: BinaryFormat = {
  name: 'PLINK 2 .pgen',
  magics: [...Object.keys(FIXED_WIDTH).map(Number), VARIABLE_WIDTH, WITH_EXTENSIONS].map((mode) =>
    String.fromCharCode(0x6c, 0x1b, mode),
  ),
  roles: () => ['genotypes'],
  needs: (file) => listsBeside(file, LISTS),
  preview: () => [],
  async read(file, context) {
    const fileset = await openFileset(file, LISTS, context);
    const { sites, variants, reader, mismatch } = fileset;
    const { types, lengths } = await readHeader(fileset);
    const records = new PgenRecords(variants.row.length);
    try {
      for (const [i, listed] of sites.entries()) {
        records.readCalls(await reader.take(lengths[i]), types[i]);
        const alternatives = listed?.counted.split(',') ?? [];
        for (const { site, index } of listed ? variantsAt(listed, alternatives) : []) {
          if (!variants.wants(site)) continue;
          const isPlain = records.isPlain && index === 0;
          if (!isPlain) records.readCopies(index + 1, alternatives.length, variants.row);
          variants.add(site, isPlain ? records.calls : undefined);
        }
      }
    } catch (error) {
      throw error instanceof RangeError ? mismatch() : error;
    }
    if (file.start[2] !== WITH_EXTENSIONS && !(await reader.isAtEnd())) throw mismatch();
    return { genotypes: [variants.finish(context.notes)] };
  },
};
