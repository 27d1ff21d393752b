// A sorted table in bgzip, with the index that `tabix` would make for it: TBI, or CSI where a position is too large for that.
// Each row is at one position, so it falls in one window of 16 kb, and the index need only say where each window starts.
import { joinBytes } from '../files/source';
import { BLOCK_BYTES, bgzipBinary, bgzipEnd, bgzipper } from './bgzip';
import { CellWriter } from './cells';

const WINDOW_BITS = 14;
/** TBI's bins have five levels of eight below the root. */
const TBI_LEVELS = 5;
const COMPRESSED_AT_ONCE = 2 ** 20;

/** The first row of a window. It starts `within` bytes into the text of the block that is at byte `block`. */
interface Mark {
  chromosome: string;
  window: number;
  block: number;
  within: number;
}

/** Whole blocks, whose marks count from the first of them. */
export interface IndexedPart {
  bytes: Uint8Array;
  marks: Mark[];
}

export interface IndexedFile extends AsyncIterable<Uint8Array> {
  /** Once every byte has been read: the index, and the end of its file's name. */
  index(): Promise<{ suffix: '.tbi' | '.csi'; bytes: Uint8Array }>;
}

/** Columns are numbered from 1. */
export interface TabixLayout {
  header: string;
  chromosome: number;
  position: number;
}

/** Rows go to `writer`, after `moveTo` has said where they are. */
export interface PartWriter {
  writer: CellWriter;
  moveTo(chromosome: string, position: number): void;
  finish(): IndexedPart;
}

export async function partWriter(writer = new CellWriter()): Promise<PartWriter> {
  const compress = await bgzipper();
  const [blocks, marks]: [Uint8Array[], Mark[]] = [[], []];
  let [written, placed] = [0, 0];
  function flush(): void {
    const starts = [written];
    for (const block of compress(writer.take())) {
      blocks.push(block);
      starts.push((written += block.length));
    }
    for (; placed < marks.length; placed++) {
      const { within } = marks[placed];
      Object.assign(marks[placed], { block: starts[Math.floor(within / BLOCK_BYTES)], within: within % BLOCK_BYTES });
    }
  }
  return {
    writer,
    moveTo(chromosome, position) {
      if (writer.length >= COMPRESSED_AT_ONCE) flush();
      const [window, last] = [Math.floor(Math.max(0, position - 1) / 2 ** WINDOW_BITS), marks.at(-1)];
      if (last?.window !== window || last.chromosome !== chromosome) {
        marks.push({ chromosome, window, block: NaN, within: writer.length });
      }
    },
    finish() {
      flush();
      return { bytes: joinBytes(blocks), marks };
    },
  };
}

/** As little-endian 32-bit words. A virtual offset is the block's byte offset times 2¹⁶, plus the offset within it. */
function virtualOffset({ block, within }: Pick<Mark, 'block' | 'within'>): number[] {
  return [(block % 2 ** 16) * 2 ** 16 + within, Math.floor(block / 2 ** 16)];
}

const asBytes = (words: number[]): Uint8Array => new Uint8Array(Uint32Array.from(words).buffer);

/** Before it is compressed. `end` is where the last row ends. */
function indexOf(
  { header, chromosome, position }: TabixLayout,
  marks: Mark[],
  end: number,
): { isCsi: boolean; bytes: Uint8Array } {
  const lastWindow = marks.reduce((last, { window }) => Math.max(last, window), 0);
  let levels = TBI_LEVELS;
  while (lastWindow >= 8 ** levels) levels++;
  const [isCsi, firstLeaf] = [levels > TBI_LEVELS, (8 ** levels - 1) / 7];
  const chromosomes = new Map<string, { bins: number[][]; starts: number[][] }>();
  marks.forEach((mark, i) => {
    const own = chromosomes.get(mark.chromosome) ?? { bins: [], starts: [] };
    const [from, to] = [mark, marks.at(i + 1) ?? { block: end, within: 0 }].map(virtualOffset);
    own.bins.push([firstLeaf + mark.window, ...(isCsi ? from : []), 1, ...from, ...to]);
    while (!isCsi && own.starts.length <= mark.window) own.starts.push(from);
    chromosomes.set(mark.chromosome, own);
  });
  const names = new TextEncoder().encode([...chromosomes.keys()].map((name) => `${name}\0`).join(''));
  const skipped = header.startsWith('#') ? 0 : 1;
  const layout = joinBytes([
    asBytes([0, chromosome, position, position, '#'.charCodeAt(0), skipped, names.length]),
    names,
  ]);
  const bodies = Array.from(chromosomes.values(), ({ bins, starts }) =>
    asBytes([bins.length, ...bins.flat(), ...(isCsi ? [] : [starts.length, ...starts.flat()])]),
  );
  const count = asBytes([chromosomes.size]);
  const head = isCsi ? [asBytes([WINDOW_BITS, levels, layout.length]), layout, count] : [count, layout];
  return { isCsi, bytes: joinBytes([new TextEncoder().encode(isCsi ? 'CSI\x01' : 'TBI\x01'), ...head, ...bodies]) };
}

/** The header, and then the parts as they come. */
export function indexedFile(layout: TabixLayout, parts: AsyncIterable<IndexedPart>): IndexedFile {
  const marks: Mark[] = [];
  let written = 0;
  return {
    async *[Symbol.asyncIterator]() {
      let header: Uint8Array | undefined = joinBytes((await bgzipper())(new TextEncoder().encode(layout.header)));
      written = header.length;
      for await (const part of parts) {
        // The first part is awaited first, so that a refusal comes before any byte.
        if (header) yield header;
        header = undefined;
        for (const mark of part.marks) {
          const last = marks.at(-1);
          if (last?.window !== mark.window || last.chromosome !== mark.chromosome) {
            marks.push({ ...mark, block: written + mark.block });
          }
        }
        written += part.bytes.length;
        yield part.bytes;
      }
      if (header) yield header;
      yield bgzipEnd();
    },
    async index() {
      const { isCsi, bytes } = indexOf(layout, marks, written);
      return { suffix: isCsi ? '.csi' : '.tbi', bytes: joinBytes([...(await bgzipBinary(bytes)), bgzipEnd()]) };
    },
  };
}
