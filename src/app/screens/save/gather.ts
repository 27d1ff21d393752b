// Every table and figure of an analysis, at its cutoffs and with its selection, for the archive and the report.
import { precisionFigure, vennFigure } from '../../../analyses/compare/screen/plots';
import { eqtlMap } from '../../../plot/eqtl-map';
import type { Figure } from '../../../plot/kit/figure';
import { cutoffFigures, fitFigures } from '../../../analyses/lasso/screen/plots';
import { accuracyFigure, cisTransFigure, variantFigures } from '../../../analyses/mrmr/screen/plots';
import { wholeNetwork, type NetworkPlan } from '../../../plot/network/network';
import { enrichmentNetwork, eqtlNetwork, pairNetwork, setNetwork } from '../../../plot/network/plans';
import { regionFigure, type Region } from '../../../plot/region';
import { saturationFigure } from '../../../plot/saturation';
import { profileFigure, quantileFigure } from '../../../analyses/scan/screen/plots';
import { linkageFigure, setTrajectories } from '../../../analyses/sets/screen/plots';
import { componentFigures, distributionFigures } from '../../../plot/study-figures';
import { commandLine } from './command-line';
import { methodsText } from './methods-text';
import { referencesIn, type AllSettings, type Loaded, type Project, type Run } from '../../../project/project';
import type { InputRecord } from '../../../formats/roles';
import { analysisNamed, METHOD_NAMES, METHODS, type AnalysisName, type MethodName } from '../../../analyses/index';
import { judge, overlapAt } from '../../../analyses/compare/definition';
import { enrichmentAt } from '../../../analyses/enrich/definition';
import { choosePairs } from '../../../analyses/lasso/select';
import { chooseEqtls, cisAgainstTrans } from '../../../analyses/mrmr/eqtls';
import { hitRows } from '../../../analyses/scan/run';
import type { Table } from '../../../base/table';
import { indices } from '../../../numerics/indices';
import { geneTests, lassoDetail, mrmrDetail, studyOverview } from '../../state/details';
import { lassoFocus, mrmrFocus, pairNamedBy, scanFocus, setFocus } from '../../state/focus';
import { geneFindings, regionOf } from '../../state/gene-findings';
import { keepsSameTests, studyChange } from '../../state/runs';
import { valuesFor, type Settings } from '../../../base/setting';
import { attempt } from '../../results/attempt';
import { peopleFigures } from '../../results/people';

export interface Chapter {
  name: AnalysisName;
  summary: string;
  /** The study that it was run on, where that is not the project's present one. */
  otherStudy?: Loaded['sizes'];
  /** The summary of the shuffled control, if that has finished. */
  byChance?: string;
  methods: string;
  command: string;
  inputs: InputRecord[];
  /** The command's own tables. */
  tables: Table[];
  figures: Figure[];
}

const network = (plan: NetworkPlan): Figure[] => (plan.graph.nodes.length > 0 ? [wholeNetwork(plan)] : []);

function region(
  { runs, settings }: Project,
  loaded: Loaded,
  gene: number,
  variant: number,
  tests?: Region['tests'],
): Figure[] {
  const found =
    tests && regionOf(loaded, gene, tests, geneFindings(runs, settings, loaded.catalog.genes.ids[gene]), variant);
  return found ? [regionFigure(found)] : [];
}

