import type { ReactElement } from 'react';
import type { GeneDetail } from '../../../engine/lasso/gene-detail';
import { orientation } from '../../../engine/lasso/gene-fit';
import { addInto, rowsOfGene } from '../../../numerics/matrices/columns';
import { indices, union } from '../../../numerics/arrays/indices';
import { correlation, observedMean } from '../../../numerics/algebra/vectors';
import { Cells, ShadeKey } from '../../../plot/kit/cells';
import type { Figure, Size } from '../../../plot/kit/figure';
import { SERIES, usePalette } from '../../../plot/kit/palette';
import { setColour } from '../../../plot/locus/region';
import { Trajectories } from '../../../plot/trajectories';
import { genotypesAt } from '../../../study/block';
import { geneName, variantId, type Catalog } from '../../../study/genome/catalog';
import type { Subject } from '../../../study/study';
import { rowsOfSet, type SetsResult } from '../run';

const MOST_MEMBERS_MAPPED = 20;
const NEIGHBOURS = 12;
const MEMBERS_NAMED = 3;

/** `set` counts from 0, and is −1 for a variant in none. */
function LinkageMap({
  size,
  variants,
}: {
  size: Size;
  variants: { genotypes: Float64Array; set: number }[];
}): ReactElement {
  const palette = usePalette();
  const side = Math.min(size.height - 36, size.width - 150);
  const left = (size.width - side - 110) / 2;
  const step = side / variants.length;
  const sets = [...new Set(variants.map(({ set }) => set))].filter((set) => set >= 0).sort((a, b) => a - b);
  const colourOf = (set: number): string => palette[setColour(set + 1)];
  return (
    <>
      <Cells
        frame={{ left, right: left + side, top: 14, bottom: 14 + side }}
        rows={variants.length}
        columns={variants.length}
        valueAt={(row, column) => correlation(variants[row].genotypes, variants[column].genotypes) ** 2}
      />
      {variants.map(
        ({ set }, i) =>
          set >= 0 && (
            <path
              key={i}
              d={`M${(left + i * step).toFixed(1)} 4h${step.toFixed(1)}v8h${(-step).toFixed(1)}zM${left - 10} ${(14 + i * step).toFixed(1)}h8v${step.toFixed(1)}h-8z`}
              fill={colourOf(set)}
            />
          ),
      )}
      <text x={left + side / 2} y={side + 30} textAnchor="middle">
        Variants, in file order
      </text>
      <ShadeKey x={left + side + 12} y={22} from={0} labels={['r² 0', '1']} />
      {sets.map((set, i) => (
        <g key={set} transform={`translate(${left + side + 12} ${44 + 16 * i})`}>
          <rect y={-4} width={8} height={8} fill={colourOf(set)} />
          <text x={13} y={4}>{`Set ${set + 1}`}</text>
        </g>
      ))}
    </>
  );
}

export async function linkageFigure({ catalog, cohort }: Subject, result: SetsResult, gene: number): Promise<Figure> {
  const { variant, pip } = result.members;
  const sets = Array.from(rowsOfGene(result.sets, gene), (row) =>
    rowsOfSet(result, row)
      .sort((a, b) => pip[b] - pip[a])
      .map((member) => variant[member]),
  );
  const neighbours = sets.map(([lead]) =>
    indices(2 * NEIGHBOURS + 1, lead - NEIGHBOURS).filter((other) => other >= 0 && other < catalog.variants.ids.length),
  );
  const mapped = union([...sets.map((members) => members.subarray(0, MOST_MEMBERS_MAPPED)), ...neighbours]);
  const variants = (await genotypesAt(cohort, mapped)).map((genotypes, i) => ({
    genotypes,
    set: sets.findIndex((members) => members.includes(mapped[i])),
  }));
  return {
    name: 'set-linkage',
    title: `LD around the credible sets of ${geneName(catalog, gene)}`,
    caption: `Each set’s ${MOST_MEMBERS_MAPPED} likeliest members, marked at the edges, among the neighbours of its lead. Members of one set are inherited together; separate sets need not be.`,
    draw: (size) => <LinkageMap size={size} variants={variants} />,
  };
}

/** Undefined for a set of one variant, and if the Lasso gives no member any weight. */
export function setTrajectories(
  catalog: Catalog,
  result: SetsResult,
  row: number,
  detail: GeneDetail,
): Figure | undefined {
  const variants = Array.from(rowsOfSet(result, row), (member) => result.members.variant[member]);
  const lines = detail.trajectories
    .filter(({ variant }) => variants.includes(variant))
    .map(({ variant, weights }) => ({
      label: variantId(catalog, variant),
      weights: weights.map((weight) => orientation(weights) * weight),
    }))
    .sort((a, b) => observedMean(b.weights) - observedMean(a.weights));
  if (lines.length === 0 || variants.length < 2) return undefined;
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
      'The Lasso at its default settings. Where members trade weight from fit to fit while their sum holds, they can replace each other. Each weight is turned to be positive on average.',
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
