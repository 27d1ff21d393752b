import { useContext, useState, type MouseEvent, type ReactElement, type ReactNode } from 'react';
import { explain } from '../../base/input-error';
import { Canvas, heightOf, type Figure, type Size } from '../../plot/kit/figure';
import { withLabels } from '../../plot/kit/labels';
import { MOST_PANELS, panelLetter } from '../../plot/panel-page';
import { withSetName } from '../../study/contexts/summary';
import { Notice } from '../controls/notice';
import { changePanels, useLabelEdits, usePanels } from '../state/panels';
import { goTo } from '../state/view';
import { ShownSet, useFilePrefix } from './download';
import { LabelDialog } from './label-dialog';
import { PdfDialog } from './pdf-dialog';
import { useWidth } from './use-width';

interface Props {
  figure: Figure;
  /** Controls, beside the title. */
  tools?: ReactNode;
  /** Goes under the caption. */
  footer?: ReactNode;
  /** Wraps the drawing, to make it interactive. */
  wrap?: (drawing: ReactNode, size: Size) => ReactNode;
  /** What a file holds, where that is not just what is on screen. */
  exported?: (size: Size) => Figure;
  /** For the page of panels itself, which has no title of its own and cannot be a panel or be edited. */
  heading?: string;
}

export function FigureCard({
  figure,
  tools,
  footer,
  wrap = (drawing) => drawing,
  exported: untitled = () => figure,
  heading,
}: Props): ReactElement {
  const [ref, width] = useWidth();
  const prefix = useFilePrefix();
  const set = useContext(ShownSet);
  const exported = (size: Size): Figure => {
    const own = untitled(size);
    return { ...own, title: withSetName(own.title, set) };
  };
  const panels = usePanels(({ figures }) => figures);
  const [problem, setProblem] = useState<string>();
  const name = prefix + figure.name;
  const edits = useLabelEdits((all) => all[name]);
  const [dialog, setDialog] = useState<'pdf' | { title: string; axes: string[] }>();
  const [added, setAdded] = useState<{ title: string; panel: Figure }>();

  const size = { width, height: heightOf(figure, width) };
  const shown = withLabels(figure, edits);
  const title = heading ?? (shown.title || figure.title);
  const panel = added?.title === figure.title ? panels.indexOf(added.panel) : -1;
  const toSave = (): Figure => ({ ...withLabels(exported(size), edits), name });
  const report = (work: Promise<void>): void => void work.catch((error: unknown) => setProblem(explain(error)));
  const save = (format: 'svg' | 'png') => () =>
    report(import('./export-figure').then(({ exportFigure }) => exportFigure(toSave(), size, format)));

  function edit({ currentTarget }: MouseEvent): void {
    const labels = currentTarget.closest('figure')?.querySelectorAll<SVGElement>('[data-axis]') ?? [];
    const axes = new Set(Array.from(labels, ({ dataset }) => dataset.axis ?? ''));
    setDialog({ title: exported(size).title, axes: [...axes] });
  }

  function addPanel(): void {
    if (panels.length === MOST_PANELS) {
      return setProblem(`A page holds up to ${MOST_PANELS} panels. Remove one on Save.`);
    }
    const own = { ...exported(size), name };
    changePanels((figures) => [...figures, own]);
    setAdded({ title: figure.title, panel: own });
  }

  const button = (text: string, label: string, onClick: (event: MouseEvent) => void): ReactElement => (
    <button type="button" className="quiet" aria-label={label} title={label} onClick={onClick}>
      {text}
    </button>
  );
  return (
    <figure className={figure.isWide ? 'card wide' : 'card'} data-figure={figure.name}>
      <div className="card-head">
        <h3 title={title}>{title}</h3>
        {tools}
        <div className="exports">
          {!heading && button('Edit', `Edit the labels of ${title}`, edit)}
          {!heading && button('+ Panel', `Add ${title} to the page of panels`, addPanel)}
          {button('SVG', `Save ${title} as SVG`, save('svg'))}
          {button('PNG', `Save ${title} as PNG`, save('png'))}
          {button('PDF', `Save ${title} as PDF`, () => setDialog('pdf'))}
        </div>
      </div>
      {dialog === 'pdf' && (
        <PdfDialog
          figure={toSave()}
          shown={size}
          onSave={(millimetres) =>
            report(import('./export-pdf').then(({ exportPdf }) => exportPdf(toSave(), millimetres)))
          }
          onClose={() => setDialog(undefined)}
        />
      )}
      {typeof dialog === 'object' && (
        <LabelDialog
          {...dialog}
          edits={edits}
          onChange={(changed) => useLabelEdits.setState({ [name]: changed })}
          onClose={() => setDialog(undefined)}
        />
      )}
      {problem && <Notice kind="error">{problem}</Notice>}
      {panel >= 0 && (
        <Notice kind="info" action={{ label: 'See the page', onClick: () => goTo('save') }}>
          This is panel {panelLetter(panel)} of the page of panels.
        </Notice>
      )}
      <div ref={ref} className="drawing" style={{ height: size.height }}>
        {width > 0 && wrap(<Canvas figure={{ ...shown, title }} size={size} />, size)}
      </div>
      <figcaption>
        {figure.caption} {figure.hint} {footer}
      </figcaption>
    </figure>
  );
}
