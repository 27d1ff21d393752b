import { strToU8, Zip, ZipDeflate } from 'fflate';
import { sha256Of } from '../../../base/sha256';
import type { Table } from '../../../base/table';
import { turnTaker } from '../../../base/turns';
import { dictionaryOf } from '../../../engine/reporting/dictionary';
import { BED_FILE, bedOf } from '../../../formats/writing/bed';
import { tsvOf } from '../../../formats/writing/table';
import { pageSize, type Figure } from '../../../plot/kit/figure';
import { svgFile } from '../../../plot/kit/svg-file';
import type { Project } from '../../../project/project';
import { unfinishedText } from './cautions';
import { chaptersOf, studyFigures } from './gather';
import { methodsOf, plainText } from './methods-text';
import { reportHtml } from './report';

/** Takes a file's name, and gives a function to hand its bytes to, piece by piece. */
type FileSink = (name: string) => (bytes: Uint8Array, isLast: boolean) => void;

/** Writes every table and figure to `open`, and returns the report. */
async function writeAll(project: Project, open: FileSink): Promise<string> {
  const takeTurn = turnTaker();
  async function* written(name: string, pieces: Iterable<string>): AsyncGenerator<Uint8Array> {
    const push = open(name);
    for (const piece of pieces) {
      const bytes = strToU8(piece);
      yield bytes;
      push(bytes, false);
      await takeTurn();
    }
    push(new Uint8Array(0), true);
  }
  const write = (name: string, pieces: Iterable<string>): Promise<string> => sha256Of(written(name, pieces));
  async function writeFigures(folder: string, figures: Figure[]): Promise<void> {
    for (const figure of figures) await write(`${folder}/${figure.name}.svg`, [svgFile(figure, pageSize(figure))]);
  }

  const [gathered, ofStudy] = [await chaptersOf(project), await studyFigures(project.study)];
  const chapters = gathered.filter((item) => 'tables' in item);
  const omissions = gathered.filter((item) => 'problem' in item);
  const checksums = new Map<Table, string>();
  const files: [string, Table][] = [];
  for (const { folder: name, tables, intervals, figures } of chapters) {
    for (const table of tables) {
      const path = `${name}/${table.name}.tsv`;
      files.push([path, table]);
      checksums.set(table, await write(path, tsvOf(table)));
    }
    if (intervals) await write(`${name}/${BED_FILE}`, [bedOf(intervals)]);
    await writeFigures(name, figures);
  }
  await writeFigures('study', ofStudy);
  const methods = methodsOf(project.study, project);
  await write('methods.txt', [plainText(methods)]);
  await write('data-dictionary.tsv', tsvOf(dictionaryOf(files)));
  const report = reportHtml({
    methods,
    study: project.study,
    unfinished: unfinishedText(project),
    ofStudy,
    chapters,
    omissions,
    checksums,
  });
  await write('report.html', [report]);
  return report;
}

export async function reportOf(project: Project): Promise<Blob> {
  return new Blob([await writeAll(project, () => () => {})], { type: 'text/html' });
}

export async function archiveOf(project: Project): Promise<Blob> {
  const chunks: BlobPart[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk as Uint8Array<ArrayBuffer>);
  });
  await writeAll(project, (name) => {
    const file = new ZipDeflate(name, { level: 3 });
    zip.add(file);
    return (bytes, isLast) => file.push(bytes, isLast);
  });
  zip.end();
  return new Blob(chunks, { type: 'application/zip' });
}
