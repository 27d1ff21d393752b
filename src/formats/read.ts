import type { Note, StudyContents } from './contents';
import type { References } from './references/references';
import { index, variantCounts, VARIANT_COUNTS_NAME } from './files/companion';
import { geneNetwork } from './cross/genenetwork';
import { qtl2Control, qtl2Zip } from './cross/qtl2';
import { rqtlCsv, rqtlCsvr, rqtlPhenotypes } from './cross/rqtl';
import { HERE } from '../base/work';
import type { Format, Opened } from './format';
import { gct } from './expression/gct';
import { geneAnnotation } from './expression/gene-annotation';
import { geoSeries } from './expression/geo';
import { hapMap } from './variants/hapmap';
import { BINARY_KINSHIP_NAME, binaryKinship, textKinship } from './kinship/formats';
import { isZip, openFile, startOf } from './files/open';
import { leafcutterCounts } from './expression/leafcutter';
import { phenotypeBed } from './expression/phenotype-bed';
import { plinkBed } from './plink/bed';
import { plinkCompanion, plinkVariants } from './plink/lists';
import { plinkPed } from './plink/ped';
import { plinkPgen } from './plink/pgen';
import { plinkRaw, plinkTraw } from './plink/text';
import { headerOf } from './files/stored-header';
import { isGwas } from './references/gwas/table';
import { referenceKind } from './references/read';
import { ROLES, type Role } from './roles';
import type { ReadOptions } from './settings';
import { type Source, fileError, startsWith } from './files/source';
import { asSheet } from './table/as-sheet';
import { table } from './table/format';
import { canSeek, type Reading } from './text/inflate';
import { withoutZstd } from './text/zstd';
import { bcf } from './vcf/bcf';
import { vcf } from './vcf/format';

const BINARY_FORMATS = [plinkBed, plinkPgen, bcf, index];
/** Tried in order. What none of them recognises is a table. */
const TEXT_FORMATS = [
  plinkCompanion,
  plinkVariants,
  plinkPed,
  textKinship,
  vcf,
  hapMap,
  qtl2Control,
  geneNetwork,
  gct,
  geoSeries,
  geneAnnotation,
  plinkRaw,
  plinkTraw,
  phenotypeBed,
  leafcutterCounts,
  rqtlPhenotypes,
  rqtlCsv,
  rqtlCsvr,
];
/** Binary files with no mark of their own, whose first bytes could pass for anything. */
const FORMATS_BY_NAME: [RegExp, Format][] = [
  [BINARY_KINSHIP_NAME, binaryKinship],
  [VARIANT_COUNTS_NAME, variantCounts],
];
const NOT_IN_A_CROSS: Role[] = ['variantPositions', 'genePositions', 'kinship'];
const PREVIEW = { rows: 6, columns: 9, characters: 40 };

/** What a file seems to be, from its beginning alone. */
export interface Inspection {
  format: string;
  /** The likeliest first. None for a file that only travels with another. */
  roles: Role[];
  /** The names of the files that may have to come with it. */
  needs: string[];
  preview: string[][];
  isProject?: boolean;
  /** Set for a file that is no part of the study, but something to hold its findings against. */
  reference?: keyof References;
}

export interface ReadRequest extends Reading {
  role: Role;
  settings: ReadOptions;
  companions?: Source[];
}

function formatByName({ name }: Source): Format | undefined {
  return FORMATS_BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
}

async function recognise(given: Source, reading: Reading = {}): Promise<{ file: Opened; format: Format }> {
  const named = formatByName(given);
  if (named) return { file: await openFile(given, new Uint8Array(0), true), format: named };
  const source = withoutZstd(given);
  const start = await startOf(source);
  const isArchive = isZip(start) && (await (await import('./files/zip')).kindOfZip(source)) === 'archive';
  const binary = isArchive
    ? qtl2Zip
    : BINARY_FORMATS.find(({ magics }) => magics.some((magic) => startsWith(start, magic)));
  const file = await openFile(source, start, binary !== undefined, source === given ? reading : {});
  return { file, format: binary ?? TEXT_FORMATS.find((format) => format.recognises(file)) ?? table };
}

export async function inspect(source: Source): Promise<Inspection> {
  const stored = formatByName(source) ? undefined : headerOf(await startOf(withoutZstd(source)))?.kind;
  if (stored === 'shard') {
    throw fileError(source.name, 'is one shard of a run. Join the shards with "alteqtl merge --project".');
  }
  if (stored) return { format: 'Project', roles: [], needs: [], preview: [], isProject: true };
  const { file, format } = await recognise(source);
  const reference = format === table ? referenceKind(file) : isGwas(file) ? 'gwas' : undefined;
  if (reference) return { format: format.name, roles: [], needs: [], preview: [], reference };
  const preview = format
    .preview(file)
    .slice(0, PREVIEW.rows)
    .map((cells) => cells.slice(0, PREVIEW.columns).map((cell) => cell.slice(0, PREVIEW.characters)));
  const name = isZip(file.start) && format !== qtl2Zip ? `${format.name} in a workbook` : format.name;
  return { format: name, roles: format.roles(file), needs: format.needs?.(file) ?? [], preview };
}

export interface Outline {
  /** Whether the file holds both matrices. */
  isCross: boolean;
  /** Whether it only travels with another file, as a .fam or an index does. */
  isCompanion: boolean;
  /** The names of the files that may have to come with it. */
  needs: string[];
}

export async function outlineOf(source: Source): Promise<Outline> {
  const { file, format } = await recognise(source);
  const roles = format === table ? undefined : format.roles(file);
  return {
    isCross: roles?.includes('cross') ?? false,
    isCompanion: roles?.length === 0,
    needs: format.needs?.(file) ?? [],
  };
}

/** Reads a whole file, or throws: nothing is ever loaded in part. */
export async function readFile(
  source: Source,
  { role, settings, companions = [], onRead, workers: offered = HERE }: ReadRequest,
): Promise<Partial<StudyContents>> {
  // A lone thread would only take turns with the reading one.
  const workers = offered.size > 1 ? offered : HERE;
  const { file, format: guessed } = await recognise(source, { onRead, workers });
  // R/qtl's files are told only by their blank cells, which any other table may have too.
  const format =
    [rqtlCsv, rqtlCsvr].some((cross) => cross === guessed) && NOT_IN_A_CROSS.includes(role) ? table : guessed;
  // A table can have any role but one, and guessing the likeliest takes time.
  const roles = format === table && role !== 'cross' ? [role] : format.roles(file);
  if (!roles.includes(role)) {
    const held = roles.length > 0 ? `holds ${ROLES[roles[0]].label.toLowerCase()}` : 'is not read by itself';
    throw fileError(
      source.name,
      `was given as ${ROLES[role].label.toLowerCase()}, but its format (${format.name}) ${held}.`,
    );
  }
  const notes: Note[] = [];
  const mayStay =
    settings.studyOverFile !== undefined && settings.keepGenotypes !== 'memory' && (await canSeek(source));
  const options = mayStay ? settings : { ...settings, studyOverFile: undefined };
  const context = { role, settings: options, companions, notes, onRead, workers };
  if (role !== 'traits' || format === table) return { ...(await format.read(file, context)), notes };
  const { expression = [] } = await format.read(file, { ...context, role: 'expression' });
  return { traitTables: expression.map((phenotypes) => asSheet(phenotypes)), notes };
}
