// What a study is adjusted for: its covariates, any PCs, and relatedness given those.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { pick } from '../../numerics/indices';
import { narrow, readRow, type MatrixView } from '../../numerics/matrix-view';
import type { PrincipalComponent } from '../../numerics/principal-components';
import { adjustFor } from '../covariates/adjustment';
import { componentsOf } from '../covariates/components';
import { areRawCounts, librariesOf, perMillion, type Libraries } from '../expression/counts';
import { ANCESTRY_PCS, ancestryAxes, chooseRelatedness } from '../relatedness/choose';
import { CLEAR_STRUCTURE } from '../relatedness/structure';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import type { Covariate, Dataset } from './dataset';
import type { Background } from './filter-variants';
import { filterGenes } from './filters';
import type { Kept } from './prepare';

function asCovariates(components: PrincipalComponent[], prefix: string): Covariate[] {
  return components.map(({ scores }, k) => ({
    name: `${prefix} PC${k + 1}`,
    cells: Array.from(scores, String),
    numeric: true,
  }));
}

export function countsIn(expression: MatrixView, { normalise }: StudySettings): Libraries | undefined {
  if (
    normalise === 'counts' &&
    expression.rows.some((_, gene) => readRow(expression, gene).some((value) => value < 0))
  ) {
    throw new InputError(
      `The expression has negative values, so it is not raw counts. Change ${mention(STUDY_SETTINGS, 'normalise')}.`,
    );
  }
  return normalise === 'counts' || (normalise === 'auto' && areRawCounts(expression))
    ? librariesOf(expression)
    : undefined;
}

/** The covariates and any PCs, and what is done about relatedness given those. PCs are of the whole study, whatever is listed. */
export function adjustmentOf(
  dataset: Dataset,
  chosen: Covariate[],
  { samples, libraries, removals }: Pick<Kept, 'samples' | 'libraries' | 'removals'>,
  background: Background,
  settings: StudySettings,
): Pick<Kept, 'adjustment' | 'adjustedFor' | 'relatedness'> {
  const [{ genotypes }, expression] = [background, narrow(dataset.expression, samples)];
  const components = (kind: 'genotypes' | 'expression', count: number): PrincipalComponent[] => {
    if (count === 0) return [];
    const rows =
      kind === 'genotypes'
        ? expression.rows
        : filterGenes(dataset.catalog.genes, expression, { ...settings, genes: [] }, [], libraries !== undefined);
    const measured = { ...perMillion(expression, libraries), rows };
    return componentsOf({ genotypes, expression: measured, transform: settings.transform }, kind, count);
  };
  const others = [
    ...chosen.map((covariate) => ({ ...covariate, cells: pick(covariate.cells, samples) })),
    ...asCovariates(components('expression', settings.expressionPcs), 'expression'),
  ];
  const asked = [...others, ...asCovariates(components('genotypes', settings.genotypePcs), 'genotype')];
  const relatedness = chooseRelatedness(
    dataset,
    background,
    adjustFor(asked, samples.length, []).adjustment.basis,
    settings,
  );
  const { remedy, structure = 0 } = relatedness;
  const ancestry =
    remedy === 'components'
      ? components('genotypes', ANCESTRY_PCS)
      : ancestryAxes(components('genotypes', structure >= CLEAR_STRUCTURE ? ANCESTRY_PCS + 1 : 0));
  const { adjustment, used } = adjustFor(
    ancestry.length > settings.genotypePcs ? [...others, ...asCovariates(ancestry, 'genotype')] : asked,
    samples.length,
    removals,
  );
  return { adjustment, adjustedFor: used.map(({ name }) => name), relatedness };
}
