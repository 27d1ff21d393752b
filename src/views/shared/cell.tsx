import type { ReactNode } from 'react';
import { brief, fixed, shortProbability } from '../../figures/kit/text';
import type { Column } from '../../methods/table';
import { thousands } from '../../study/words';
import { textOf } from './table-order';

const MISSING = '–';

export function cellContent(column: Column, row: number): ReactNode {
  if (column.kind === 'flag') return column.value(row) ? 'yes' : <span className="muted">no</span>;
  if (column.kind === 'text') {
    const text = textOf(column, row) || MISSING;
    return column.name === 'kind' ? (
      <span className={`kind ${text}`}>{text}</span>
    ) : (
      <span title={column.value(row)}>{text}</span>
    );
  }
  const value = column.value(row);
  if (Number.isNaN(value)) return MISSING;
  if (column.kind === 'probability') return shortProbability(value);
  if (column.kind === 'count') return thousands(value);
  return value === 0 || (Math.abs(value) >= 0.01 && Math.abs(value) < 1000) ? fixed(value) : brief(value);
}
