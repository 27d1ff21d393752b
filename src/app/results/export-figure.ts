import { crc32 } from 'hash-wasm';
import type { Figure, Size } from '../../plot/kit/figure';
import { svgFile } from '../../plot/kit/svg-file';
import { download } from './download';

/** Four device pixels to one: 384 dots an inch. */
const PNG_SCALE = 4;
/** A browser draws nothing on a canvas much larger than this. */
const MOST_PIXELS_A_SIDE = 12_000;
const PIXELS_IN_A_METRE = 96 / 0.0254;
/** A PNG's signature and its IHDR chunk, which must come first. */
const HEADER_BYTES = 33;

/** The pHYs chunk, which tells a layout program how large to print. A canvas writes none. */
async function resolutionChunk(scale: number): Promise<ArrayBuffer> {
  const chunk = new DataView(new ArrayBuffer(21));
  chunk.setUint32(0, 9);
  new Uint8Array(chunk.buffer).set(new TextEncoder().encode('pHYs'), 4);
  for (const at of [8, 12]) chunk.setUint32(at, Math.round(scale * PIXELS_IN_A_METRE));
  chunk.setUint8(16, 1);
  chunk.setUint32(17, Number.parseInt(await crc32(new Uint8Array(chunk.buffer, 4, 13)), 16));
  return chunk.buffer;
}

async function toPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const scale = Math.min(PNG_SCALE, MOST_PIXELS_A_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  const png = await canvas.convertToBlob();
  return new Blob([png.slice(0, HEADER_BYTES), await resolutionChunk(scale), png.slice(HEADER_BYTES)], {
    type: png.type,
  });
}

export async function exportFigure(figure: Figure, shown: Size, format: 'svg' | 'png'): Promise<void> {
  const svg = new Blob([svgFile(figure, figure.sizeAt?.(shown.width) ?? shown)], { type: 'image/svg+xml' });
  download(`${figure.name}.${format}`, format === 'svg' ? svg : await toPng(svg));
}
