// The figures that say whether a study can be trusted.
import { extent, max, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { counted, thousands } from '../base/words';
import { CURVE_FDR, type PcCurve } from '../engine/checks/expression-pcs';
import type { Libraries } from '../study/expression/counts';
import { binned } from '../study/overview';
import type { KinshipPicture } from '../study/relatedness/picture';
import { Histogram } from './histogram';
import { Cells, ShadeKey } from './kit/cells';
import type { Figure, Size } from './kit/figure';
import { usePalette } from './kit/palette';
import { frameOf, pathThrough, Plot, verticalAxis, wholeAxis } from './kit/plot';

/** The relatedness of sibs takes the deepest shade. */
const DEEPEST = 0.5;

export function kinshipFigure({ samples, cells, closest }: KinshipPicture, names: string[]): Figure {
  const across = Math.sqrt(cells.length);
  return {
    name: 'kinship',
    title: 'Kinship',
    caption: `${samples < names.length ? `${thousands(samples)} of the samples` : 'The samples'}, each beside those most like it. Blocks are families or populations. The closest are ${names[closest.a]} and ${names[closest.b]}, at ${closest.relatedness.toFixed(2)}, where sibs have ½ and one person 1.`,
    draw({ width, height }) {
      const side = Math.min(width - 20, height - 34);
      const left = (width - side) / 2;
      return (
        <>
          <Cells
            frame={{ left, right: left + side, top: 6, bottom: 6 + side }}
            rows={across}
            columns={across}
            valueAt={(row, column) => cells[row * across + column] / DEEPEST}
          />
          <ShadeKey x={width / 2 - 66} y={height - 12} from={-1} labels={['−½', '½ or more']} />
        </>
      );
    },
  };
}

export function librariesFigure({ sizes, factors }: Libraries, names: string[]): Figure {
  const [least = 0, most = 0] = extent(sizes);
  const [low = 1, high = 1] = extent(factors);
  return {
    name: 'library-sizes',
    title: 'Library sizes',
    caption: `From ${thousands(Math.round(least))} reads, in ${names[sizes.indexOf(least)]}, to ${thousands(Math.round(most))}. TMM’s factors run from ${low.toFixed(2)} to ${high.toFixed(2)}.`,
    draw: (size) => (
      <Histogram size={size} bins={binned(sizes, [0, most])} xLabel="Reads in expressed genes" yLabel="Samples" />
    ),
  };
}

function Curve({ size, curve: { points, best } }: { size: Size; curve: PcCurve }): ReactElement {
  const palette = usePalette();
  const frame = frameOf(size);
  const x = scaleLinear([0, Math.max(1, points[points.length - 1].components)], [frame.left + 8, frame.right]);
  const y = scaleLinear([0, Math.max(4, max(points, ({ eGenes }) => eGenes) ?? 0)], [frame.bottom, frame.top]).nice(4);
  return (
    <Plot frame={frame} x={wholeAxis(x, 'Expression PCs')} y={verticalAxis(y, 'Cis eGenes')}>
      <path
        d={pathThrough(points.map(({ components, eGenes }) => [x(components), y(eGenes)]))}
        fill="none"
        stroke={palette.blue}
        strokeWidth={1.5}
      />
      {points.map(({ components, eGenes }) => (
        <circle
          key={components}
          cx={x(components)}
          cy={y(eGenes)}
          r={components === best ? 5 : 3}
          fill={components === best ? palette.orange : palette.blue}
        />
      ))}
    </Plot>
  );
}

export function pcCurveFigure(curve: PcCurve): Figure {
  return {
    name: 'expression-pcs',
    title: 'Cis eGenes by expression PCs',
    caption: `Of ${counted(curve.genes, 'gene')}, at q ≤ ${CURVE_FDR}. Orange marks the fewest PCs that give nearly the most. PCs remove hidden batches, but also real trans hotspots, so use none to look for those.`,
    draw: (size) => <Curve size={size} curve={curve} />,
  };
}
