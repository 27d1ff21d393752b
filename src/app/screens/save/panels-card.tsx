import { useMemo, type ReactElement } from 'react';
import { withLabels } from '../../../plot/kit/labels';
import { panelLetter, panelPage } from '../../../plot/panel-page';
import { FigureCard } from '../../results/figure-card';
import { changePanels, useLabelEdits, usePanels } from '../../state/panels';

export function PanelsCard(): ReactElement {
  const [chosen, edits] = [usePanels((state) => state.figures), useLabelEdits()];
  const figures = useMemo(() => chosen.map((figure) => withLabels(figure, edits[figure.name])), [chosen, edits]);
  const page = useMemo(() => panelPage(figures), [figures]);
  return (
    <>
      <section className="card">
        <div className="card-head">
          <h2>A figure of several panels</h2>
        </div>
        <ul className="offers panels">
          {figures.map(({ title, name }, i) => (
            <li key={i}>
              <strong>{panelLetter(i)}</strong>
              <input
                type="text"
                aria-label={`The title of panel ${panelLetter(i)}`}
                value={title}
                onChange={({ target }) =>
                  useLabelEdits.setState({ [name]: new Map(edits[name]).set(chosen[i].title, target.value) })
                }
              />
              <button
                type="button"
                className="quiet"
                disabled={i === 0}
                aria-label={`Move panel ${panelLetter(i)} up`}
                onClick={() => changePanels((all) => all.toSpliced(i - 1, 2, all[i], all[i - 1]))}
              >
                Move up
              </button>
              <button
                type="button"
                className="quiet"
                aria-label={`Remove panel ${panelLetter(i)}`}
                onClick={() => changePanels((all) => all.toSpliced(i, 1))}
              >
                Remove
              </button>
            </li>
          ))}
          <li>
            <p className="muted">
              Press <strong>+ Panel</strong> on any figure to add it to a page of lettered panels, and its{' '}
              <strong>Edit</strong> to change its labels here too. The page is not part of the project, so save it
              before you close or reload this tab.
            </p>
          </li>
        </ul>
      </section>
      {figures.length > 0 && <FigureCard figure={page} heading="The page of panels" />}
    </>
  );
}
