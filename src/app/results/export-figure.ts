import type { Figure, Size } from '../../plot/kit/figure';
import { svgFile } from '../../plot/kit/svg-file';
import { download } from './download';

/** Four device pixels to one: 384 dots an inch. */
const PNG_SCALE = 4;

async function toPng(svg: Blob): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

export async function exportFigure(figure: Figure, size: Size, format: 'svg' | 'png'): Promise<void> {
  const svg = new Blob([svgFile(figure, size)], { type: 'image/svg+xml' });
  download(`${figure.name}.${format}`, format === 'svg' ? svg : await toPng(svg));
}
