// Every table and figure of a project, at its cutoffs and with its selection, for the archive and the report.
import type { Table } from '../../../base/table';
import { chanceText, methodOf, type Analysis } from '../../../engine/analysis';
import type { InputRecord } from '../../../formats/roles';
import type { Figure } from '../../../plot/kit/figure';
import { componentFigures, distributionFigures } from '../../../plot/study-figures';
import type { Project } from '../../../project/project';
import { sampleCount } from '../../../study/cohort';
import type { Study } from '../../../study/study';
import { attempt } from '../../results/attempt';
import { figuresIn, shownOf, type Screen } from '../../results/shown';
import { Details } from '../../state/details';
import { overviewFor } from '../../state/overview';
import { keepsSameTests, studyChange } from '../../state/staleness';
import { SCREENS } from '../analysis/registry';
import { commandLine } from './command-line';
import { methodsText } from './methods-text';

export interface Chapter {
  analysis: Analysis;
  summary: string;
  /** Judged by a rule that its command no longer follows. */
  isOutdated: boolean;
  /** The study that it was run on, where that is not the project's present one. */
  otherStudy?: Study['sizes'];
  /** What the shuffled control found, if that has finished. */
  byChance?: string;
  methods: string;
  command: string;
  inputs: InputRecord[];
  /** The command's own tables. */
  tables: Table[];
  figures: Figure[];
}

async function chapterOf(
  { analysis, figures: groups }: Screen,
  project: Project,
  details: Details,
): Promise<Chapter[]> {
  const method = methodOf(analysis);
  const run = project.runs[method.name];
  if (!run) return [];
  const { study, control } = run;
  const current = shownOf(analysis, run, project, project.view, details);
  // Only the run's own q would give the same tests again.
  const shown = keepsSameTests(method, run, current.values)
    ? current
    : { ...current, values: { ...current.values, fdr: run.settings.fdr } };
  if (analysis.needs && attempt(() => analysis.check?.(shown.catalog, shown.values, shown.references)).problem) {
    return [];
  }
  const figures: Figure[] = [];
  for (const group of Object.values(groups)) figures.push(...(await figuresIn(group(shown))));
  return [
    {
      analysis,
      summary: analysis.summary(shown),
      isOutdated: method.isOutdated(run.result),
      otherStudy: studyChange(study, project.study) ? study.sizes : undefined,
      byChance: control && chanceText(analysis, shown, control),
      methods: methodsText(analysis, study, shown),
      command: commandLine(analysis, study, shown.values, project.referenceFiles),
      inputs: [...study.inputs, ...project.referenceFiles.filter(({ role }) => role === analysis.reference)],
      tables: analysis.tables(shown),
      // Two tabs may show one kind of figure, and a folder has one file of each name.
      figures: figures.filter(({ name }, i) => figures.findIndex((figure) => figure.name === name) === i),
    },
  ];
}

export async function chaptersOf(project: Project): Promise<Chapter[]> {
  const details = new Details();
  const chapters: Chapter[] = [];
  try {
    for (const screen of SCREENS) chapters.push(...(await chapterOf(screen, project, details)));
  } finally {
    details.close();
  }
  return chapters;
}

export async function studyFigures({ cohort }: Study): Promise<Figure[]> {
  if (!cohort) return [];
  const overview = await overviewFor(cohort);
  // A report is made to be passed on, so its samples go unnamed.
  return [...componentFigures(overview, Array<string>(sampleCount(cohort)).fill('')), ...distributionFigures(overview)];
}
