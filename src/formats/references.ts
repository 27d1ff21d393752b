// Truth tables, interactions and gene sets: files that findings are held against.
import type { Interactions, Links, References, Truth } from '../study/references';
import { quoted, thousands } from '../study/words';
import type { Opened } from './format';
import { LIMITS } from './limits';
import { openFile, startOf } from './open';
import { fileError, lineError, type Source } from './source';
import type { Row } from './table/grid';
import { nameFrom } from './table/layout';
import { isMissing, looksNumeric, NumberReader } from './table/numbers';
import { eachLine } from './text/lines';

const VARIANT_HEADING = /^(variant|snp|marker|rs)s?([_ ]?id)?$/i;
const GENE_HEADING = /^(gene|symbol|probe|phenotype)s?([_ ]?(id|name|symbol))?$/i;
const END_HEADING = /^#?\s*((protein|node|gene|interactor|symbol)[_ ]?([12ab])|source|target|from|to|regulator|tf)$/i;
const SCORE_HEADING = /^(combined[_ ])?score$|^weight$|^confidence$/i;
const STRING_INFO_HEADING = /^#?(string_protein_id|protein_external_id)$/;
/** STRING's downloads score links up to this, and its web exports up to 1. */
const STRING_SCALE = 1000;

/** The cells of the first row that is neither empty nor a comment. */
function headingsOf(file: Opened): Row {
  const isHeading = ({ cells }: Row): boolean =>
    cells.some((cell) => cell.trim()) &&
    (!isComment(cells) || END_HEADING.test(cells[0]) || STRING_INFO_HEADING.test(cells[0]));
  const row = file.grid().head.find(isHeading);
  return { line: row?.line ?? 0, cells: row?.cells.map((cell) => cell.trim()) ?? [] };
}

function isComment(cells: string[]): boolean {
  return cells[0].startsWith('#');
}

/** Without its extension, a GMT shows in rows of a name, a description and genes, with no number among them. */
function isGmt({ source, lines }: Opened): boolean {
  const cells = lines[0].trimEnd().split('\t');
  return (
    hasGmtName(source) ||
    (cells.length > 3 &&
      !cells.some(looksNumeric) &&
      !END_HEADING.test(cells[0]) &&
      !STRING_INFO_HEADING.test(cells[0]))
  );
}

function hasGmtName({ name }: Source): boolean {
  return /\.gmt(\.\w+)?$/i.test(name);
}

/** What a file is, where its header leaves no doubt. Others are taken for these only when the user says so. */
export function referenceKind(file: Opened): keyof References | undefined {
  const { cells, line } = headingsOf(file);
  const next = file.grid().head.find((row) => row.line > line)?.cells ?? [];
  const isEdgeList = END_HEADING.test(cells[0]) && END_HEADING.test(cells[1]) && !looksNumeric(next[1] ?? '');
  if (hasGmtName(file.source) || STRING_INFO_HEADING.test(cells[0]) || isEdgeList) return 'interactions';
  const has = (heading: RegExp): boolean => cells.some((cell) => heading.test(cell));
  return cells.length <= 3 && has(VARIANT_HEADING) && has(GENE_HEADING) && !has(/^(chr|pos)/i) ? 'truth' : undefined;
}

/** Visits the rows from line `first` on, with `name` giving the name in a column. */
async function eachRow(
  file: Opened,
  first: number,
  visit: (name: (column: number) => string, row: Row) => void,
  delimiter?: string,
): Promise<void> {
  const source = file.source.name;
  let count = 0;
  await file.grid(delimiter).each((row) => {
    const { cells, line } = row;
    if (line < first || isComment(cells) || !cells.some((cell) => cell.trim())) return;
    if (++count > LIMITS.links) {
      throw fileError(
        source,
        `has more than the limit of ${thousands(LIMITS.links)} rows. Keep one species, or the stronger links.`,
      );
    }
    visit((column) => {
      if (!cells[column]?.trim()) {
        throw lineError(source, line, `column ${column + 1} is empty. Complete the row, or remove it.`);
      }
      return nameFrom(cells[column], source, line);
    }, row);
  });
  if (count === 0) throw fileError(source, 'has no rows under its header.');
}

