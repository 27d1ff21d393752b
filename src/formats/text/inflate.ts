import { Inflate, type ZStream } from 'pako';
import { LIMITS, bytesText } from '../limits';
import { type Source, fileError, startsWith } from '../source';
import { thousands } from '../../study/words';

const GZIP = '\x1f\x8b';
/** Input is fed in slices, so that even at gzip's best ratio one slice gives at most 64 MB. */
const SLICE_BYTES = 1 << 16;
/** The inflated bytes after which the whole file's size is foreseen. */
const SAMPLE_BYTES = 256e6;
/** The empty block that ends every bgzip file, after its 16-byte header. */
const BGZIP_END = [0x1b, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0];

function isBgzip(start: Uint8Array): boolean {
  return (start[3] & 4) !== 0 && start[12] === 0x42 && start[13] === 0x43;
}

/**
 * A file's bytes, inflated if it is gzip or bgzip. `onShare` hears how much of the file lies behind them.
 * The browser's own DecompressionStream will not do: Chromium's stops after bgzip's first block.
 */
export async function* inflated(
  source: Source,
  onShare: (share: number) => void = () => {},
): AsyncGenerator<Uint8Array> {
  let kind: 'plain' | 'gzip' | 'bgzip' | undefined;
  let inflater: Inflate | undefined;
  let stream: ZStream | undefined;
  let output: Uint8Array[] = [];
  let tail: number[] = [];
  let consumed = 0;
  let produced = 0;
  const refuseIfHuge = (expected: number): void => {
    if (expected <= LIMITS.inflatedBytes) return;
    throw fileError(
      source.name,
      `holds about ${bytesText(expected)} of text, and the limit is ${bytesText(LIMITS.inflatedBytes)}. Split it by chromosome.`,
    );
  };
  refuseIfHuge(source.size);

  for await (const chunk of source.bytes()) {
    kind ??= startsWith(chunk, GZIP) ? (isBgzip(chunk) ? 'bgzip' : 'gzip') : 'plain';
    if (kind === 'plain') {
      onShare((consumed += chunk.length) / source.size);
      yield chunk;
      continue;
    }
    tail = [...tail, ...chunk.subarray(-BGZIP_END.length)].slice(-BGZIP_END.length);
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
      const slice = chunk.subarray(at, at + SLICE_BYTES);
      // pako takes a slice that ends on a block's edge for the end of the file.
      if (!inflater || inflater.ended) {
        inflater = new Inflate({ chunkSize: 1 << 18 });
        inflater.onStart = (started) => (stream = started);
        inflater.onData = (data) => output.push(data);
      }
      if (!inflater.push(slice) || stream?.avail_in !== 0) {
        throw fileError(
          source.name,
          `the gzip data is corrupt after byte ${thousands(consumed)} (${inflater.msg || 'stray bytes'}). Copy or download it again.`,
        );
      }
      onShare((consumed += slice.length) / source.size);
      for (const data of output) produced += data.length;
      if (produced > SAMPLE_BYTES) refuseIfHuge((produced * source.size) / consumed);
      yield* output;
      output = [];
    }
  }
  if ((inflater && !inflater.ended) || (kind === 'bgzip' && !BGZIP_END.every((byte, i) => tail[i] === byte))) {
    throw fileError(
      source.name,
      `the gzip data is cut short at byte ${thousands(consumed)}. Copy or download it again.`,
    );
  }
}
