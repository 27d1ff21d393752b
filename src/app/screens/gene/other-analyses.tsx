import type { ReactElement } from 'react';
import type { Analysis } from '../../../engine/analysis';
import { goTo } from '../../state/view';

interface Props {
  /** What is true of them all. */
  heading: string;
  lines: { analysis: Analysis; label: string; tab?: string }[];
}

/** One line for all the analyses that have nothing to list. */
export function OtherAnalyses({ heading, lines }: Props): ReactElement | undefined {
  if (lines.length === 0) return undefined;
  return (
    <div>
      <dt className="muted">{heading}</dt>
      <dd>
        <p className="items">
          {lines.map(({ analysis, label, tab }) => (
            <button key={label} type="button" className="link" onClick={() => goTo(analysis.name, tab)}>
              {label}
            </button>
          ))}
        </p>
      </dd>
    </div>
  );
}

export function NotRun({ lines }: { lines: { analysis: Analysis; found?: object }[] }): ReactElement {
  const analyses = new Set(
    lines.filter(({ analysis, found }) => !found && !analysis.isUnlisted).map(({ analysis }) => analysis),
  );
  return (
    <OtherAnalyses
      heading="Not run"
      lines={Array.from(analyses, (analysis) => ({ analysis, label: analysis.title }))}
    />
  );
}
