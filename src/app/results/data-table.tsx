import {
  useEffect,
  useEffectEvent,
  useId,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { shownColumns, type Column, type Table } from '../../base/table';
import { counted, thousands } from '../../base/words';
import { evenlySpaced } from '../../numerics/arrays/indices';
import { textWidth } from '../../plot/kit/text';
import { changeTableView, useTableViews } from '../state/table-views';
import { cellContent } from './cell';
import { downloadTable, useFilePrefix } from './download';
import { textOf, type Sort } from './table-order';
import { useArranged } from './use-arranged';
import { ROW_HEIGHT, useRowWindow, useVisibleRows } from './use-row-window';

/** A browser stops an element's height at a little over this many rows. */
const MOST_ROWS_SHOWN = 600_000;
const ROWS_MEASURED = 200;

interface Props {
  title: string;
  /** Its `columns` should keep their identity while only its rows change. */
  table: Table;
  /** One more than the largest row that the table could ever hold. */
  size: number;
  selected?: number;
  onSelect?: (row: number) => void;
  /** In a laptop's window. A taller one shows more. */
  visibleRows?: number;
  /** Shown in place of no rows. */
  empty?: ReactNode;
  /** Controls, beside the title. */
  tools?: ReactNode;
}

function templateOf(columns: Column[], size: number): string {
  const track = (column: Column): string => {
    const heading = textWidth(column.title ?? '', 12) + 24;
    const rows = Array.from(evenlySpaced(size, ROWS_MEASURED));
    if (column.kind !== 'text') {
      const hasExponents =
        column.kind === 'probability' ||
        (column.kind === 'number' && rows.some((row) => Math.abs(column.value(row)) < 1e-3));
      return `minmax(${Math.max(hasExponents ? 80 : 62, heading)}px, 0.4fr)`;
    }
    const sample = rows.map((row) => textOf(column, row));
    const widest =
      Math.max(0, ...sample.map((text) => textWidth(text.replaceAll('1', '0'), 13.6))) +
      (column.name === 'kind' ? 32 : 18);
    return `minmax(${Math.round(Math.max(heading, Math.min(widest, 190)))}px, 1fr)`;
  };
  return columns.map(track).join(' ');
}

/** Sortable, searchable, and quick at any length: only the rows in view exist. It exports what it shows. */
export function DataTable({
  title,
  table,
  size,
  selected,
  onSelect,
  visibleRows: inAShortWindow = 8,
  empty,
  tools,
}: Props): ReactElement {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const { sort, search: typed = '' } = useTableViews((all) => all[table.name]) ?? {};
  const query = typed.trim();
  const prefix = useFilePrefix();
  const [isTall, setIsTall] = useState(false);
  const visibleRows = useVisibleRows(inAShortWindow, isTall);

  const { arranged, isBusy } = useArranged(table, size, sort, query);
  const { rows } = arranged;
  const columns = useMemo(() => shownColumns(arranged.columns), [arranged.columns]);
  const template = useMemo(() => templateOf(columns, arranged.size), [columns, arranged.size]);
  const count = Math.min(rows.length, MOST_ROWS_SHOWN);
  const position = selected === undefined ? -1 : rows.indexOf(selected);

  const { first, last, scrollTo } = useRowWindow(scroller, count, visibleRows);
  const revealed = useRef<number>(undefined);
  const reveal = useEffectEvent(() => {
    if (isBusy || revealed.current === selected) return;
    revealed.current = selected;
    if (position >= 0) scrollTo(position);
  });
  useEffect(() => reveal(), [selected, isBusy]);
  // The rows of a busy table may be numbered as in an earlier result.
  const select = isBusy ? undefined : onSelect;

  function onKeyDown(event: KeyboardEvent): void {
    const moves: Record<string, number | undefined> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: visibleRows,
      PageUp: -visibleRows,
      Home: -count,
      End: count,
    };
    const move = moves[event.key];
    if (!move || !onSelect || count === 0) return;
    event.preventDefault();
    select?.(rows[Math.max(0, Math.min(count - 1, position + move))]);
  }

  const nextSort = (column: string): Sort | undefined =>
    sort?.column !== column
      ? { column, descending: false }
      : sort.descending
        ? undefined
        : { column, descending: true };

  return (
    <section className="card" data-table={table.name}>
      <div className="card-head">
        <h3>
          {title}{' '}
          <span className="muted">
            {counted(rows.length, 'row')}
            {rows.length > count && `; the first ${thousands(count)} are shown`}
          </span>
          {isBusy && <span className="muted updating"> · updating…</span>}
        </h3>
        {tools}
        <input
          type="search"
          placeholder="Search"
          aria-label={`Search ${title}`}
          value={typed}
          onChange={({ target }) => changeTableView(table.name, { search: target.value })}
        />
        {(isTall || count > visibleRows) && (
          <button type="button" className="quiet" onClick={() => setIsTall(!isTall)}>
            {isTall ? 'Fewer rows' : 'More rows'}
          </button>
        )}
        <button
          type="button"
          className="quiet"
          aria-label={`Save ${title} as TSV`}
          disabled={isBusy}
          onClick={() => downloadTable({ ...table, name: prefix + table.name, rows })}
        >
          TSV
        </button>
      </div>
      <div
        ref={scroller}
        className="grid"
        role="grid"
        aria-label={title}
        aria-busy={isBusy}
        aria-rowcount={count + 1}
        aria-activedescendant={position >= first && position < last ? `${id}-${position}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        style={{ maxHeight: (visibleRows + 1.5) * ROW_HEIGHT }}
      >
        <div role="row" className="heading" style={{ gridTemplateColumns: template }}>
          {columns.map(({ name, title: heading, help, kind }) => (
            <div
              key={name}
              role="columnheader"
              className={kind}
              aria-sort={sort?.column !== name ? undefined : sort.descending ? 'descending' : 'ascending'}
            >
              <button type="button" title={help} onClick={() => changeTableView(table.name, { sort: nextSort(name) })}>
                {heading}
              </button>
            </div>
          ))}
        </div>
        <div role="rowgroup" style={{ height: count * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}>
          {Array.from(rows.subarray(first, last), (row, i) => (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the grid's arrow keys choose a row
            <div
              key={i}
              id={`${id}-${first + i}`}
              role="row"
              tabIndex={-1}
              aria-rowindex={first + i + 2}
              aria-selected={onSelect && row === selected}
              style={{ gridTemplateColumns: template }}
              onClick={() => {
                scroller.current?.focus({ preventScroll: true });
                select?.(row);
              }}
            >
              {columns.map((column) => (
                <div key={column.name} role="gridcell" className={column.kind}>
                  {cellContent(column, row)}
                </div>
              ))}
            </div>
          ))}
        </div>
      </div>
      {count === 0 && (
        <p className="empty">
          {arranged.isSearched && table.rows.length > 0 ? 'No row matches the search.' : (empty ?? 'No rows.')}
        </p>
      )}
    </section>
  );
}
