// What a study is adjusted for: its covariates, any PCs, and relatedness given those.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted } from '../../base/words';
import type { Quantity } from '../../formats/contents';
import type { Basis } from '../../numerics/algebra/basis';
import { pick } from '../../numerics/arrays/indices';
import { narrow, readRow, rowsOfView, type MatrixView } from '../../numerics/matrices/matrix-view';
import { adjustFor } from '../covariates/adjustment';
import { componentsOf } from '../covariates/components';
import { librariesOf, perMillion } from '../expression/counts';
import { FEWEST_GENES_TO_SCALE, kindOfCounts } from '../expression/recognise-counts';
import { chooseRelatedness } from '../relatedness/choose';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import type { Covariate, Dataset } from './dataset';
import type { Background } from './filter-variants';
import { filterGenes } from './filters';
import type { Kept } from './kept';

function scoresOf(...request: Parameters<typeof componentsOf>): Basis {
  return componentsOf(...request).map(({ scores }) => scores);
}

function asCovariates(components: Basis, prefix: string, before = 0): Covariate[] {
  return components.map((scores, k) => ({
    isExpressionPc: prefix === 'expression',
    name: `${prefix} PC${before + k + 1}`,
    cells: Array.from(scores, String),
    numeric: true,
  }));
}

/** The libraries, where the expression is to be scaled as counts; or a warning, where it is counts that cannot be. */
export function countsIn(
  expression: MatrixView,
  stated: Quantity | undefined,
  { normalise }: StudySettings,
): Pick<Kept, 'libraries' | 'warnings'> {
  if (
    normalise === 'counts' &&
    expression.rows.some((_, gene) => readRow(expression, gene).some((value) => value < 0))
  ) {
    throw new InputError(
      `The expression has negative values, so it is not raw counts. Change ${mention(STUDY_SETTINGS, 'normalise')}.`,
    );
  }
  const kind = normalise === 'auto' ? kindOfCounts(expression, stated) : undefined;
  if (normalise === 'counts' || kind === 'libraries') return { libraries: librariesOf(expression), warnings: [] };
  if (kind !== 'panel') return { warnings: [] };
  return {
    warnings: [
      `The expression looks like raw counts, but of only ${counted(expression.rows.length, 'gene')}, and scaling by library size needs ${FEWEST_GENES_TO_SCALE}. It is left as given, so differences in depth remain. Give the counts of all genes and name these under ${mention(STUDY_SETTINGS, 'genes')}, or scale them yourself. To scale by these genes alone, set ${mention(STUDY_SETTINGS, 'normalise')} to counts.`,
    ],
  };
}

/** The chosen covariates and any expression PCs, in these samples. PCs are of the whole study, whatever genes are listed. */
export function covariatesWithPcs(
  dataset: Dataset,
  chosen: Covariate[],
  { samples, libraries }: Pick<Kept, 'samples' | 'libraries'>,
  settings: StudySettings,
): Covariate[] {
  const covariates = chosen.map((covariate) => ({ ...covariate, cells: pick(covariate.cells, samples) }));
  if (settings.expressionPcs === 0) return covariates;
  const view = narrow(dataset.expression, samples);
  const rows = filterGenes(dataset.catalog.genes, view, { ...settings, genes: [] }, [], libraries !== undefined);
  const expression = rowsOfView(perMillion(view, libraries), rows);
  const block = { genotypes: narrow(dataset.genotypes, samples), expression, transform: settings.transform };
  return [...covariates, ...asCovariates(scoresOf(block, 'expression', settings.expressionPcs), 'expression')];
}

/** The covariates and any PCs, and what is done about relatedness given those. */
export function adjustmentOf(
  dataset: Dataset,
  chosen: Covariate[],
  { samples, libraries, removals }: Pick<Kept, 'samples' | 'libraries' | 'removals'>,
  background: Background,
  settings: StudySettings,
): Pick<Kept, 'adjustment' | 'adjustedFor' | 'relatedness'> {
  const { transform, genotypePcs } = settings;
  const block = { genotypes: background.genotypes, expression: narrow(dataset.expression, samples), transform };
  const asked = [
    ...covariatesWithPcs(dataset, chosen, { samples, libraries }, settings),
    ...asCovariates(scoresOf(block, 'genotypes', genotypePcs), 'genotype'),
  ];
  const { basis } = adjustFor(asked, samples.length, []).adjustment;
  const { axes, ...relatedness } = chooseRelatedness(dataset, background, basis, settings);
  const { adjustment, used } = adjustFor(
    [...asked, ...asCovariates(axes, 'genotype', settings.genotypePcs)],
    samples.length,
    removals,
  );
  return { adjustment, adjustedFor: used.map(({ name }) => name), relatedness };
}
