// LeafCutter's counts of introns (Li and others, 2018). A cell such as 23/58 is an intron's reads over its cluster's.
import { quoted } from '../../base/words';
import { lineError } from '../files/source';
import { previewOf, type TextFormat } from '../format';
import { findLayout } from '../table/layout';
import { readMatrix } from '../table/matrix';
import { valuesFrom } from '../table/matrix-columns';
import { isMissing } from '../table/numbers';

export const INTRON_ID =
  /^(?<chromosome>[^:]+):(?<start>\d+):(?<end>\d+):(?<cluster>clu_\d+)(?:_(?<strand>[-+?]|NA))?(?::(?<gene>.+))?$/;

const RATIO = /^\s*(\d+)\/(\d+)\s*$/;

export const leafcutterCounts: TextFormat = {
  name: 'LeafCutter counts',
  recognises({ lines: [, line = ''] }) {
    const [id, cell = ''] = line.replaceAll('"', '').split(/[\s,;]/, 2);
    return INTRON_ID.test(id) && RATIO.test(cell);
  },
  roles: () => ['expression'],
  preview: previewOf,
  async read(file, { notes }) {
    const layout = findLayout(file.grid());
    const matrix = await readMatrix(layout, notes, valuesFrom(layout, 1), {
      read(cell, line, name) {
        const [, reads, total] = (RATIO.exec(cell) ?? []).map(Number);
        if (reads <= total || isMissing(cell)) return reads / total;
        throw lineError(
          layout.grid.name,
          line,
          `under ${quoted(name)}, ${quoted(cell)} is not an intron’s reads over its cluster’s, such as 23/58.`,
        );
      },
      finish: (read) => read,
    });
    return { expression: [{ ...matrix, mayBeTransposed: false, quantity: 'shares' }] };
  },
};
