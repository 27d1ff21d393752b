import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { create } from 'zustand';
import type { AllSettings, Loaded, View } from '../../project/project';
import type { MethodName } from '../../analyses/index';
import { once } from '../../base/once';

/** The small part of one saved analysis. Its large parts are records, which it names by their keys. */
export interface Head {
  id: string;
  /** The project format that its records follow. */
  version: number;
  /** The build that made its jobs' parts, which no other build can use. */
  build: string;
  savedAt: number;
  title: string;
  sizes: Loaded['sizes'];
  loaded: string;
  runs: Partial<
    Record<MethodName, { loaded: string; result: string; control?: string; settings: object; seconds: number }>
  >;
  jobs: Partial<Record<MethodName, { parts: string; loaded: string; settings: object; isControl: boolean }>>;
  referenceFiles: string[];
  settings: AllSettings;
  view: View;
}

interface Schema extends DBSchema {
  heads: { key: string; value: Head };
  /** By the head's ID and the record's key; and for a job's part, its batch and unit too. */
  records: { key: [string, string] | [string, string, number, number]; value: unknown };
}

export const database = once((): Promise<IDBPDatabase<Schema>> =>
  openDB<Schema>('alteqtl', 1, {
    upgrade(created) {
      created.createObjectStore('heads', { keyPath: 'id' });
      created.createObjectStore('records');
    },
  }),
);

/** Every record whose key starts with these parts. */
export function startingWith(...prefix: (string | number)[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

export function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join('-');
}

/** The key that each large object is saved under. State is never changed in place, so one object is written once. */
export const keys = new WeakMap<object, string>();

export function keyOf(value: object): string {
  const key = keys.get(value) ?? randomKey();
  keys.set(value, key);
  return key;
}

/** The place where this tab saves. Each tab has its own, so that none overwrites another's work. */
export interface Slot {
  id: string;
  /** The keys of its records. Empty until it has first been saved. */
  stored: Set<string>;
  release(): void;
}

export interface StorageState {
  slot?: Slot;
  /** `off` after an erasure, until the user asks again. */
  status: 'unsaved' | 'saved' | 'failed' | 'off';
  problem?: string;
  /** Counts the changes to the list of saved analyses. */
  revision: number;
}

export const useStorage = create<StorageState>(() => ({ status: 'unsaved', revision: 0 }));