const FIGURES: {
  [Name in MethodName]: (run: Run<Name>, values: AllSettings[Name], project: Project) => Promise<Figure[]>;
} = {
  async lasso(run, values, { view }) {
    const { loaded, result, control } = run;
    const rows = choosePairs(result, values)[view.showCandidates ? 'candidates' : 'supported'];
    const { gene, row } = lassoFocus(run, rows, view.selection);
    const overview = [...cutoffFigures(result, control, values), ...network(pairNetwork(loaded.catalog, result, rows))];
    const detail = gene === undefined ? undefined : await lassoDetail(loaded, result.scope, values, gene);
    if (gene === undefined || !detail) return overview;
    const people = row === undefined ? [] : peopleFigures(loaded, gene, [result.pairs.a[row], result.pairs.b[row]]);
    return [...overview, ...fitFigures(loaded.catalog, result, gene, row, detail, values.lambda !== null), ...people];
  },

  async sets(run, { fdr }, project) {
    const { loaded, result } = run;
    const { catalog, individuals } = loaded;
    const overview = network(setNetwork(catalog, result, fdr));
    const row = setFocus(run, project.view.selection);
    if (row === undefined || !individuals) return overview;
    const [gene, lead] = [result.sets.gene[row], result.sets.lead[row]];
    const fits = await lassoDetail(loaded, result.scope, project.settings.lasso, gene);
    const { backups } = result;
    const tested = indices(backups.gene.length);
    const backup = pairNamedBy(catalog, backups, tested, project.view.selection) ?? tested.at(0);
    return [
      ...overview,
      ...region(project, loaded, gene, lead, await geneTests(loaded, gene, result.scope)),
      linkageFigure(individuals.study, result, gene),
      ...peopleFigures(loaded, gene, [lead]),
      fits && setTrajectories(catalog, result, row, fits),
      backup === undefined
        ? undefined
        : saturationFigure(individuals.study, backups.gene[backup], [backups.a[backup], backups.b[backup]]),
    ].filter((figure) => figure !== undefined);
  },

  async mrmr(run, values, { view }) {
    const { loaded, result, control } = run;
    const { catalog } = loaded;
    const chosen = chooseEqtls(result, values);
    const rows = view.showCandidates ? chosen.candidates : chosen.supported;
    const { variant, gene } = mrmrFocus(run, rows, view.selection);
    return [
      accuracyFigure({ catalog, result, control, chosen, accuracy: values.accuracy, variant }),
      eqtlMap({ catalog, table: result.steps, rows }),
      ...network(eqtlNetwork(catalog, result, rows)),
      cisTransFigure(cisAgainstTrans(catalog, result, rows)),
      ...variantFigures(catalog, result, variant, loaded.individuals?.study, await mrmrDetail(run, variant)),
      ...peopleFigures(loaded, gene, [variant]),
    ];
  },

  async scan(run, { fdr }, project) {
    const { loaded, result, control } = run;
    const overview = [
      eqtlMap({ catalog: loaded.catalog, table: result.tests, rows: hitRows(result, fdr) }),
      quantileFigure(result, control),
    ];
    const focus = scanFocus(run, project.view.selection);
    const tests = focus && (await geneTests(loaded, focus.gene, result.scope, result));
    if (!focus || !tests) return overview;
    const { gene, variant } = focus;
    return [
      ...overview,
      ...peopleFigures(loaded, gene, [variant]),
      profileFigure(loaded.catalog, result, fdr, gene, tests, variant),
      ...region(project, loaded, gene, variant, tests),
    ];
  },

  compare({ loaded: { catalog }, result }, values, { referenceFiles }) {
    const judged = judge(catalog, result, referencesIn(referenceFiles));
    return Promise.resolve([
      vennFigure(overlapAt(catalog, result, values)),
      ...(judged ? [precisionFigure(judged)] : []),
    ]);
  },
};

/** The run's own settings, with today's cutoffs; but with its own q, where only that would give the same tests again. */
function valuesOf<Name extends MethodName>(name: Name, run: Run<Name>, { settings }: Project): AllSettings[Name] {
  const { fdr } = keepsSameTests(name, run, settings[name]) ? settings[name] : run.settings;
  return { ...run.settings, ...valuesFor<Settings>(METHODS[name].cutoffs, settings[name]), fdr };
}

function chapter(
  name: AnalysisName,
  { loaded, result, control }: Run,
  values: Record<string, unknown>,
  { referenceFiles, loaded: present }: Project,
  figures: Figure[],
): Chapter {
  const analysis = analysisNamed(name);
  const references = referencesIn(referenceFiles);
  return {
    name,
    summary: analysis.summary(loaded.catalog, result, values, references),
    otherStudy: studyChange(loaded, present) ? loaded.sizes : undefined,
    byChance: control && analysis.summary(loaded.catalog, control, values, references).split(/(?<=\.) /)[0],
    methods: methodsText(name, loaded, values, ('mrmr' in result ? result.mrmr : result).scope),
    command: commandLine(name, loaded, values, referenceFiles),
    inputs: [...loaded.inputs, ...referenceFiles.filter(({ role }) => role === analysis.reference)],
    tables: analysis.tables(loaded.catalog, result, values, references),
    figures,
  };
}

async function methodChapter<Name extends MethodName>(name: Name, project: Project): Promise<Chapter[]> {
  const run = project.runs[name] as Run<Name> | undefined;
  if (!run) return [];
  const values = valuesOf(name, run, project);
  return [chapter(name, run, values, project, await FIGURES[name](run, values, project))];
}

export async function chaptersOf(project: Project): Promise<Chapter[]> {
  const chapters: Chapter[] = [];
  // One at a time, since a request for a detail cancels the one before it.
  for (const name of METHOD_NAMES) chapters.push(...(await methodChapter(name, project)));
  const { mrmr } = project.runs;
  if (!mrmr) return chapters;
  const values = { ...valuesOf('mrmr', mrmr, project), ...project.settings.enrich };
  const enriched = attempt(() =>
    enrichmentAt(mrmr.loaded.catalog, mrmr.result, values, referencesIn(project.referenceFiles)),
  ).value;
  return enriched
    ? [...chapters, chapter('enrich', mrmr, values, project, network(enrichmentNetwork(mrmr.loaded.catalog, enriched)))]
    : chapters;
}

export async function studyFigures({ individuals }: Loaded): Promise<Figure[]> {
  if (!individuals) return [];
  const overview = await studyOverview(individuals.study);
  // A report is made to be passed on, so its samples go unnamed.
  return [
    ...componentFigures(
      overview,
      Array.from(individuals.preparation.samples, () => ''),
    ),
    ...distributionFigures(overview),
  ];
}
