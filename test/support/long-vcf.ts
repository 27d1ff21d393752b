import { crc32, deflateRawSync } from 'node:zlib';
import { randomStream } from '../../src/numerics/random';
import { tsv } from './studies';

const BLOCK_BYTES = 0xff00;

/** From the SAM specification, section 4.1. The last block is empty. */
export function bgzip(text) {
  const bytes = Buffer.from(text);
  const blocks = [];
  for (let at = 0; at < bytes.length + BLOCK_BYTES; at += BLOCK_BYTES) {
    const plain = bytes.subarray(at, at + BLOCK_BYTES);
    const header = Buffer.from('1f8b08040000000000ff0600424302000000', 'hex');
    const block = Buffer.concat([header, deflateRawSync(plain, { level: 1 }), Buffer.alloc(8)]);
    block.writeUInt16LE(block.length - 1, 16);
    block.writeUInt32LE(crc32(plain), block.length - 8);
    block.writeUInt32LE(plain.length, block.length - 4);
    blocks.push(block);
  }
  return Buffer.concat(blocks);
}

/**
 * A VCF long enough to be shared among threads, as lines, with the same study as plain tables. It mixes calls, missing
 * calls and dosages. Gene g follows variant 1,000 g.
 */
export function longVcf(variants = 12_000) {
  const random = randomStream(['long VCF']);
  const samples = Array.from({ length: 100 }, (_, i) => `s${i + 1}`);
  const lines = ['##fileformat=VCFv4.3', `#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT ${samples.join(' ')}`];
  const genotypes = [['id', ...samples]];
  const expression = [['id', ...samples]];
  for (let variant = 1; variant <= variants; variant++) {
    const frequency = variant % 1000 === 0 ? 0.4 : random() / 2;
    const counts = samples.map(() => Number(random() < frequency) + Number(random() < frequency));
    const isDosage = variant % 7 === 0;
    const values = counts.map((count) => (random() < 0.01 ? 'NA' : isDosage ? 0.25 + count * 0.75 : count));
    const cells = values.map((value) => (value === 'NA' ? '.' : isDosage ? value : ['0|0', '0|1', '1|1'][value]));
    lines.push(`1 ${100 * variant} rs${variant} A G . . . ${isDosage ? 'DS' : 'GT'} ${cells.join(' ')}`);
    genotypes.push([`rs${variant}`, ...values]);
    if (variant % 1000 === 0) expression.push([`g${variant / 1000}`, ...counts.map((count) => count + random())]);
  }
  return {
    lines: lines.map((line) => `${line.replaceAll(' ', '\t')}\n`),
    genotypes: tsv(genotypes),
    expression: tsv(expression),
  };
}
