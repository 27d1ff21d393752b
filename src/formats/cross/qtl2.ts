import { counted, quoted } from '../../base/words';
import { baseName, companionOf } from '../files/companion';
import type { Format, Opened, TextFormat } from '../format';
import type { Role } from '../roles';
import { fileError, fileSource, type Source } from '../files/source';
import { eachLine, openText } from '../text/lines';
import { parseControl, tablesIn, type Control } from './qtl2-control';
import { readQtl2 } from './qtl2-tables';

const ROLES: Role[] = ['cross', 'genotypes', 'expression', 'traits'];

/** A control file is short, so its first lines are all of it. */
function controlIn({ source, lines }: Opened): Control {
  return parseControl(source.name, lines.join('\n'));
}

function beside({ name }: Source, table: string): string {
  return name.slice(0, name.length - baseName(name).length) + table;
}

export const qtl2Control: TextFormat = {
  name: 'R/qtl2 control file',
  recognises: ({ lines }) => lines.some((line) => /^crosstype *:|"crosstype" *:/.test(line)),
  roles: (file) => (controlIn(file).pheno.length > 0 ? ROLES : ['genotypes']),
  needs: (file) => tablesIn(controlIn(file)).map((table) => beside(file.source, table)),
  preview: ({ lines }) => lines.filter((line) => !line.startsWith('#')).map((line) => [line]),
  async read(file, context) {
    const { source, text } = file;
    // Read to its end, so that a cut gzip is noticed.
    await eachLine(text, () => {});
    const sourceOf = (table: string): Source =>
      companionOf(
        source,
        context.companions,
        [beside(source, table)],
        'Add the control file together with its tables, or a zip of them all.',
      );
    return readQtl2(source.name, controlIn(file), sourceOf, context);
  },
};

export const qtl2Zip: Format = {
  name: 'R/qtl2 zip',
  roles: () => ROLES,
  preview: () => [],
  async read({ source }, context) {
    const entries = Object.entries(await (await import('../files/zip')).unzipped(source, 'archive'));
    const sources = entries
      .filter(([path]) => !/(^|\/)(__MACOSX|\._)/.test(path))
      .map(([path, bytes]) => fileSource(new File([bytes], `${source.name}/${path}`)));
    // Of a zip with both kinds of control file, R/qtl2 reads the YAML.
    const [yaml, json] = [/\.ya?ml$/i, /\.json$/i].map((kind) => sources.filter(({ name }) => kind.test(name)));
    const controls = yaml.length > 0 ? yaml : json;
    if (controls.length !== 1) {
      throw fileError(
        source.name,
        `holds ${counted(controls.length, 'control file')}, where R/qtl2’s zip has one. Unpack it, and add the files themselves.`,
      );
    }
    const lines: string[] = [];
    await eachLine(openText(controls[0]), (line) => lines.push(line));
    const sourceOf = (table: string): Source => {
      const found =
        sources.find(({ name }) => name === beside(controls[0], table)) ??
        sources.find(({ name }) => baseName(name) === baseName(table));
      if (!found) throw fileError(source.name, `lacks ${quoted(table)}, which its control file names.`);
      return found;
    };
    return readQtl2(source.name, parseControl(controls[0].name, lines.join('\n')), sourceOf, context);
  },
};
