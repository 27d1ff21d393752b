import { InputError } from '../../base/input-error';
import type { Task } from '../../base/work';
import type { ReadOptions, ReadSettings } from '../settings';
import { fileError, lineError } from '../source';
import { nameFrom } from '../table/layout';
import type { TextFile } from '../text/lines';
import { loadBytes } from '../text/loaded-bytes';
import { decode, NEWLINE } from './bytes';
import { FIXED_COLUMNS, lineReader, type LineReader } from './line';
import { Records, type RecordsPart } from './records';

const HASH = 35;

export function samplesIn(header: string, source: string, line: number): string[] {
  const columns = header.trimEnd().split('\t');
  if (columns.length === 1) {
    throw lineError(source, line, 'the #CHROM line has no tabs. A VCF needs tabs between its columns.');
  }
  if (columns.length <= FIXED_COLUMNS) {
    throw fileError(source, 'this VCF lists sites but no samples, so it holds no genotypes.');
  }
  return columns.slice(FIXED_COLUMNS).map((name) => nameFrom(name, source, line));
}

export interface BlockPart extends RecordsPart {
  lines: number;
}

/** Takes a VCF in blocks of whole lines, or the parts that other threads made of them. */
export class BlockReader {
  /** Once the header has been read. */
  records: Records | undefined;
  line = 0;
  private readLine: LineReader | undefined;
  private readonly file: Pick<TextFile, 'name' | 'share'>;
  private readonly settings: ReadOptions;

  constructor(file: Pick<TextFile, 'name' | 'share'>, settings: ReadOptions, samples?: string[]) {
    this.file = file;
    this.settings = settings;
    if (samples) this.begin(samples);
  }

  read(block: Uint8Array): void {
    const loaded = loadBytes(block);
    for (let from = 0, to; from < block.length; from = to + 1) {
      to = loaded.find(NEWLINE, from);
      this.line++;
      if (from === to || (block[from] === HASH && block[from + 1] === HASH)) continue;
      if (this.readLine && block[from] !== HASH) this.readLine(block, loaded, from, to, this.line);
      else this.readHeader(decode(block.subarray(from, to)));
    }
  }

  addPart(part: BlockPart): void {
    this.line += part.lines;
    this.records?.addPart(part);
  }

  private readHeader(text: string): void {
    const { file, line } = this;
    if (text.startsWith('##')) return;
    if (this.records) {
      throw lineError(
        file.name,
        line,
        'a second header starts here. Join VCF files with "bcftools concat", or add them as separate files.',
      );
    }
    if (!text.startsWith('#CHROM')) {
      throw lineError(file.name, line, 'the #CHROM line, which names the samples, should come before this.');
    }
    this.begin(samplesIn(text, file.name, line));
  }

  private begin(samples: string[]): void {
    this.records = new Records(this.file, samples, this.settings);
    this.readLine = lineReader(this.file.name, this.records);
  }
}

/** Reads a block that follows the header. One with a fault comes back, to the thread that knows its line and names. */
export const recordsTask: Task<{ samples: number; settings: ReadSettings }, Uint8Array, BlockPart | Uint8Array> = {
  name: 'records',
  open:
    ({ samples, settings }) =>
    (block) => {
      const reader = new BlockReader({ name: '', share: 1 }, settings, Array<string>(samples).fill(''));
      try {
        reader.read(block);
      } catch (error) {
        if (error instanceof InputError) return block;
        throw error;
      }
      return reader.records ? { ...reader.records.part(), lines: reader.line } : block;
    },
  unitBuffers: (block) => [block.buffer],
  partBuffers: (part) => [(part instanceof Uint8Array ? part : part.variants.values.bytes).buffer],
};
