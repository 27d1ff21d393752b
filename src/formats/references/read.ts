// Truth tables, interactions and gene sets: files that findings are held against.
import type { Interactions, References } from './references';
import type { Opened } from '../format';
import { openFile, startOf } from '../open';
import { lineError, type Source } from '../source';
import type { Row } from '../table/grid';
import { nameFrom } from '../table/layout';
import { looksNumeric } from '../table/numbers';
import { eachLine } from '../text/lines';
import { headedLinks, isPlainlyLinks, readLinks } from './links';
import { GENE_HEADING, isTruth, readTruth } from './truth';

const STRING_INFO = /^#?(string_protein_id|protein_external_id)\t/;
const GMT_NAME = /\.gmt(\.\w+)?$/i;

/** What a file is, where its header leaves no doubt. Others are taken for these only when the user says so. */
export function referenceKind(file: Opened): keyof References | undefined {
  if (GMT_NAME.test(file.source.name) || STRING_INFO.test(file.lines[0]) || isPlainlyLinks(file)) return 'interactions';
  return isTruth(file) ? 'truth' : undefined;
}

/** Visits the cells of each line, cut at tabs alone: these files hold prose, with stray quotes. */
function eachTabbedLine(
  { text }: Opened,
  visit: (cells: string[], name: (cell: string) => string) => void,
): Promise<void> {
  return eachLine(text, (content, line) => {
    if (content.includes('\t')) visit(content.split('\t'), (cell) => nameFrom(cell, text.name, line));
    else if (content.trim() !== '') {
      throw lineError(text.name, line, 'this line has no tabs, which this format needs between its columns.');
    }
  });
}

function namesIn({ cells }: Row): string[] {
  return cells[0].startsWith('#') ? [] : cells.map((cell) => cell.trim()).filter(Boolean);
}

/** A name on each line, under any heading. Undefined if most lines hold more. */
async function readGeneList(file: Opened): Promise<string[] | undefined> {
  const source = file.source.name;
  const rows = file.grid().head.filter((row) => namesIn(row).length > 0);
  const heading = rows.slice(0, 5).find((row) => GENE_HEADING.test(namesIn(row).join(' ')));
  if (!heading && 2 * rows.filter((row) => namesIn(row).length === 1).length <= rows.length) return undefined;
  const genes: string[] = [];
  await file.grid().each((row) => {
    const names = row.line > (heading?.line ?? 0) ? namesIn(row) : [];
    if (names.length > 1) {
      throw lineError(source, row.line, 'a gene list has one name on each line, and this line has more.');
    }
    genes.push(...names.map((name) => nameFrom(name, source, row.line)));
  });
  return genes;
}

async function readInteractions(file: Opened): Promise<Interactions> {
  const source = file.source.name;
  if (STRING_INFO.test(file.lines[0])) {
    const symbols: [string, string][] = [];
    await eachTabbedLine(file, ([protein, symbol], name) => symbols.push([name(protein), name(symbol)]));
    return { source, symbols: symbols.slice(1) };
  }
  if (headedLinks(file)) return { source, links: await readLinks(file) };
  // Without its extension, a GMT shows in a first line of a name, a description and genes, with no number among them.
  const first = file.lines[0].split('\t').filter(Boolean);
  if (GMT_NAME.test(source) || (first.length > 3 && !first.some(looksNumeric))) {
    const sets: Interactions['sets'] = [];
    await eachTabbedLine(file, ([title, , ...genes], name) =>
      sets.push({ name: name(title), genes: genes.map(name).filter(Boolean) }),
    );
    return { source, sets };
  }
  const genes = await readGeneList(file);
  return genes
    ? { source, sets: [{ name: source.replace(/^.*[/\\]|\..*$/g, ''), genes }] }
    : { source, links: await readLinks(file) };
}

export async function readReferences(kind: keyof References, source: Source): Promise<References> {
  const file = await openFile(source, await startOf(source), false);
  return kind === 'truth'
    ? { truth: [await readTruth(file)], interactions: [] }
    : { truth: [], interactions: [await readInteractions(file)] };
}
