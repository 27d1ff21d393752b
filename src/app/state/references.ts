import { create } from 'zustand';
import { analysisNamed } from '../../analyses';
import { explain } from '../../base/input-error';
import { mention } from '../../base/setting';
import { Cancelled } from '../../engine/threads/thread';
import { GWAS_SETTINGS, type GwasColumns } from '../../formats/references/gwas/settings';
import type { ColumnChoices } from '../../formats/references/gwas/table';
import { REFERENCE_SETTINGS, type References, type Shape } from '../../formats/references/references';
import type { ReferenceFile } from '../../project/project';
import { placesIn } from '../../study/genome/catalog';
import { Latest } from '../workers/latest';
import { spawnBrowserWorker } from '../workers/spawn-browser';
import type { StudyHost } from '../workers/study-host';
import { useStudy } from './study';
import { select, useView } from './view';

interface Added {
  file: File;
  kind: keyof References;
  shape?: Shape;
  columns?: GwasColumns;
}

/**
 * `unsure` is the drop that was last refused, if the user can settle the doubt about one file in it: the kind of its
 * table or, where there are `choices`, the columns of a GWAS. It may also be a GWAS whose columns they asked to choose.
 */
export const useReferences = create<{
  files: ReferenceFile[];
  reading?: string;
  problem?: string;
  unsure?: { added: Added[]; at: number; choices?: ColumnChoices };
}>(() => ({ files: [] }));

const reader = new Latest<StudyHost>(spawnBrowserWorker);

/** A file replaces one of its name, and a truth table or a GWAS replaces another. If one is refused, none is added. */
export async function addReferences(added: Added[]): Promise<void> {
  const read: ReferenceFile[] = [];
  try {
    for (const { file, kind, shape, columns } of added) {
      useReferences.setState({ reading: `Reading ${file.name}`, problem: undefined, unsure: undefined });
      const { study } = useStudy.getState();
      const places = kind === 'gwas' && study ? placesIn(study.origin?.dataset.catalog ?? study.catalog) : undefined;
      const references = await reader.call((host) => host.readReferences(kind, file, shape, places, columns));
      read.push({
        role: kind,
        name: file.name,
        bytes: file.size,
        sha256: await reader.call((host) => host.checksum(file)),
        references,
        ...(shape && { shape }),
      });
    }
    const stays = (old: ReferenceFile): boolean =>
      !read.some(({ name, role }) => name === old.name || (role !== 'interactions' && old.role === role));
    // A gene that was chosen among one GWAS's findings is no guide to another's.
    const isGwas = ({ role }: ReferenceFile): boolean => role === 'gwas';
    if (read.some(isGwas) && analysisNamed(useView.getState().screen)?.reference === 'gwas') select({});
    useReferences.setState(({ files }) => ({ files: [...files.filter(stays), ...read] }));
  } catch (error) {
    if (error instanceof Cancelled) return;
    const problem = explain(error);
    const at = read.length;
    // If the headings cannot be read again, the refusal is still shown.
    const choices = problem.includes(mention(GWAS_SETTINGS, 'gwasColumns'))
      ? await reader.call((host) => host.gwasColumnChoices(added[at].file)).catch(() => undefined)
      : undefined;
    const isUnsure = choices !== undefined || problem.includes(mention(REFERENCE_SETTINGS, 'interactionsAs'));
    useReferences.setState({ problem, unsure: isUnsure ? { added, at, choices } : undefined });
  }
  stopReadingReferences();
}

/** Offers a GWAS's headings before it is read, for one whose recognised columns are not those that are wanted. */
export async function chooseGwasColumns(file: File): Promise<void> {
  useReferences.setState({ reading: `Looking at ${file.name}` });
  try {
    const choices = await reader.call((host) => host.gwasColumnChoices(file));
    useReferences.setState({ problem: undefined, unsure: { added: [{ file, kind: 'gwas' }], at: 0, choices } });
  } catch (error) {
    if (error instanceof Cancelled) return;
    useReferences.setState({ problem: explain(error), unsure: undefined });
  }
  stopReadingReferences();
}

export function dismissReferenceProblem(): void {
  useReferences.setState({ problem: undefined, unsure: undefined });
}

export function stopReadingReferences(): void {
  reader.stop();
  useReferences.setState({ reading: undefined });
}

export function removeReference(removed: ReferenceFile): void {
  useReferences.setState(({ files }) => ({ files: files.filter((file) => file !== removed) }));
  dismissReferenceProblem();
}
