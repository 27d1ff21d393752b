// Files that travel with the data and hold none of their own. They may be dropped along with the rest.
import type { BinaryFormat, TextFormat } from './format';

export const index: BinaryFormat = {
  name: 'Index, not needed',
  magics: ['TBI\x01', 'CSI\x01'],
  roles: () => [],
  preview: () => [],
  read: () => Promise.resolve({}),
};

/** A .bed finds these by their names, so here alone the extension counts. */
export const plinkCompanion: TextFormat = {
  name: 'Goes with a PLINK .bed',
  recognises: ({ source, lines }) => /\.(bim|fam|nosex)$/i.test(source.name) || /^PLINK v\d/.test(lines[0]),
  roles: () => [],
  preview: (file) => (/\.(bim|fam)$/i.test(file.source.name) ? file.grid().head.map(({ cells }) => cells) : []),
  read: () => Promise.resolve({}),
};
