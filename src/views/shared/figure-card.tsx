import { type ReactElement, type ReactNode, useState } from 'react';
import { Canvas, type Figure, type Size, USUAL_HEIGHT } from '../../figures/kit/figure';
import { explain } from '../../study/input-error';
import { Notice } from '../controls/notice';
import { useWidth } from './use-width';

const FORMATS = ['svg', 'png'] as const;

function ExportButtons({
  figure,
  size,
  onProblem,
}: {
  figure: Figure;
  size: Size;
  onProblem: (problem: string) => void;
}): ReactElement {
  const save = (format: (typeof FORMATS)[number]): void =>
    void import('./export-figure')
      .then(({ exportFigure }) => exportFigure(figure, size, format))
      .catch((error: unknown) => onProblem(explain(error)));
  return (
    <span className="exports">
      {FORMATS.map((format) => (
        <button
          key={format}
          type="button"
          className="quiet"
          aria-label={`Save ${figure.title} as ${format.toUpperCase()}`}
          onClick={() => save(format)}
        >
          {format.toUpperCase()}
        </button>
      ))}
    </span>
  );
}

interface Props {
  figure: Figure;
  /** Across the whole row of a grid. */
  isWide?: boolean;
  /** Controls, beside the title. */
  tools?: ReactNode;
  /** Wraps the drawing, to make it interactive. */
  wrap?: (drawing: ReactNode, size: Size) => ReactNode;
}

export function FigureCard({ figure, isWide, tools, wrap = (drawing) => drawing }: Props): ReactElement {
  const [ref, width] = useWidth();
  const [problem, setProblem] = useState<string>();
  const size = { width, height: figure.height ?? USUAL_HEIGHT };
  return (
    <figure className={isWide ? 'card wide' : 'card'} data-figure={figure.name}>
      <div className="card-head">
        <h3 title={figure.title}>{figure.title}</h3>
        {tools}
        <ExportButtons figure={figure} size={size} onProblem={setProblem} />
      </div>
      {problem && <Notice kind="error">{problem}</Notice>}
      <div ref={ref} className="drawing" style={{ height: size.height }}>
        {width > 0 && wrap(<Canvas figure={figure} size={size} />, size)}
      </div>
      <figcaption>{figure.caption}</figcaption>
    </figure>
  );
}

export function FigureGrid({ figures, isThreeAcross }: { figures: Figure[]; isThreeAcross?: boolean }): ReactElement {
  return (
    <div className={isThreeAcross ? 'figure-grid three' : 'figure-grid'}>
      {figures.map((figure) => (
        <FigureCard key={figure.name} figure={figure} />
      ))}
    </div>
  );
}
