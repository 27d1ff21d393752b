import { deviation, mean, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { genotypeClasses, type GenotypeClasses } from '../numerics/genotype-classes';
import { correlation } from '../numerics/vectors';
import { genotypesAt } from '../study/block';
import { geneName } from '../study/genome/catalog';
import type { Subject } from '../study/study';
import { shownExpression } from './expression-by-genotype';
import type { Figure, Size } from './kit/figure';
import { SERIES, usePalette } from './kit/palette';
import { dotsPath, frameOf, pathThrough, Plot, scaleOver, verticalAxis } from './kit/plot';
import { brief, fitText } from './kit/text';

const FEWEST_IN_A_GROUP = 2;

interface Side extends GenotypeClasses {
  name: string;
  /** The classes, from the one with the least expression to the one with the most. */
  order: number[];
}

function Saturation({
  size,
  a,
  b,
  expression,
  yLabel,
}: {
  size: Size;
  a: Side;
  b: Side;
  expression: Float64Array;
  yLabel: string;
}): ReactElement {
  const palette = usePalette();
  const lines = b.order.map((other, k) => ({
    label: `${k === 0 ? `${fitText(b.name, 150)} = ` : ''}${brief(b.values[other])}`,
    colour: SERIES[k % SERIES.length],
    points: a.order.flatMap((own, step) => {
      const values = expression.filter((_, i) => a.classOf[i] === own && b.classOf[i] === other);
      const at = step + 0.07 * (k - (b.order.length - 1) / 2);
      return values.length < FEWEST_IN_A_GROUP
        ? []
        : [{ at, middle: mean(values) ?? 0, error: (deviation(values) ?? 0) / Math.sqrt(values.length) }];
    }),
  }));
  const frame = frameOf(size, lines);
  const x = scaleLinear([-0.4, a.order.length - 0.6], [frame.left, frame.right]);
  const y = scaleOver(
    lines.flatMap(({ points }) => points.flatMap(({ middle, error }) => [middle - error, middle + error])),
    [frame.bottom, frame.top],
  );
  return (
    <Plot
      frame={frame}
      x={{ label: a.name, ticks: a.order.map((own, step) => ({ at: x(step), text: brief(a.values[own]) })) }}
      y={verticalAxis(y, yLabel)}
    >
      {lines.map(({ colour, points }, k) => {
        const middles = points.map(({ at, middle }): [number, number] => [x(at), y(middle)]);
        const bars = points.map(({ at, middle, error }) =>
          pathThrough([
            [x(at), y(middle - error)],
            [x(at), y(middle + error)],
          ]),
        );
        return (
          <g key={k}>
            <path d={pathThrough(middles) + bars.join('')} fill="none" stroke={palette[colour]} strokeWidth={1.6} />
            <path d={dotsPath(middles, 3.2)} fill={palette[colour]} />
          </g>
        );
      })}
    </Plot>
  );
}

/** One variant's effect at each genotype of the other. */
export async function saturationFigure(
  { catalog, cohort }: Subject,
  gene: number,
  variants: [number, number],
): Promise<Figure> {
  const { values: expression, label } = shownExpression(cohort, gene);
  const [a, b] = (await genotypesAt(cohort, variants)).map((genotypes, i): Side => {
    const classes = genotypeClasses(genotypes);
    const order = [...classes.values.keys()];
    return {
      ...classes,
      name: catalog.variants.ids[variants[i]],
      order: correlation(genotypes, expression) < 0 ? order.reverse() : order,
    };
  });
  return {
    name: 'saturation',
    title: `The two effects on ${geneName(catalog, gene)} together`,
    caption:
      'Means ± 1 SE, with genotypes in the order that raises expression. Parallel lines add up; lines that converge are a backup, where one variant leaves little for the other to do.',
    draw: (size) => <Saturation size={size} a={a} b={b} expression={expression} yLabel={label} />,
  };
}
