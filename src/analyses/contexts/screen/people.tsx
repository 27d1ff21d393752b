import { mean, scaleBand } from 'd3';
import type { ReactElement } from 'react';
import { comparableContexts, sliceContext } from '../../../engine/contexts/phenotypes';
import { plainModelOf } from '../../../engine/contexts/scale';
import { contextsOf, derivingFor } from '../../../engine/contexts/sweep';
import { once } from '../../../base/once';
import { Workspace } from '../../../numerics/wasm/workspace';
import type { Figure, Size } from '../../../plot/kit/figure';
import type { LegendItem } from '../../../plot/kit/legend';
import { SERIES, usePalette } from '../../../plot/kit/palette';
import { dotsPath, frameOf, pathThrough, Plot, scaleOver, verticalAxis } from '../../../plot/kit/plot';
import { fitText } from '../../../plot/kit/text';
import { classesAt } from '../../../plot/locus-classes';
import { readTransformed } from '../../../study/expression/read';
import { geneName } from '../../../study/genome/catalog';
import type { Subject } from '../../../study/study';
import type { ContextsResult } from '../finish';
import { scaleText } from '../words';

/** With more contexts than this, the figure takes a whole row, and each individual's line would only be a blur. */
const MOST_WITH_LINES = 6;
const GOLDEN_RATIO = 0.618_033_988_75;

const workspace = once(() => new Workspace());

interface Drawn {
  names: string[];
  /** By context, with a value for each individual. */
  values: Float64Array[];
  classOf: ArrayLike<number>;
  classes: string[];
  xLabel: string;
  yLabel: string;
}

function PairedLines({ size, names, values, classOf, classes, xLabel, yLabel }: Drawn & { size: Size }): ReactElement {
  const palette = usePalette();
  const colourOf = (index: number): (typeof SERIES)[number] => SERIES[index % SERIES.length];
  const frame = frameOf(
    size,
    classes.map((label, index): LegendItem => ({ label, colour: colourOf(index) })),
  );
  const x = scaleBand<number>([...names.keys()], [frame.left, frame.right]);
  const y = scaleOver(
    values.flatMap((own) => [...own]),
    [frame.bottom, frame.top],
  );
  const step = Math.min(22, (0.7 * x.bandwidth()) / classes.length);
  const placeOf = (context: number, index: number): number =>
    (x(context) ?? 0) + x.bandwidth() / 2 + step * (index - (classes.length - 1) / 2);
  const ticks = names.map((name, context) => ({
    at: (x(context) ?? 0) + x.bandwidth() / 2,
    text: fitText(name, x.bandwidth() - 4),
  }));
  return (
    <Plot frame={frame} x={{ label: xLabel, ticks }} y={verticalAxis(y, yLabel)}>
      {classes.map((label, index) => {
        // In order of value, so that no sample's place in the files shows.
        const individuals = [...values[0].keys()]
          .filter((individual) => classOf[individual] === index)
          .map((individual) => values.map((own) => own[individual]))
          .sort((a, b) => (mean(a) ?? 0) - (mean(b) ?? 0));
        const pointsOf = (own: number[], shift = 0): [number, number][] =>
          own.flatMap((value, context) => (Number.isNaN(value) ? [] : [[placeOf(context, index) + shift, y(value)]]));
        const lines = individuals.map((own, rank) => pointsOf(own, 0.6 * step * (((rank * GOLDEN_RATIO) % 1) - 0.5)));
        const means = pointsOf(values.map((_, context) => mean(individuals, (own) => own[context]) ?? NaN));
        const colour = palette[colourOf(index)];
        return (
          <g key={label}>
            {names.length <= MOST_WITH_LINES && (
              <path
                d={lines.map(pathThrough).join('')}
                fill="none"
                stroke={colour}
                strokeWidth={0.6}
                strokeOpacity={0.22}
              />
            )}
            <path d={dotsPath(lines.flat(), 1.7)} fill={colour} fillOpacity={0.6} />
            <path d={pathThrough(means)} fill="none" stroke={colour} strokeWidth={2.5} />
            <path d={dotsPath(means, 4)} fill={colour} stroke={palette.paper} />
          </g>
        );
      })}
    </Plot>
  );
}

/** The individuals behind a locus, as the test of a difference sees them. */
export async function contextsByGenotype(
  subject: Subject,
  result: ContextsResult,
  gene: number,
  variant: number,
): Promise<Figure[]> {
  const { catalog, cohort } = subject;
  const contexts = contextsOf(cohort);
  const { classOf, dosages, ...axis } = await classesAt(subject, variant, () => readTransformed(cohort, gene));
  const models = contexts.map((context, i) => ({
    ...plainModelOf(context),
    comparedOn: result.contexts[i].comparedOn,
  }));
  const genes = { expression: contexts.map((context) => sliceContext(context, [gene])), leads: [dosages] };
  const adjusted = comparableContexts(derivingFor(cohort, models), genes, workspace());
  const drawn = [...contexts.keys()].filter((context) => adjusted[context][0]);
  if (drawn.length === 0) return [];
  const isAdjusted = contexts.some(({ adjustment }) => adjustment.basis.length > 1);
  const lines =
    drawn.length <= MOST_WITH_LINES ? 'A thin line joins one individual’s samples, and a' : 'Each dot is a sample. A';
  const props: Drawn = {
    names: drawn.map((context) => contexts[context].name),
    values: drawn.map((context) => adjusted[context][0] as Float64Array),
    classOf,
    classes: axis.classes,
    xLabel: `Coloured by ${axis.label}`,
    yLabel: isAdjusted ? 'Expression (adjusted)' : 'Expression',
  };
  return [
    {
      name: 'contexts-by-genotype',
      title: `${geneName(catalog, gene)} by genotype and context`,
      caption: `${lines} thick line joins a genotype’s means, in ${scaleText(result)}. Where the thick lines are not parallel, the eQTL differs.${drawn.length < contexts.length ? ' Contexts that hardly express the gene are left out.' : ''}`,
      isWide: drawn.length > MOST_WITH_LINES,
      draw: (size) => <PairedLines size={size} {...props} />,
    },
  ];
}
