// The figures of a mediation scan: every gene's conditional LOD, and one gene against the target.
import { mean, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { counted } from '../base/words';
import { rowsAtLocus } from '../engine/mediation/mediate';
import { DECISIVE, MODELS, type Model } from '../engine/mediation/models';
import { calledAt, largestDrops, targetName, type Mediated } from '../engine/mediation/report';
import { targetNamed, transformedBeside } from '../engine/mediation/targets';
import { placeText } from '../engine/reporting/columns';
import { indicesWhere, pick } from '../numerics/arrays/indices';
import { chromosomeOf, geneName, hasPositions, type Catalog } from '../study/genome/catalog';
import type { Subject } from '../study/study';
import { shownExpression, shownValues } from './expression-by-genotype';
import { Dots, dotsLegend, Level, type DotSeries } from './kit/dots';
import type { Figure, Size } from './kit/figure';
import { ChromosomeBands, genomeScale } from './kit/genome';
import { SERIES, usePalette } from './kit/palette';
import { axisOf, frameOf, Plot, scaleOver, verticalAxis } from './kit/plot';
import { fitText, fixed, textWidth } from './kit/text';
import { classesAt } from './locus-classes';

const MOST_LABELLED = 4;
const LINE_HEIGHT = 12;

interface Scan {
  catalog: Catalog;
  of: Mediated;
  locus: number;
  /** A row of the mediation's genes. */
  selected?: number;
  onPick?: (gene: number) => void;
}

function ConditionalLods({
  size,
  catalog,
  of: { mediation },
  locus,
  selected,
  onPick,
}: Scan & { size: Size }): ReactElement {
  const palette = usePalette();
  const [{ genes }, whole, rows] = [mediation, mediation.loci.lod[locus], rowsAtLocus(mediation, locus)];
  // A gene with gaps has a LOD of its own, so it is its drop that is drawn.
  const heightOf = (row: number): number => Math.max(0, whole - genes.lod[row] + genes.lodGiven[row]);
  const series: DotSeries[] = [
    { label: 'Called causal', colour: 'orange', rows: calledAt(mediation, locus) },
    {
      label: 'Has an eQTL here',
      colour: 'blue',
      rows: rows.filter((row) => genes.rank[row] > 0 && !genes.isCalled[row]),
    },
    { label: 'Other genes', colour: 'faint', rows: rows.filter((row) => !(genes.rank[row] > 0)) },
  ];
  const frame = frameOf(size, [...dotsLegend(series), { label: 'LOD with no gene', colour: 'ink', dash: '4 3' }]);
  const x = genomeScale(catalog, 'genes', [frame.left, frame.right]);
  const top = rows.reduce((most, row) => Math.ceil(Math.max(most, heightOf(row))), Math.ceil(whole));
  const y = scaleLinear([0, 1.03 * top], [frame.bottom, frame.top]);
  const place = (row: number): [number, number] => [x.at(genes.gene[row]), y(heightOf(row))];
  const wanted = new Set([
    ...(selected === undefined ? [] : [selected]),
    ...largestDrops(mediation, locus, 2),
    ...calledAt(mediation, locus),
  ]);
  const labels: { text: string; left: number; right: number; at: number }[] = [];
  for (const row of [...wanted].slice(0, MOST_LABELLED + 1)) {
    const [[across, down], text] = [place(row), fitText(geneName(catalog, genes.gene[row]), 130)];
    const left = across + 9 + textWidth(text) > frame.right ? across - 9 - textWidth(text) : across + 9;
    const label = { text, left, right: left + textWidth(text), at: Math.min(down + 4, frame.bottom - 3) };
    const isClear = labels.every(
      (other) => Math.abs(other.at - label.at) >= LINE_HEIGHT || other.right < label.left || label.right < other.left,
    );
    if (isClear && !Number.isNaN(across)) labels.push(label);
  }
  return (
    <Plot frame={frame} x={x.axis} y={verticalAxis(y, 'LOD given the gene')}>
      <ChromosomeBands frame={frame} bands={x.bands} />
      <Dots
        frame={frame}
        series={series}
        place={place}
        selected={selected}
        onPick={onPick && ((row) => onPick(genes.gene[row]))}
      />
      <Level frame={frame} y={y(whole)} />
      {labels.map(({ text, left, at }, i) => (
        <text key={i} x={left.toFixed(1)} y={at.toFixed(1)} fill={palette.ink} pointerEvents="none">
          {text}
        </text>
      ))}
    </Plot>
  );
}

export function conditionalLodFigure(scan: Scan): Figure {
  const { catalog, of, locus } = scan;
  const genes = pick(of.mediation.genes.gene, rowsAtLocus(of.mediation, locus));
  const unplaced = hasPositions(catalog.genes)
    ? genes.filter((gene) => chromosomeOf(catalog.genes, gene) < 0).length
    : 0;
  return {
    name: 'mediation-scan',
    title: `${targetName(catalog, of, locus)} at ${placeText(catalog, of.loci.variant[locus])}, given each gene`,
    caption: `Each dot is a gene, at its own place. The lower it lies, the more of the locus’s LOD goes when its expression is a covariate.${unplaced > 0 ? ` ${counted(unplaced, 'gene')} with no position can be found only in the table.` : ''}`,
    hint: 'Click a gene to see it against the target.',
    isWide: true,
    height: 220,
    draw: (size) => <ConditionalLods size={size} {...scan} />,
  };
}

function ModelBars({
  size,
  bics,
  names,
}: {
  size: Size;
  bics: Record<Model, number>;
  names: Record<string, string>;
}): ReactElement {
  const palette = usePalette();
  const best = Math.min(...Object.values(bics));
  const frame = frameOf(size, [{ label: 'Strong evidence against', colour: 'ink', dash: '4 3' }], {
    left: 16,
    right: 40,
  });
  const x = scaleLinear(
    [0, Math.max(2 * DECISIVE, Math.max(...Object.values(bics)) - best)],
    [frame.left, frame.right],
  );
  const step = (frame.bottom - frame.top) / 3;
  return (
    <Plot frame={frame} x={axisOf(x, 'BIC above that of the best model')} y={{ label: '', ticks: [] }}>
      {(Object.keys(MODELS) as Model[]).map((model, i) => {
        const [top, end] = [frame.top + i * step, x(bics[model] - best)];
        const path = MODELS[model].replace(/gene|target/g, (word) => fitText(names[word], 120));
        return (
          <g key={model}>
            <text x={frame.left} y={top + 16}>
              <tspan fontWeight="bold">{model[0].toUpperCase() + model.slice(1)}:</tspan> {path}
            </text>
            <rect
              x={frame.left}
              y={top + 22}
              width={(end - frame.left + 2).toFixed(1)}
              height={14}
              fill={bics[model] === best ? palette.orange : palette.faint}
            />
            <path d={`M${x(DECISIVE).toFixed(1)} ${top + 20}v18`} stroke={palette.ink} strokeDasharray="4 3" />
            <text x={(Math.max(end, x(DECISIVE)) + 7).toFixed(1)} y={top + 33}>
              {bics[model] === best ? 'best' : fixed(bics[model] - best, 1)}
            </text>
          </g>
        );
      })}
    </Plot>
  );
}

export function modelsFigure(catalog: Catalog, of: Mediated, row: number): Figure {
  const { genes } = of.mediation;
  const names = { gene: geneName(catalog, genes.gene[row]), target: targetName(catalog, of, genes.locus[row]) };
  const bics = { causal: genes.causal[row], reactive: genes.reactive[row], independent: genes.independent[row] };
  return {
    name: 'mediation-models',
    title: `Three models of ${names.gene} and ${names.target}`,
    caption: `The model with the shortest bar fits best. It is preferred only if both of the others are at least ${DECISIVE} behind.`,
    draw: (size) => <ModelBars size={size} bics={bics} names={names} />,
  };
}

interface ScatterProps extends Record<'across' | 'up', { values: Float64Array; label: string }> {
  size: Size;
  series: DotSeries[];
}

function Scatter({ size, across, up, series }: ScatterProps): ReactElement {
  const palette = usePalette();
  const frame = frameOf(size, dotsLegend(series));
  const x = scaleOver(across.values, [frame.left, frame.right]);
  const y = scaleOver(up.values, [frame.bottom, frame.top]);
  return (
    <Plot frame={frame} x={axisOf(x, across.label)} y={verticalAxis(y, up.label)}>
      <g opacity={0.6}>
        <Dots frame={frame} series={series} place={(sample) => [x(across.values[sample]), y(up.values[sample])]} />
      </g>
      {series.map(({ label, colour, rows }) => (
        <circle
          key={label}
          cx={x(mean(pick(across.values, rows)) ?? 0).toFixed(1)}
          cy={y(mean(pick(up.values, rows)) ?? 0).toFixed(1)}
          r={7}
          fill={palette[colour]}
          stroke={palette.ink}
          strokeWidth={1.5}
        />
      ))}
    </Plot>
  );
}

export async function targetByMediator(subject: Subject, of: Mediated, locus: number, gene: number): Promise<Figure> {
  const { catalog, cohort } = subject;
  const [variant, target, mediator] = [of.loci.variant[locus], targetName(catalog, of, locus), geneName(catalog, gene)];
  const up = shownValues(
    cohort,
    transformedBeside(cohort, targetNamed(subject, of.names[of.loci.target[locus]], '')),
    target,
  );
  const across = shownExpression(cohort, gene, mediator);
  const { classOf, ...axis } = await classesAt(subject, variant, () => up.values);
  const series = axis.classes
    .map((label, i) => ({
      label: `${i === 0 ? `${axis.label}: ` : ''}${label}`,
      colour: SERIES[i % SERIES.length],
      rows: indicesWhere(
        classOf.length,
        (sample) => classOf[sample] === i && !Number.isNaN(across.values[sample] + up.values[sample]),
      ),
    }))
    .filter(({ rows }) => rows.length > 0);
  return {
    name: 'target-by-mediator',
    title: `${target} against ${mediator}, by genotype`,
    caption:
      'Each dot is an individual, and each disc the mean of a genotype. If the gene carries the effect, the genotypes follow one line, with the slope that each has within itself.',
    draw: (size) => <Scatter size={size} across={across} up={up} series={series} />,
  };
}
