import { createSHA256 } from 'hash-wasm';

/** In hexadecimal. WebCrypto cannot hash a stream, and hash-wasm does 220 MB/s where @noble/hashes does 160. */
export async function sha256Of(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = await createSHA256();
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest();
}