async function readTruth(file: Opened): Promise<Truth> {
  const { cells, line } = headingsOf(file);
  const named = [VARIANT_HEADING, GENE_HEADING].map((heading) => cells.findIndex((cell) => heading.test(cell)));
  const hasHeader = !named.includes(-1);
  if (!hasHeader && cells.length !== 2) {
    throw fileError(file.source.name, 'a truth table needs the columns "variant" and "gene".');
  }
  const [variant, gene] = hasHeader ? named : [0, 1];
  const truth: Truth = { source: file.source.name, variants: [], genes: [] };
  await eachRow(file, line + Number(hasHeader), (name, row) => {
    // A gene with no true eQTL may be listed with no variant.
    if (isMissing(row.cells[variant] ?? '')) return;
    truth.variants.push(name(variant));
    truth.genes.push(name(gene));
  });
  if (truth.genes.length === 0) throw fileError(truth.source, 'names no variant.');
  return truth;
}

async function readLinks(file: Opened, { cells, line }: Row): Promise<Links> {
  const source = file.source.name;
  const hasHeader = END_HEADING.test(cells[0]) || cells.some((cell) => SCORE_HEADING.test(cell));
  const score = hasHeader
    ? cells.findLastIndex((cell) => SCORE_HEADING.test(cell))
    : cells.length === 3 && looksNumeric(cells[2])
      ? 2
      : -1;
  if (!hasHeader && cells.length > 2 && score < 0) {
    throw lineError(
      source,
      line,
      `an edge list has two names in each row, and perhaps a score, not ${quoted(cells[2])}. For gene sets, name the file .gmt.`,
    );
  }
  const { head, delimiter } = file.grid();
  const numbers = new NumberReader(
    head.map((row) => row.cells[score] ?? ''),
    delimiter,
  );
  const numberOf = new Map<string, number>();
  const [from, to, scores]: number[][] = [[], [], []];
  await eachRow(file, line + Number(hasHeader), (name, row) => {
    // Names repeat by the million, so each is tidied only when first met.
    [from, to].forEach((end, column) => end.push(numberOf.get(row.cells[column]) ?? numberFor(name(column))));
    const value = score < 0 ? 1 : (numbers.read(row.cells[score] ?? '') ?? NaN);
    if (!(value >= 0 && value <= STRING_SCALE)) {
      throw lineError(source, row.line, `${quoted(row.cells[score] ?? '')} is not a score from 0 to 1, or to 1000.`);
    }
    scores.push(value);
  });
  function numberFor(name: string): number {
    if (!numberOf.has(name)) numberOf.set(name, numberOf.size);
    return numberOf.get(name) ?? -1;
  }
  const scale = scores.some((value) => value > 1) ? STRING_SCALE : 1;
  return {
    names: [...numberOf.keys()],
    from: new Int32Array(from),
    to: new Int32Array(to),
    scores: new Float32Array(scores.map((value) => value / scale)),
  };
}

async function readInteractions(file: Opened): Promise<Interactions> {
  const source = file.source.name;
  const headings = headingsOf(file);
  if (isGmt(file)) {
    const sets: Interactions['sets'] = [];
    await eachRow(
      file,
      1,
      (name, { cells }) =>
        sets.push({
          name: name(0),
          genes: cells.flatMap((cell, column) => (column >= 2 && cell.trim() ? [name(column)] : [])),
        }),
      '\t',
    );
    return { source, sets };
  }
  if (STRING_INFO_HEADING.test(headings.cells[0])) {
    // Its last column is prose, with stray quotes, so its lines are simply cut at the tabs.
    const symbols: [string, string][] = [];
    await eachLine(file.text, (text, line) => {
      const [protein, symbol] = text.split('\t', 2).map((cell) => nameFrom(cell, source, line));
      if (line > headings.line && symbol) symbols.push([protein, symbol]);
    });
    return { source, symbols };
  }
  if (headings.cells.filter(Boolean).length > 1 && !GENE_HEADING.test(headings.cells.join(' '))) {
    return { source, links: await readLinks(file, headings) };
  }
  const genes: string[] = [];
  await eachRow(file, headings.line + Number(GENE_HEADING.test(headings.cells.join(' ').trim())), (name) =>
    genes.push(name(0)),
  );
  return { source, sets: [{ name: source.replace(/^.*[/\\]|\..*$/g, ''), genes }] };
}

export async function readReferences(kind: keyof References, source: Source): Promise<References> {
  const start = await startOf(source);
  const file = await openFile(source, start, false);
  return kind === 'truth'
    ? { truth: [await readTruth(file)], interactions: [] }
    : { truth: [], interactions: [await readInteractions(file)] };
}
