import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { LIMITS, bytesText } from '../limits';
import { type Source, fileError, joinBytes } from '../source';
import { inflated, type Reading } from './inflate';
import { loadBytes } from './loaded-bytes';

export const NEWLINE = 10;
const RETURN = 13;

/** A text file being read. */
export interface TextFile {
  name: string;
  /** How much of the file has been read so far, from 0 to 1. */
  share: number;
  /** UTF-8, in pieces that each end with a whole line. Every line ends with \n alone, and each piece has its own memory. */
  blocks(): AsyncGenerator<Uint8Array>;
}

/** Excel's "Unicode text" is UTF-16, and says so in its byte order mark. */
async function* asUtf8(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    yield decoder.encoding === 'utf-8' ? chunk : new TextEncoder().encode(decoder.decode(chunk, { stream: true }));
  }
}

async function* withPlainNewlines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let afterReturn = false;
  for await (const chunk of chunks) {
    if (!afterReturn && loadBytes(chunk).find(RETURN, 0) < 0) {
      yield chunk;
      continue;
    }
    const plain = new Uint8Array(chunk.length);
    let length = 0;
    for (let i = 0; i < chunk.length; i++) {
      if (chunk[i] !== NEWLINE || !afterReturn) plain[length++] = chunk[i] === RETURN ? NEWLINE : chunk[i];
      afterReturn = chunk[i] === RETURN;
    }
    yield plain.subarray(0, length);
  }
}

async function* wholeLines(name: string, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let unfinished: Uint8Array[] = [];
  let unfinishedBytes = 0;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      yield joinBytes([...unfinished, chunk.subarray(0, end)]);
      unfinished = [];
      unfinishedBytes = 0;
    }
    unfinished.push(chunk.subarray(end));
    unfinishedBytes += chunk.length - end;
    if (unfinishedBytes > LIMITS.lineBytes) {
      throw fileError(
        name,
        `a line is longer than the limit of ${bytesText(LIMITS.lineBytes)}. If it is a matrix, save it with a sample in each column.`,
      );
    }
  }
  if (unfinishedBytes > 0) yield joinBytes([...unfinished, Uint8Array.of(NEWLINE)]);
}

export function openText(source: Source, { onRead, workers }: Reading = {}): TextFile {
  const heard = (share: number): void => {
    file.share = share;
    onRead?.(share);
  };
  const file: TextFile = {
    name: source.name,
    share: 0,
    blocks: () => wholeLines(source.name, withPlainNewlines(asUtf8(inflated(source, { onRead: heard, workers })))),
  };
  return file;
}

const decoder = new TextDecoder();

export function decode(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export async function eachLine(file: TextFile, visit: (text: string, line: number) => void): Promise<void> {
  let line = 0;
  for await (const block of file.blocks()) {
    for (const text of decode(block).split('\n').slice(0, -1)) visit(text, ++line);
  }
}

const HEAD_LINES = 300;
const MOST_HEAD_LINES = 10_000;
const HEAD_CHARACTERS = 2e6;
const FEWEST_HEAD_LINES = 4;

/** The first lines of a file: enough to tell its format and its habits. */
export async function headLines(file: TextFile): Promise<string[]> {
  const lines: string[] = [];
  let filled = 0;
  let characters = 0;
  for await (const block of file.blocks()) {
    for (const text of decode(block).split('\n').slice(0, -1)) {
      lines.push(text);
      if (text !== '') filled++;
      characters += text.length;
      const isEnough = filled === HEAD_LINES || (characters > HEAD_CHARACTERS && filled >= FEWEST_HEAD_LINES);
      if (isEnough || lines.length === MOST_HEAD_LINES) return lines;
    }
  }
  return lines;
}
