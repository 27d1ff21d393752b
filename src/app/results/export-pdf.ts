import regular from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?url';
import bold from '@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?url';
import { toBase64 } from '@exodus/bytes/base64.js';
import { jsPDF } from 'jspdf';
import { svg2pdf } from 'svg2pdf.js';
import { titleHeightOf, type Figure, type Size } from '../../plot/kit/figure';
import { svgFile } from '../../plot/kit/svg-file';
import { FONT_FAMILY, PIXELS_IN_A_MILLIMETRE } from '../../plot/kit/text';
import { download } from './download';

/** PDF's own fonts have no λ, − or ≤. Arimo has them, and Arial's widths, so it is embedded under that name. */
const FONT_FILES = { normal: regular, bold };

export async function exportPdf(figure: Figure, millimetres: Size): Promise<void> {
  const { width, height } = millimetres;
  const pdf = new jsPDF({
    unit: 'mm',
    format: [width, height],
    orientation: width > height ? 'landscape' : 'portrait',
    compress: true,
    putOnlyUsedFonts: true,
  });
  for (const [style, url] of Object.entries(FONT_FILES)) {
    pdf.addFileToVFS(`${style}.ttf`, toBase64(new Uint8Array(await (await fetch(url)).arrayBuffer())));
    pdf.addFont(`${style}.ttf`, 'Arimo', style);
  }
  const size = {
    width: Math.round(width * PIXELS_IN_A_MILLIMETRE),
    height: Math.round(height * PIXELS_IN_A_MILLIMETRE) - titleHeightOf(figure),
  };
  const svg = new DOMParser().parseFromString(svgFile(figure, size), 'image/svg+xml').documentElement;
  svg.setAttribute('font-family', `Arimo, ${FONT_FAMILY}`);
  await svg2pdf(svg, pdf, millimetres);
  download(`${figure.name}.pdf`, pdf.setProperties({ title: figure.title }).output('blob'));
}
