// Several figures on one page, as lettered panels. A wide figure takes a row, and the others go two to a row.
import { heightOf, type Figure, type Size } from './kit/figure';
import { fitText } from './kit/text';

const [HEADING, GAP] = [20, 8];
/** In pixels. Below this width, about 120 mm in print, every panel takes a row. */
const TWO_ACROSS = 530;
export const MOST_PANELS = 26;

export function panelLetter(index: number): string {
  return String.fromCharCode(65 + index);
}

interface Panel extends Size {
  x: number;
  y: number;
}

function arrange(figures: Figure[], width: number): { panels: Panel[]; height: number } {
  const rows: Figure[][] = [];
  for (const figure of figures) {
    const last = rows.at(-1);
    if (width >= TWO_ACROSS && last?.length === 1 && !last[0].isWide && !figure.isWide) last.push(figure);
    else rows.push([figure]);
  }
  let y = 0;
  const panels = rows.flatMap((row) => {
    const each = width / (width >= TWO_ACROSS && !row[0].isWide ? 2 : 1);
    const heights = row.map((figure) => {
      const own = figure.sizeAt?.(each);
      return own ? own.height * Math.min(1, each / own.width) : heightOf(figure, each);
    });
    const [top, height] = [y, HEADING + Math.ceil(Math.max(...heights))];
    y += height + GAP;
    return row.map((_, i) => ({ x: i * each, y: top, width: each, height }));
  });
  return { panels, height: y };
}

export function panelPage(figures: Figure[]): Figure {
  return {
    name: 'panels',
    title: '',
    caption: figures.map(({ caption }, i) => `(${panelLetter(i)}) ${caption}`).join(' '),
    isWide: true,
    heightAt: (width) => arrange(figures, width).height,
    draw({ width, height }) {
      const { panels, height: natural } = arrange(figures, width);
      const stretch = height / natural;
      return panels.map((panel, i) => {
        const figure = figures[i];
        const room = { width: panel.width, height: stretch * panel.height - HEADING };
        const size = figure.sizeAt?.(room.width) ?? room;
        const scale = Math.min(1, room.width / size.width, room.height / size.height);
        return (
          <g
            key={i}
            transform={`translate(${panel.x.toFixed(1)} ${(stretch * panel.y).toFixed(1)})`}
            pointerEvents="none"
          >
            <g transform={`translate(0 ${HEADING}) scale(${scale.toFixed(4)})`}>{figure.draw(size)}</g>
            <text x={6} y={15} fontSize={14} fontWeight="bold">
              {panelLetter(i)}
            </text>
            <text x={24} y={15} fontSize={12}>
              {fitText(figure.title, panel.width - 32, 12)}
            </text>
          </g>
        );
      });
    },
  };
}
