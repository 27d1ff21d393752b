// Every table and figure of a project, at its cutoffs and with its selection, for the archive and the report.
import { attempt } from '../../../base/attempt';
import type { AnyValues } from '../../../base/setting';
import type { Table } from '../../../base/table';
import { chanceText, methodOf, titleOf, type Analysis } from '../../../engine/analysis';
import { EARLIER_RULE } from '../../../engine/egenes/words';
import type { InputRecord } from '../../../formats/roles';
import type { Interval } from '../../../formats/writing/bed';
import type { Figure } from '../../../plot/kit/figure';
import { componentFigures, distributionFigures } from '../../../plot/study-figures';
import { bySet, type Project, type Run } from '../../../project/project';
import { sampleCount } from '../../../study/cohort';
import { withSetName } from '../../../study/contexts/summary';
import type { Study } from '../../../study/study';
import { figuresIn, shownOf, type Screen } from '../../results/shown';
import { Details } from '../../state/details';
import { overviewFor } from '../../state/overview';
import { keepsSameTests, studyChange, withheldText } from '../../state/staleness';
import { SCREENS } from '../analysis/registry';
import { commandLine, folderOf } from './command-line';

export interface Chapter {
  analysis: Analysis;
  title: string;
  folder: string;
  summary: string;
  /** What its command gives. */
  repeats: string;
  /** The study that it was run on, where that is not the project's present one. */
  otherStudy?: Study['sizes'];
  /** What the shuffled control found, if that has finished. */
  byChance?: string;
  command: string;
  inputs: InputRecord[];
  /** The command's own tables. */
  tables: Table[];
  intervals?: Interval[];
  figures: Figure[];
}

function repeatsText(method: Analysis, run: Run, values: AnyValues): string {
  const { earlierRule = EARLIER_RULE } = method;
  if (method.isOutdated(run.result)) return `${earlierRule} This command does that, so its tables will differ.`;
  if (run.study.withheld) {
    return `The run also had ${withheldText(run.study)}, which its results-only project did not keep. Add those options, or this command’s tables will differ.`;
  }
  if (keepsSameTests(method, run, values)) {
    const names = run.study.cohort
      ? ''
      : ' A results-only project may not keep a file’s name: put in any that it lacks.';
    return `In the folder that holds the inputs, this writes the same tables, whole.${names}`;
  }
  return `The run was made at q ≤ ${String(run.settings.fdr)}, and kept other weak tests than this command does. The tables are the same up to a q of ${Math.min(method.exactQ?.(run.settings) ?? 1, method.exactQ?.(values) ?? 1)}, and may differ beyond it.`;
}

/** A reference file that an analysis could not use. */
export interface Omission {
  analysis: Analysis;
  problem: string;
}

async function chapterOf(
  { analysis, figures: groups }: Pick<Screen, 'analysis' | 'figures'>,
  project: Project,
  details: Details,
): Promise<(Chapter | Omission)[]> {
  const method = methodOf(analysis);
  const run = project.runs[method.name];
  if (!run) return [];
  const { study, control } = run;
  const shown = shownOf(analysis, run, project, project.view, details);
  const { problem } = attempt(() => analysis.check?.(shown.catalog, shown.values, shown.references));
  const hasReference = project.referenceFiles.some(({ role }) => role === analysis.reference);
  if (problem && analysis.needs) return hasReference ? [{ analysis, problem }] : [];
  if (problem) {
    return chapterOf({ analysis, figures: groups }, { ...project, referenceFiles: [] }, details).then((chapters) => [
      { analysis, problem },
      ...chapters,
    ]);
  }
  const figures: Figure[] = [];
  // A figure names its own gene and variant, so where this result has nothing on the selection, its leading finding is drawn.
  const unselected = shownOf(analysis, run, project, { ...project.view, selection: {} }, details);
  for (const group of Object.values(groups)) {
    const own = await figuresIn(group(shown));
    figures.push(...(own.length > 0 ? own : await figuresIn(group(unselected))));
  }
  return [
    {
      analysis,
      title: withSetName(titleOf(analysis, run.result), study.set),
      folder: folderOf(analysis, study),
      summary: analysis.summary(shown),
      repeats: repeatsText(method, run, shown.values),
      otherStudy: studyChange(study, project.study) ? study.sizes : undefined,
      byChance: control && chanceText(analysis, shown, control),
      command: commandLine(analysis, study, shown.values, project.referenceFiles),
      inputs: [...study.inputs, ...project.referenceFiles.filter(({ role }) => role === analysis.reference)],
      tables: analysis.tables(shown),
      intervals: analysis.intervals?.(shown),
      // Two tabs may show one kind of figure, and a folder has one file of each name.
      figures: figures
        .filter(({ name }, i) => figures.findIndex((figure) => figure.name === name) === i)
        .map((figure) => ({ ...figure, title: withSetName(figure.title, study.set) })),
    },
  ];
}

export async function chaptersOf(project: Project): Promise<(Chapter | Omission)[]> {
  const details = new Details();
  const chapters: (Chapter | Omission)[] = [];
  try {
    for (const own of bySet(project)) {
      for (const screen of SCREENS) chapters.push(...(await chapterOf(screen, own, details)));
    }
  } finally {
    details.close();
  }
  // Two contexts' names may differ only in what a folder's name cannot hold.
  const folders = chapters.map((chapter) => ('folder' in chapter ? chapter.folder.toLowerCase() : ''));
  return chapters.map((chapter, i) =>
    'folder' in chapter && folders.indexOf(folders[i]) < i ? { ...chapter, folder: `${chapter.folder}-${i}` } : chapter,
  );
}

export async function studyFigures({ cohort }: Study): Promise<Figure[]> {
  if (!cohort) return [];
  const overview = await overviewFor(cohort);
  // A report is made to be passed on, so its samples go unnamed.
  return [...componentFigures(overview, Array<string>(sampleCount(cohort)).fill('')), ...distributionFigures(overview)];
}
