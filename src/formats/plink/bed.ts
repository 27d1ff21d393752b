import { counted, quoted, thousands } from '../../base/words';
import type { BinaryFormat } from '../format';
import { LIMITS, bytesText } from '../limits';
import { type Source, fileError, joinBytes, lineError } from '../source';
import { nameFrom } from '../table/layout';
import { inflated } from '../text/inflate';
import { eachLine, openText } from '../text/lines';
import { type Site, VariantBuilder } from '../variant-builder';
import { plinkSamples, plinkSite, showsMap } from './fields';

const HEADER_BYTES = 3;
/** From a byte of PLINK's codes (two of A1, missing, one, none) to a byte of copies of A1, with 3 for missing. */
const RECODED = Uint8Array.from({ length: 256 }, (_, byte) =>
  [0, 2, 4, 6].reduce((calls, shift) => calls | ([2, 3, 1, 0][(byte >> shift) & 3] << shift), 0),
);

function beside(name: string): string[] {
  return ['.bim', '.fam'].map((extension) => name.replace(/(\.bed(\.gz)?)?$/i, extension));
}

async function sixColumns<Row>(source: Source, make: (cells: string[], line: number) => Row): Promise<Row[]> {
  const rows: Row[] = [];
  await eachLine(openText(source), (text, line) => {
    if (text.trim() === '') return;
    const cells = text.trim().split(text.split('\t').length === 6 ? '\t' : /\s+/);
    if (cells.length !== 6) {
      throw lineError(source.name, line, `the line has ${counted(cells.length, 'column')}, where PLINK writes 6.`);
    }
    if (rows.push(make(cells, line)) > 4 * LIMITS.rows) {
      throw fileError(
        source.name,
        `has more than the limit of ${thousands(4 * LIMITS.rows)} lines. Split it by chromosome.`,
      );
    }
  });
  if (rows.length === 0) throw fileError(source.name, 'the file is empty.');
  return rows;
}

export const plinkBed: BinaryFormat = {
  name: 'PLINK .bed',
  magics: ['\x6c\x1b'],
  roles: () => ['genotypes'],
  needs: beside,
  preview: () => [],
  async read({ source, start }, { settings, companions, notes, onRead }) {
    if (start[2] !== 1) {
      throw fileError(source.name, 'is a PLINK 2 .pgen, or a very old .bed. Convert it with "plink2 --make-bed".');
    }
    const [bim, fam] = beside(source.name).map((name) => {
      const found = companions.find((companion) => companion.name === name);
      if (!found) {
        throw fileError(source.name, `needs ${quoted(name)} beside it. Add the .bed, .bim and .fam files together.`);
      }
      return found;
    });
    if (source.size > LIMITS.matrixBytes && !settings.holds && !settings.region && settings.minFrequency === 0) {
      throw fileError(
        source.name,
        `is ${bytesText(source.size)}, and the limit is ${bytesText(LIMITS.matrixBytes)}. Read a region or only the common variants, or split the file.`,
      );
    }
    const people = await sixColumns(fam, (cells, line) =>
      cells.slice(0, 2).map((name) => nameFrom(name, fam.name, line)),
    );
    const sites = await sixColumns(bim, ([chromosome, id, centimorgans, position, first, second], line): Site =>
      plinkSite(bim.name, line, { chromosome, id, centimorgans, position, counted: first, other: second }),
    );

    const names = plinkSamples(people);
    const rowBytes = Math.ceil(people.length / 4);
    const mismatch = (): Error =>
      fileError(
        source.name,
        `its size does not fit ${counted(sites.length, 'variant')} and ${counted(people.length, 'sample')}. It is cut short, or its .bim or .fam is from other data.`,
      );
    let done = 0;
    const variants = new VariantBuilder(source.name, names.samples, settings, () => done / sites.length);
    const calls = new Uint8Array(rowBytes);
    let left = new Uint8Array(0);
    let at = HEADER_BYTES;
    for await (const chunk of inflated(source, { onRead })) {
      const bytes = joinBytes([left, chunk]);
      for (; at + rowBytes <= bytes.length; at += rowBytes) {
        const site = sites[done++];
        if (!site) throw mismatch();
        if (!variants.wants(site.chromosome, site.start, site.end)) continue;
        for (let i = 0; i < rowBytes; i++) calls[i] = RECODED[bytes[at + i]];
        variants.add(site, 2, calls);
      }
      left = bytes.subarray(at);
      at = Math.max(0, at - bytes.length);
    }
    if (done < sites.length || left.length > 0) throw mismatch();
    return { genotypes: [{ ...variants.finish(notes, sites.some(showsMap)), ...names }] };
  },
};
