import { createContext } from 'react';
import { tsvOf } from '../../formats/writing/table';
import type { Table } from '../../base/table';

/** Goes before the name of a saved table or figure, where two kinds of result would otherwise share that name. */
export const FilePrefix = createContext('');

const KEEP_URL_MS = 60_000;

export function download(name: string, content: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

export function downloadTable(table: Table): void {
  download(`${table.name}.tsv`, new Blob([...tsvOf(table)], { type: 'text/tab-separated-values' }));
}
