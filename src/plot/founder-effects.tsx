import { scaleBand } from 'd3';
import type { ReactElement } from 'react';
import type { FounderEffects } from '../engine/association/founder-effects';
import { highFoundersText } from '../engine/reporting/founder-effects';
import { foundersIn, variantId, type Catalog } from '../study/genome/catalog';
import type { Figure, Size } from './kit/figure';
import { Level } from './kit/dots';
import { usePalette } from './kit/palette';
import { frameOf, Plot, scaleOver, verticalAxis } from './kit/plot';
import { fitText } from './kit/text';

/** The Collaborative Cross's colours for its founders, A to H. */
const EIGHT_COLOURS = ['#ffdc00', '#888888', '#f08080', '#0064c9', '#7fdbff', '#2ecc40', '#ff4136', '#b10dc9'];
const DIVERSITY_OUTBRED = ['A/J', 'B6', '129', 'NOD', 'NZO', 'CAST', 'PWK', 'WSB'];
/** Standard errors on each side of a 95% interval. */
const REACH = 1.96;

interface Props extends FounderEffects {
  size: Size;
  names: string[];
  strains?: string[];
  yLabel: string;
}

function FounderPlot({ size, names, strains, effects, errors, isHigh, yLabel }: Props): ReactElement {
  const palette = usePalette();
  const legend = [
    { label: 'Share the raising allele', colour: 'paleOrange', mark: 'box' },
    { label: 'Share the other', colour: 'paleBlue', mark: 'box' },
  ] as const;
  const frame = frameOf(size, [...legend], { bottom: strains ? 52 : 38 });
  const known = [...names.keys()].filter((founder) => !Number.isNaN(effects[founder]));
  const x = scaleBand<number>([...names.keys()], [frame.left, frame.right]);
  const y = scaleOver(
    known.flatMap((founder) => [-REACH, REACH].map((side) => effects[founder] + side * errors[founder])),
    [frame.bottom, frame.top],
  );
  const middleOf = (founder: number): number => (x(founder) ?? 0) + x.bandwidth() / 2;
  const ticks = names.map((name, founder) => ({ at: middleOf(founder), text: fitText(name, x.bandwidth()) }));
  return (
    <Plot frame={frame} x={{ label: 'Founder', ticks }} y={verticalAxis(y, yLabel)} isBare>
      {known.map((founder) => (
        <g key={founder}>
          <rect
            x={(x(founder) ?? 0) + 1}
            y={frame.top}
            width={Math.max(1, x.bandwidth() - 2)}
            height={frame.bottom - frame.top}
            fill={isHigh[founder] ? palette.paleOrange : palette.paleBlue}
          />
          <line
            x1={middleOf(founder)}
            x2={middleOf(founder)}
            y1={y(effects[founder] - REACH * errors[founder])}
            y2={y(effects[founder] + REACH * errors[founder])}
            stroke={palette.ink}
            strokeWidth={1.4}
          />
          <circle
            cx={middleOf(founder)}
            cy={y(effects[founder])}
            r={Math.min(6.5, x.bandwidth() / 3)}
            fill={
              names.length === EIGHT_COLOURS.length
                ? EIGHT_COLOURS[founder]
                : palette[isHigh[founder] ? 'orange' : 'blue']
            }
            stroke={palette.ink}
          />
        </g>
      ))}
      <Level frame={frame} y={y(0)} colour="muted" />
      {strains?.map((strain, founder) => (
        <text
          key={strain}
          x={middleOf(founder)}
          y={frame.bottom + 29}
          textAnchor="middle"
          fontSize={10}
          fill={palette.muted}
        >
          {strain}
        </text>
      ))}
    </Plot>
  );
}

/** `name` is the gene's or the trait's. */
export function founderEffectsFigure(catalog: Catalog, name: string, variant: number, effects: FounderEffects): Figure {
  const names = foundersIn(catalog) ?? [];
  const strains = catalog.cross?.type === 'do' && names.join('') === 'ABCDEFGH' ? DIVERSITY_OUTBRED : undefined;
  return {
    name: 'founder-effects',
    title: `Founder effects on ${name}`,
    caption: `Each founder’s effect at ${variantId(catalog, variant)}, with its 95% interval. If the locus has two alleles, the raising one is likeliest to come from ${highFoundersText(catalog, effects).replaceAll('+', ', ')}. A founder whose interval reaches both groups may belong to either.`,
    draw: (size) => (
      <FounderPlot size={size} names={names} strains={strains} yLabel="Effect of two copies" {...effects} />
    ),
  };
}
