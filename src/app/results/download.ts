import { strToU8, zipSync } from 'fflate';
import { createContext, useContext } from 'react';
import { tsvOf } from '../../formats/writing/table';
import type { Table } from '../../base/table';
import { fileNameOfSet, type SetSummary } from '../../study/contexts/summary';

/** Goes before the name of a saved table or figure, where two kinds of result would otherwise share that name. */
export const FilePrefix = createContext('');

/** The phenotype set of what is shown. A saved file has it in its name, and a saved figure in its title. */
export const ShownSet = createContext<SetSummary | undefined>(undefined);

export function useFilePrefix(): string {
  const [set, kind] = [useContext(ShownSet), useContext(FilePrefix)];
  return `${fileNameOfSet(set) && `${fileNameOfSet(set)}-`}${kind}`;
}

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

export function downloadTables(name: string, tables: Table[]): void {
  const files = tables.map((table): [string, Uint8Array] => [`${table.name}.tsv`, strToU8([...tsvOf(table)].join(''))]);
  download(
    name,
    new Blob([zipSync(Object.fromEntries(files), { level: 3 }) as Uint8Array<ArrayBuffer>], {
      type: 'application/zip',
    }),
  );
}
