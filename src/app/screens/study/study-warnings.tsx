import type { ReactNode } from 'react';
import type { Study } from '../../../study/study';
import { Notice } from '../../controls/notice';

export function StudyWarnings({ study }: { study: Study }): ReactNode {
  return study.origin?.kept.warnings.map((warning) => (
    <Notice key={warning} kind="warning">
      {warning}
    </Notice>
  ));
}
