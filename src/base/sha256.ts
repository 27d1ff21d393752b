import { createSHA256 } from 'hash-wasm';
import { Stock } from './stock';

const hashers = new Stock(createSHA256);

/** In hexadecimal. WebCrypto cannot hash a stream, and hash-wasm does 220 MB/s where @noble/hashes does 160. */
export async function sha256Of(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const hasher = hashers.take();
  const hash = (await hasher).init();
  for await (const chunk of chunks) hash.update(chunk);
  hashers.giveBack(hasher);
  return hash.digest();
}
