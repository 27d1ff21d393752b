import type { Values } from '../study/setting';

export const READ_SETTINGS = {};

export type ReadSettings = Values<typeof READ_SETTINGS>;
