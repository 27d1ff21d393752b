// A kinship matrix of the user's own: with the samples' names on both sides, or as GEMMA or PLINK writes it.
import { counted, quoted } from '../base/words';
import { RowPacker } from '../numerics/packed-rows';
import { isNamed } from './companion';
import type { Matrix } from './contents';
import type { Opened, TextFormat } from './format';
import { LIMITS } from './limits';
import { readPeople } from './plink/lists';
import { fileError, lineError } from './source';
import type { TableLayout } from './table/layout';
import { looksNumeric } from './table/numbers';
import { eachLine } from './text/lines';

const BY_NAME = /\.(rel|king|mibs|[cs]XX\.txt)(\.gz)?$/i;
const FEWEST_SAMPLES = 8;

export function isLabelledSquare({ header, head }: TableLayout): boolean {
  const isDiagonal = (name: string, i: number): boolean =>
    [name, `X${name}`].includes(header.cells[i + 1]?.replace(/\W/g, '.'));
  const [first, second] = head.map(({ cells }) => cells);
  return (
    head.length >= FEWEST_SAMPLES &&
    head.every(({ cells }, i) => isDiagonal(cells[0].trim().replace(/\W/g, '.'), i)) &&
    Math.abs(Number(first[2]) - Number(second[1])) < 1e-6
  );
}

const cellsOf = (line: string): string[] => line.trim().split(/[\s,]+/);
const idsBeside = ({ source }: Opened): string[] => [source.name.replace(/(\.gz)?$/i, '.id')];

/** Numbers alone, square or as a lower triangle. Without PLINK's list of IDs, its samples are those of the genotypes, in order. */
export const bareKinship: TextFormat = {
  name: 'Kinship matrix',
  recognises({ source, lines }) {
    const rows = lines.slice(0, FEWEST_SAMPLES).map(cellsOf);
    const isSquare =
      rows.length === FEWEST_SAMPLES &&
      rows.every((row, i) => rows.every((other, j) => row[j] === other[i] && looksNumeric(row[j] ?? '')));
    return isSquare || (BY_NAME.test(source.name) && rows[0].every(looksNumeric));
  },
  roles: () => ['kinship'],
  needs: idsBeside,
  preview: ({ lines }) => lines.slice(0, FEWEST_SAMPLES).map(cellsOf),
  async read(file, { companions }) {
    const source = file.source.name;
    const rows: Float64Array[] = [];
    await eachLine(file.text, (text, line) => {
      if (text.trim() === '') return;
      const cells = cellsOf(text);
      const bad = cells.find((cell) => !Number.isFinite(Number(cell)));
      if (bad !== undefined) throw lineError(source, line, `${quoted(bad)} is not a number.`);
      if (rows.push(Float64Array.from(cells, Number)) * cells.length * 8 > LIMITS.matrixBytes) {
        throw fileError(source, 'is too large for a kinship matrix.');
      }
    });
    const isTriangle = rows.every((row, i) => row.length === i + 1);
    if (!isTriangle && !rows.every((row) => row.length === rows.length)) {
      throw fileError(
        source,
        `has ${counted(rows.length, 'row')}, and is neither square nor a triangle with its diagonal. In PLINK, write it with "--make-rel square".`,
      );
    }
    const packer = new RowPacker(rows.length);
    rows.forEach((_, i) => packer.add(Float64Array.from(rows, (other, j) => (j <= i ? rows[i][j] : other[i]))));
    const list = companions.find(({ name }) => isNamed(idsBeside(file)[0], name));
    const people = list ? await readPeople(list) : { samples: [] };
    if (list && people.samples.length !== rows.length) {
      throw fileError(
        source,
        `has ${counted(rows.length, 'row')}, where ${list.name} names ${counted(people.samples.length, 'sample')}.`,
      );
    }
    const matrix: Matrix = { source, ...people, ids: people.samples, values: packer.finish() };
    return { kinships: [matrix] };
  },
};
