import { quoted } from '../../base/words';
import { addPosition, emptyPositions } from '../contents';
import type { Opened, TextFormat } from '../format';
import { fileError, lineError } from '../files/source';
import type { Cells } from '../table/cells';
import { gridWhere } from '../table/grid';
import { layoutUnder, type TableLayout } from '../table/layout';
import { readMatrix } from '../table/matrix';
import { valuesFrom } from '../table/matrix-columns';
import { isMissing } from '../table/numbers';
import { placeReader } from '../table/places';

/** The value of a line such as `@mat:B`. */
function declared({ lines }: Opened, key: string): string | undefined {
  return lines.map((line) => new RegExp(`^"?@${key}\\s*:\\s*([^\\s"]+)`).exec(line)?.[1]).find(Boolean);
}

function layoutOf(file: Opened): TableLayout {
  // Its comments are prose, with stray quotes.
  const grid = gridWhere(file.grid(' '), ({ cells }) => !/^["]?[#@]/.test(cells[0]));
  const header = grid.head.find(({ cells }) => /^chr$/i.test(cells[0]) && /^locus$/i.test(cells[1] ?? ''));
  if (!header) throw fileError(grid.name, 'has no header that starts with Chr, Locus and cM.');
  return layoutUnder(grid, header);
}

/** GeneNetwork's .geno: declarations, then Chr, Locus, cM, perhaps Mb, and the strains. The paternal allele is counted. */
export const geneNetwork: TextFormat = {
  name: 'GeneNetwork .geno',
  recognises: (file) => declared(file, 'mat') !== undefined && declared(file, 'pat') !== undefined,
  roles: () => ['genotypes'],
  preview: (file) => [layoutOf(file).header, ...layoutOf(file).head].map(({ cells }) => cells),
  async read(file, { notes }) {
    const source = file.source.name;
    const layout = layoutOf(file);
    const names = layout.header.cells;
    const [mother = '', father = '', both = 'H', unknown = 'U'] = ['mat', 'pat', 'het', 'unk'].map((key) =>
      declared(file, key),
    );
    const copies = new Map([
      [unknown, NaN],
      [mother, 0],
      [both, 1],
      [father, 2],
    ]);
    const reading: Cells = {
      read(cell, line, name) {
        const value = copies.get(cell) ?? (isMissing(cell) ? NaN : undefined);
        if (value === undefined) {
          throw lineError(
            source,
            line,
            `under ${quoted(name)}, ${quoted(cell)} is none of the codes that the file declares.`,
          );
        }
        return value;
      },
      finish: (matrix) => matrix,
    };
    const [inMap, inBases] = [/^cm/i, /^mb/i].map((heading) =>
      names.slice(0, 4).findIndex((name) => heading.test(name)),
    );
    const positions = emptyPositions(source, inBases >= 0 ? 'bp' : 'cM');
    const [placeIn, mapPlaceIn] = [
      placeReader(layout, Math.max(0, inBases), 'Mb'),
      placeReader(layout, Math.max(0, inMap), 'cM'),
    ];
    const centimorgans: number[] = [];
    const placing: TableLayout = {
      ...layout,
      each: (visit) =>
        layout.each((row) => {
          const { cells, line } = row;
          const onMap = inMap >= 0 ? mapPlaceIn(cells[inMap], line) : NaN;
          const at = inBases >= 0 ? placeIn(cells[inBases], line) : onMap;
          addPosition(positions, cells[1], Number.isNaN(at) ? '' : cells[0], at, at);
          centimorgans.push(onMap);
          visit(row);
        }),
    };
    const matrix = await readMatrix(
      placing,
      [],
      { ...valuesFrom(layout, Math.max(1, inMap, inBases) + 1), id: 1 },
      reading,
    );
    notes.push({ source, text: `Calls are read as copies of ${quoted(father)}.` });
    const [alleles, otherAlleles] = [father, mother].map((allele) => matrix.ids.map(() => allele));
    return {
      genotypes: [
        {
          ...matrix,
          mayBeTransposed: false,
          cross: {},
          alleles,
          otherAlleles,
          positions: { ...positions, centimorgans },
        },
      ],
    };
  },
};
