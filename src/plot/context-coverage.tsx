import { counted, thousands } from '../base/words';
import { indices } from '../numerics/arrays/indices';
import type { Context } from '../study/contexts/context';
import { Cells } from './kit/cells';
import type { Figure } from './kit/figure';
import { fitText } from './kit/text';

const ROW_HEIGHT = 18;
const MARGINS = { left: 150, right: 190, top: 8, bottom: 26 };

/** Who was measured where. */
export function coverageFigure(contexts: Context[], individuals: number): Figure {
  const has = contexts.map((context) => new Set(context.individuals));
  const patterns = Array.from(indices(individuals), (individual) =>
    has.map((own) => Number(own.has(individual))).join(''),
  );
  const inOrder = patterns.toSorted().reverse();
  const inAll = patterns.filter((pattern) => !pattern.includes('0')).length;
  return {
    name: 'context-coverage',
    title: 'Who was measured where',
    caption: `Each column is an individual, and is filled in the contexts that it was measured in. Of ${counted(individuals, 'individual')}, ${inAll === individuals ? 'all' : thousands(inAll)} ${inAll === 1 ? 'is' : 'are'} in every context.`,
    height: MARGINS.top + ROW_HEIGHT * contexts.length + MARGINS.bottom,
    isWide: true,
    draw({ width, height }) {
      const [left, right] = [MARGINS.left, width - MARGINS.right];
      return (
        <>
          {contexts.map(({ name, individuals: own, genes }, row) => {
            const top = MARGINS.top + ROW_HEIGHT * row;
            return (
              <g key={name}>
                <text x={left - 8} y={top + 11} textAnchor="end">
                  {fitText(name, left - 16)}
                </text>
                <Cells
                  frame={{ left, right, top, bottom: top + ROW_HEIGHT - 4 }}
                  rows={1}
                  columns={individuals}
                  valueAt={(_, column) => -0.75 * Number(inOrder[column][row])}
                />
                <text x={right + 8} y={top + 11}>
                  {counted(own.length, 'individual')}, {counted(genes.length, 'gene')}
                </text>
              </g>
            );
          })}
          <text x={(left + right) / 2} y={height - 8} textAnchor="middle">
            Individuals
          </text>
        </>
      );
    },
  };
}
