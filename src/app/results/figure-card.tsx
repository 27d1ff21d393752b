import { type ReactElement, type ReactNode, useState } from 'react';
import { Canvas, type Figure, type Size, USUAL_HEIGHT } from '../../plot/kit/figure';
import { explain } from '../../base/input-error';
import { Notice } from '../controls/notice';
import { PdfDialog } from './pdf-dialog';
import { useWidth } from './use-width';

function ExportButtons({
  title,
  exported,
  size,
  onProblem,
}: {
  title: string;
  exported: () => Figure;
  size: Size;
  onProblem: (problem: string) => void;
}): ReactElement {
  const [isChoosingSize, setIsChoosingSize] = useState(false);
  const report = (work: Promise<void>): void => void work.catch((error: unknown) => onProblem(explain(error)));
  const save = (format: 'svg' | 'png') => () =>
    report(import('./export-figure').then(({ exportFigure }) => exportFigure(exported(), size, format)));
  const actions = { SVG: save('svg'), PNG: save('png'), PDF: () => setIsChoosingSize(true) };
  return (
    <div className="exports">
      {Object.entries(actions).map(([format, action]) => (
        <button key={format} type="button" className="quiet" aria-label={`Save ${title} as ${format}`} onClick={action}>
          {format}
        </button>
      ))}
      {isChoosingSize && (
        <PdfDialog
          figure={exported()}
          shown={size}
          onSave={(millimetres) =>
            report(import('./export-pdf').then(({ exportPdf }) => exportPdf(exported(), millimetres)))
          }
          onClose={() => setIsChoosingSize(false)}
        />
      )}
    </div>
  );
}

interface Props {
  figure: Figure;
  /** Controls, beside the title. */
  tools?: ReactNode;
  /** Wraps the drawing, to make it interactive. */
  wrap?: (drawing: ReactNode, size: Size) => ReactNode;
  /** What a file holds, where that is not just what is on screen. */
  exported?: (size: Size) => Figure;
}

export function FigureCard({
  figure,
  tools,
  wrap = (drawing) => drawing,
  exported = () => figure,
}: Props): ReactElement {
  const [ref, width] = useWidth();
  const [problem, setProblem] = useState<string>();
  const size = { width, height: figure.height ?? USUAL_HEIGHT };
  return (
    <figure className={figure.isWide ? 'card wide' : 'card'} data-figure={figure.name}>
      <div className="card-head">
        <h3 title={figure.title}>{figure.title}</h3>
        {tools}
        <ExportButtons title={figure.title} exported={() => exported(size)} size={size} onProblem={setProblem} />
      </div>
      {problem && <Notice kind="error">{problem}</Notice>}
      <div ref={ref} className="drawing" style={{ height: size.height }}>
        {width > 0 && wrap(<Canvas figure={figure} size={size} />, size)}
      </div>
      <figcaption>
        {figure.caption} {figure.hint}
      </figcaption>
    </figure>
  );
}
