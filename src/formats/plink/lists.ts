// The lists of variants and of samples that go with PLINK's genotypes: .bim, .map and .pvar; .fam and .psam.
import { counted, thousands } from '../../base/words';
import { addPosition, emptyPositions, type Note } from '../contents';
import type { TextFormat } from '../format';
import { LIMITS } from '../limits';
import type { People } from '../sieve';
import { fileError, lineError, type Source } from '../source';
import { nameFrom } from '../table/layout';
import { copyOf } from '../text/copy';
import { eachLine, openText, type TextFile } from '../text/lines';
import { endOf } from '../vcf/records';
import type { Site } from '../variant-builder';
import { plinkPeople, plinkSite } from './fields';

const MOST_LINES = 4 * LIMITS.rows;

type Cell = (heading: string) => string;

/** `implied` gives the headings of a file that has none, from its number of columns. Further columns are passed over. */
async function readList<Row>(
  file: TextFile,
  implied: (columns: number) => string[],
  needed: string[],
  make: (cell: Cell, line: number) => Row,
): Promise<Row[]> {
  const rows: Row[] = [];
  let headings: string[] | undefined;
  await eachLine(file, (text, line) => {
    const isHeader = /^#(CHROM|[FI]ID)\s/.test(`${text} `);
    if (text.trim() === '' || (text.startsWith('#') && !isHeader)) return;
    const tabbed = text.trim().split('\t');
    const cells =
      !isHeader && tabbed.length >= (headings?.length ?? implied(Infinity).length) ? tabbed : text.trim().split(/\s+/);
    const known = (headings ??= isHeader ? cells.map((name) => name.replace('#', '')) : implied(cells.length));
    const lacking = needed.find((name) => !known.includes(name));
    if (lacking) throw lineError(file.name, line, `the header has no ${lacking} column.`);
    if (isHeader) return;
    if (cells.length < known.length) {
      throw lineError(
        file.name,
        line,
        `the line has ${counted(cells.length, 'column')}, where PLINK writes ${known.length}.`,
      );
    }
    if (rows.push(make((heading) => cells[known.indexOf(heading)] ?? '', line)) > MOST_LINES) {
      throw fileError(file.name, `has more than the limit of ${thousands(MOST_LINES)} lines. Split it by chromosome.`);
    }
  });
  if (rows.length === 0) throw fileError(file.name, 'the file is empty.');
  return rows;
}

export async function readPeople(source: Source): Promise<People> {
  const people = await readList(
    openText(source),
    () => ['FID', 'IID', ...(source.name.endsWith('.id') ? [] : ['PAT', 'MAT', 'SEX'])],
    ['IID'],
    (cell, line) => ({
      family: nameFrom(cell('FID') || '0', source.name, line),
      individual: nameFrom(cell('IID'), source.name, line),
      sex: cell('SEX'),
    }),
  );
  return plinkPeople(people);
}

/** One for each line, with several ALTs in `counted`; undefined for a variant that PLINK would leave out. */
export async function readSites(file: TextFile, notes: Note[]): Promise<(Site | undefined)[]> {
  const hasAlleles = !/\.map(\.gz)?$/i.test(file.name);
  const implied = (columns: number): string[] =>
    ['CHROM', 'ID', 'CM', 'POS', ...(hasAlleles ? ['ALT', 'REF'] : [])].filter(
      (name) => name !== 'CM' || columns !== (hasAlleles ? 5 : 3),
    );
  const sites = await readList(
    file,
    implied,
    ['CHROM', 'ID', 'POS', ...(hasAlleles ? ['ALT', 'REF'] : [])],
    (cell, line) => {
      const [chromosome, id, centimorgans, position, allele, other] = ['CHROM', 'ID', 'CM', 'POS', 'ALT', 'REF'].map(
        (name) => copyOf(cell(name)),
      );
      const site = plinkSite(file.name, line, { chromosome, id, centimorgans, position, counted: allele, other });
      return site && allele.startsWith('<')
        ? { ...site, end: endOf({ ...site, reference: other, alternatives: [allele], info: cell('INFO') }) }
        : site;
    },
  );
  const excluded = sites.filter((site) => !site).length;
  if (excluded > 0) {
    notes.push({
      source: file.name,
      text: `Left out, as PLINK does: ${counted(excluded, 'variant')} with a negative position.`,
    });
  }
  return sites;
}

/** These are found by their names, so here alone the extension counts. */
export const plinkVariants: TextFormat = {
  name: 'PLINK’s list of variants',
  recognises: ({ source }) => /\.(bim|pvar)(\.gz)?$/i.test(source.name),
  roles: () => ['variantPositions'],
  preview: ({ lines }) => lines.filter((line) => !line.startsWith('##')).map((line) => line.trim().split(/\s+/)),
  async read({ text }, { notes }) {
    const positions = emptyPositions(text.name);
    const sites = (await readSites(text, notes)).filter((site) => site !== undefined);
    for (const { id, chromosome, start, end } of sites) addPosition(positions, id, chromosome, start, end);
    if (sites.some(({ centimorgans }) => centimorgans)) {
      positions.centimorgans = sites.map(({ centimorgans = NaN }) => centimorgans);
    }
    return { variantPositions: [positions] };
  },
};

export const plinkCompanion: TextFormat = {
  name: 'Goes with PLINK’s genotypes',
  recognises: ({ source, lines }) =>
    /\.(fam|psam|nosex|(rel|king|mibs)\.id)$/i.test(source.name) || /^PLINK v\d/.test(lines[0]),
  roles: () => [],
  preview: ({ source, lines }) =>
    /\.(fam|psam)$/i.test(source.name) ? lines.map((line) => line.trim().split(/\s+/)) : [],
  read: () => Promise.resolve({}),
};
