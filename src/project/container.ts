// A project or a shard on disk: gzip of one line, such as "alteqtl project 1", and then CBOR.
import { Encoder } from 'cbor-x/index-no-eval';
import { fileError, joinBytes, type Source } from '../formats/source';
import { inflated } from '../formats/text/inflate';
import { headerOf, type StoredKind } from '../formats/stored-header';

/** Shared objects are written once, so a study that several runs came from takes its room once. */
const cbor = new Encoder({
  structuredClone: true,
  useRecords: false,
  mapsAsObjects: true,
  variableMapSize: true,
  copyBuffers: true,
});

export function pack(kind: StoredKind, version: number, value: unknown): Promise<Blob> {
  const plain = new Blob([`alteqtl ${kind} ${version}\n`, cbor.encode(value) as Uint8Array<ArrayBuffer>]);
  return new Response(plain.stream().pipeThrough(new CompressionStream('gzip'))).blob();
}

/** Nothing is decoded until gzip's checksum has vouched for the whole file. */
export async function unpack(source: Source, kind: StoredKind, newest: number): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of inflated(source)) chunks.push(chunk);
  const bytes = joinBytes(chunks.splice(0));
  const header = headerOf(bytes);
  if (header?.kind !== kind) throw fileError(source.name, `is not an alteqtl ${kind} file.`);
  if (header.version > newest) {
    throw fileError(
      source.name,
      `is in ${kind} format ${header.version}, from a newer alteqtl; this one reads up to ${newest}. Update alteqtl to open it.`,
    );
  }
  try {
    return cbor.decode(bytes.subarray(header.length));
  } catch {
    throw fileError(source.name, 'is damaged, and cannot be opened.');
  }
}
