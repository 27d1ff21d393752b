import type { ReactElement, ReactNode } from 'react';
import { counted, someOf, thousands } from '../../../base/words';
import { conventionsOf } from '../../../study/conventions';
import type { WholeStudy } from '../../../study/study';
import { withoutFlags } from '../../controls/notice';

const MOST_NAMES = 200;

/** A line that opens to show the names behind it. */
function Named({
  names,
  total = names.length,
  children,
}: {
  names: string[];
  total?: number;
  children: ReactNode;
}): ReactElement {
  if (names.length === 0) return <li>{children}</li>;
  const shown = names.slice(0, MOST_NAMES);
  return (
    <li>
      <details>
        <summary>{children}</summary>
        <p className="names">
          {shown.join(', ')}
          {total > shown.length && `, and ${thousands(total - shown.length)} more`}
        </p>
      </details>
    </li>
  );
}

/** How the samples matched, and all that was repaired or removed. */
export function StudyReport({ study }: { study: WholeStudy }): ReactElement {
  const { dataset, kept } = study.origin;
  const { sampleLists, repairs, notes } = dataset;
  const reasons = [...new Set(repairs.map(({ reason }) => reason))];
  return (
    <div className="figure-grid">
      <section className="card">
        <div className="card-head">
          <h2>Samples: {thousands(dataset.samples.length)} matched</h2>
        </div>
        <ul className="facts">
          {sampleLists.map(({ source, total, unmatched }, i) => (
            <Named key={i} names={unmatched}>
              {source}: {counted(total, 'sample')},{' '}
              {unmatched.length === 0 ? 'all matched' : <strong>{thousands(unmatched.length)} unmatched</strong>}
            </Named>
          ))}
          {reasons.map((reason) => {
            const pairs = repairs.filter((repair) => repair.reason === reason).map(({ names }) => names.join(' = '));
            return (
              <Named key={reason} names={pairs}>
                {counted(pairs.length, 'sample')} matched through {reason}, such as {pairs[0]}
              </Named>
            );
          })}
        </ul>
      </section>
      <section className="card">
        <div className="card-head">
          <h2>Removals and notes</h2>
        </div>
        <ul className="facts">
          {kept.removals.map(({ what, reason, count, ids }) => (
            <Named key={what + reason} names={ids} total={count}>
              <strong>{counted(count, what)} removed</strong>: {reason}
            </Named>
          ))}
          {kept.adjustedFor.length > 0 && <li>Adjusted for {someOf(kept.adjustedFor, 8)}.</li>}
          {conventionsOf(study).map((sentence) => (
            <li key={sentence}>{withoutFlags(sentence)}</li>
          ))}
          {kept.removals.length === 0 && <li>Nothing was removed.</li>}
          {notes.map(({ source, text }, i) => (
            <li key={i}>
              <span className="muted">{source}:</span> {withoutFlags(text)}
            </li>
          ))}
        </ul>
      </section>
    </div>
  );
}
