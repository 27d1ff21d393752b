import { type RefObject, useEffect, useState, useSyncExternalStore } from 'react';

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

/** In pixels: the window in which a table has its usual rows, and what one that fills the window leaves for the rest. */
const [SHORT_WINDOW, AROUND_A_TABLE] = [720, 190];
/** Of the height that a window has to spare. The figures beneath the table get the rest. */
const TABLE_SHARE = 0.6;

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

export function useVisibleRows(usual: number, fillsWindow: boolean): number {
  const height = useSyncExternalStore(
    onResize,
    () => innerHeight,
    () => SHORT_WINDOW,
  );
  const rows = usual + Math.max(0, Math.floor((TABLE_SHARE * (height - SHORT_WINDOW)) / ROW_HEIGHT));
  return fillsWindow ? Math.max(2 * usual, Math.floor((height - AROUND_A_TABLE) / ROW_HEIGHT)) : rows;
}
