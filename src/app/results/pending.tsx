import type { ReactNode } from 'react';
import { Notice } from '../controls/notice';
import type { Answer } from './use-request';

/** What stands in for an answer that has not come, or will not. */
export function Pending({ answer, children }: { answer: Answer<unknown>; children: string }): ReactNode {
  if (answer.state === 'failed') return <Notice kind="error">{answer.problem}</Notice>;
  return (
    answer.state === 'waiting' && (
      <p className="muted" role="status">
        {children}
      </p>
    )
  );
}
