import type { ReactElement } from 'react';
import type { GeneDetail } from '../methods/lasso/gene-fit';
import { orientation } from '../methods/lasso/weight-pairs';
import { rowsOfGene, rowsOfSet, type SetsResult } from '../methods/sets/run';
import { addInto } from '../numerics/columns';
import { correlation, observedMean } from '../numerics/vectors';
import { geneName, type Catalog } from '../study/catalog';
import { readGenotypes } from '../study/cohort';
import type { Study } from '../study/prepare';
import { Cells, ShadeKey } from './kit/cells';
import type { Figure, Size } from './kit/figure';
import { SERIES, usePalette } from './kit/palette';
import { frameOf, Plot, type Tick } from './kit/plot';
import { Trajectories } from './trajectories';

const MOST_MEMBERS_MAPPED = 40;
const MEMBERS_NAMED = 3;

/** `sets` holds each member's genotypes. */
function LinkageMap({ size, sets }: { size: Size; sets: Float64Array[][] }): ReactElement {
  const palette = usePalette();
  const members = sets.flat();
  const side = Math.min(size.height - 62, size.width - 72);
  const frame = {
    ...frameOf(size, [], { left: (size.width - side) / 2, right: (size.width - side) / 2 }),
    top: 24,
    bottom: 24 + side,
  };
  const edges = [0, ...sets].map((_, i) => (side * sets.slice(0, i).flat().length) / members.length);
  const ticks = (start: number, prefix: string): Tick[] =>
    sets.map((_, i) => ({ at: start + (edges[i] + edges[i + 1]) / 2, text: `${prefix}${i + 1}` }));
  return (
    <Plot
      frame={frame}
      x={{ label: 'Members, set by set', ticks: ticks(frame.left, '') }}
      y={{ label: '', ticks: ticks(frame.top, 'Set ') }}
      isBare
    >
      <ShadeKey x={frame.left} y={10} from={0} labels={['r² = 0', '1']} />
      <Cells
        frame={frame}
        rows={members.length}
        columns={members.length}
        valueAt={(row, column) => correlation(members[row], members[column]) ** 2}
      />
      {sets.map((_, i) => (
        <rect
          key={i}
          x={frame.left + edges[i]}
          y={frame.top + edges[i]}
          width={edges[i + 1] - edges[i]}
          height={edges[i + 1] - edges[i]}
          fill="none"
          stroke={palette.ink}
        />
      ))}
    </Plot>
  );
}

export function linkageFigure({ catalog, cohort }: Study, result: SetsResult, gene: number): Figure {
  const { variant, pip } = result.members;
  const sets = Array.from(rowsOfGene(result.sets, gene), (row) => {
    const likeliest = rowsOfSet(result, row)
      .sort((a, b) => pip[b] - pip[a])
      .slice(0, MOST_MEMBERS_MAPPED)
      .sort();
    return Array.from(likeliest, (member) => readGenotypes(cohort, variant[member]));
  });
  return {
    name: 'set-linkage',
    title: `Linkage among the sets of ${geneName(catalog, gene)}`,
    caption: `Members of one set are inherited together; separate sets need not be. At most the ${MOST_MEMBERS_MAPPED} likeliest of each are drawn.`,
    draw: (size) => <LinkageMap size={size} sets={sets} />,
  };
}

/** Undefined if the Lasso gives no member any weight. */
export function setTrajectories(
  catalog: Catalog,
  result: SetsResult,
  row: number,
  detail: GeneDetail,
): Figure | undefined {
  const variants = (['members', 'ties'] as const).flatMap((table) =>
    Array.from(rowsOfSet(result, row, table), (member) => result[table].variant[member]),
  );
  const lines = detail.trajectories
    .filter(({ variant }) => variants.includes(variant))
    .map(({ variant, weights }) => ({
      label: catalog.variants.ids[variant],
      weights: weights.map((weight) => orientation(weights) * weight),
    }))
    .sort((a, b) => observedMean(b.weights) - observedMean(a.weights));
  if (lines.length === 0) return undefined;
  const sum = new Float64Array(lines[0].weights.length);
  for (const { weights } of lines) addInto(sum, weights);
  const highlighted = [
    ...lines.slice(0, MEMBERS_NAMED).map((line, i) => ({ ...line, colour: SERIES[i] })),
    { label: 'Sum', weights: sum, colour: 'ink' as const },
  ];
  return {
    name: 'set-trajectories',
    title: `Lasso weights in set ${result.sets.set[row]} of ${geneName(catalog, result.sets.gene[row])}`,
    caption:
      'From fit to fit the members trade weight, while their sum holds. Each weight is turned to be positive on average.',
    draw: (size) => (
      <Trajectories
        size={size}
        highlighted={highlighted}
        others={lines.slice(MEMBERS_NAMED).map(({ weights }) => weights)}
        othersLabel="Other members"
      />
    ),
  };
}
