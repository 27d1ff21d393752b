import { type RefObject, useEffect, useState } from 'react';

export const ROW_HEIGHT = 26;
const SPARE_ROWS = 4;

export interface RowWindow {
  first: number;
  /** One past the last. */
  last: number;
  scrollTo: (row: number) => void;
}

/**
 * The rows in view under a fixed heading. Rows all have one height, so this is a division; a general
 * virtualiser would measure every row again each time a slider changed their number.
 */
export function useRowWindow(scroller: RefObject<HTMLElement | null>, count: number, visibleRows: number): RowWindow {
  const [top, setTop] = useState(0);
  useEffect(() => {
    const element = scroller.current;
    const follow = (): void => setTop(Math.floor((element?.scrollTop ?? 0) / ROW_HEIGHT));
    element?.addEventListener('scroll', follow);
    return () => element?.removeEventListener('scroll', follow);
  }, [scroller]);
  const first = Math.max(0, Math.min(top, count - visibleRows) - SPARE_ROWS);
  return {
    first,
    last: Math.min(count, first + visibleRows + 2 * SPARE_ROWS + 1),
    scrollTo(row) {
      const from = scroller.current?.scrollTop ?? 0;
      scroller.current?.scrollTo({
        top: Math.min(row * ROW_HEIGHT, Math.max(from, (row + 1 - visibleRows) * ROW_HEIGHT)),
      });
    },
  };
}
