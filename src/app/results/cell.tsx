import type { ReactNode } from 'react';
import { brief, fixed, shortProbability } from '../../plot/kit/text';
import type { Column } from '../../base/table';
import { thousands } from '../../base/words';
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
  const size = Math.abs(value);
  return size >= 1000 || (size > 0 && size < 0.001) ? brief(value) : fixed(value, size < 0.9995 ? 3 : 2);
}
