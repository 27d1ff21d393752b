// Reads chosen variants of a file that stays on disk.
import { unzip } from '@gmod/bgzf-filehandle';
import { firstIndex } from '../../numerics/indices';
import { halved, rowCount, rowSums, stackRows, type PackedRows } from '../../numerics/packed-rows';
import { decodeBed } from '../plink/bed';
import { decodePgen } from '../plink/pgen';
import { changedFile, FileLost, joinBytes, type Source } from '../source';
import { decodeBcf } from '../vcf/bcf';
import { decodeVcf } from '../vcf/format';
import type { FileIndex } from './file-index';

/** Bytes that are not wanted are read all the same, up to about what a further request would cost. */
const WIDEST_GAP = 1 << 16;
const BYTES_AT_ONCE = 1 << 22;
const REQUESTS_AT_ONCE = 64;

/** Some variants' records. `field(k, i)` is the k-th further field of the i-th one's locator. */
export interface StoredRecords {
  samples: number;
  /** Record i runs from starts[i] to ends[i] of these. */
  bytes: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
  field: (k: number, i: number) => number;
}

/** A stretch of the inflated file, and the rows in it. */
interface Span {
  from: number;
  to: number;
  rows: number[];
}

/** The spans that hold these rows, in groups that are read together. */
function* spansOf({ locators: [starts, lengths] }: FileIndex, rows: Int32Array): Generator<Span[]> {
  let [group, bytes]: [Span[], number] = [[], 0];
  for (const row of rows) {
    if (bytes > BYTES_AT_ONCE || group.length > REQUESTS_AT_ONCE) {
      yield group;
      [group, bytes] = [[], 0];
    }
    const from = starts[row];
    let span = group.at(-1);
    if (!span || from - span.to > WIDEST_GAP) group.push((span = { from, to: from, rows: [] }));
    bytes += from + lengths[row] - span.to;
    span.to = from + lengths[row];
    span.rows.push(row);
  }
  yield group;
}

async function bytesOf({ blockEnds }: FileIndex, source: Source, { from, to }: Span): Promise<Uint8Array> {
  if (!blockEnds) return source.slice(from, to);
  const { stored, inflated } = blockEnds;
  const [first, last] = [from, to - 1].map((byte) => firstIndex(inflated.length, (block) => inflated[block] > byte));
  const blocks = await source.slice(stored[first - 1] ?? 0, stored[last]);
  return (await unzip(blocks)).subarray(from - (inflated[first - 1] ?? 0), to - (inflated[first - 1] ?? 0));
}

function decode({ encoding }: FileIndex, stored: StoredRecords): PackedRows {
  if (encoding.format === 'vcf') return decodeVcf(stored, encoding);
  if (encoding.format === 'bcf') return decodeBcf(stored, encoding);
  return encoding.format === 'bed' ? decodeBed(stored) : decodePgen(stored);
}

async function readSpans(index: FileIndex, source: Source, spans: Span[]): Promise<PackedRows> {
  const [firsts, lengths, ...further] = index.locators;
  const read = await Promise.all(spans.map((span) => bytesOf(index, source, span)));
  const rows = spans.flatMap((span) => span.rows);
  const [starts, ends] = [new Int32Array(rows.length), new Int32Array(rows.length)];
  let [i, before] = [0, 0];
  for (const span of spans) {
    for (const row of span.rows) {
      starts[i] = before + firsts[row] - span.from;
      ends[i] = starts[i++] + lengths[row];
    }
    before += span.to - span.from;
  }
  const bytes = read.length > 1 ? joinBytes(read) : read[0];
  const values = decode(index, {
    samples: index.samples,
    bytes,
    starts,
    ends,
    field: (k, own) => further[k][rows[own]],
  });
  if (rowCount(values) !== rows.length || rowSums(values).some((sum, own) => sum !== index.sums[rows[own]])) {
    throw changedFile(source.name);
  }
  return index.isHalved ? halved(values) : values;
}

/** `rows` ascend. If the file is no longer what was indexed, this throws a FileLost. */
export async function readRows(index: FileIndex, source: Source, rows: Int32Array): Promise<PackedRows> {
  const parts: PackedRows[] = [];
  try {
    for (const spans of spansOf(index, rows)) parts.push(await readSpans(index, source, spans));
  } catch (cause) {
    // These very records were decoded when the file was indexed.
    throw cause instanceof FileLost ? cause : Object.assign(changedFile(source.name), { cause });
  }
  return stackRows(parts);
}
