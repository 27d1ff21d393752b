// A sample that lacks any covariate is left out, so a table with many gaps can cost much of the study.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted, thousands } from '../../base/words';
import type { Covariate } from '../load/dataset';
import { STUDY_SETTINGS } from '../settings';

export const MOST_SHARE_LOST = 0.1;
const MOST_NAMED = 8;

/** `eligible` are the samples that would be analysed if there were no covariates. */
export function refuseCostlyCovariates(covariates: Covariate[], eligible: Int32Array): void {
  const lost = eligible.filter((sample) => covariates.some(({ cells }) => cells[sample] === '')).length;
  if (lost <= MOST_SHARE_LOST * eligible.length) return;
  const costly = covariates
    .map(({ name, cells }) => ({ name, gaps: eligible.filter((sample) => cells[sample] === '').length }))
    .filter(({ gaps }) => gaps > 0)
    .sort((a, b) => b.gaps - a.gaps);
  const named = costly.slice(0, MOST_NAMED).map(({ name, gaps }) => `${quoted(name)} (${thousands(gaps)})`);
  const more = costly.length > MOST_NAMED ? ` and ${costly.length - MOST_NAMED} more` : '';
  throw new InputError(
    `Adjusting for ${counted(covariates.length, 'covariate')} would leave out ${thousands(lost)} of ${counted(eligible.length, 'sample')}, ` +
      `which have no value for ${named.join(', ')}${more}. If the table holds traits rather than covariates, give it that role (--traits). ` +
      `Otherwise, list the covariates that you can do without under ${mention(STUDY_SETTINGS, 'ignoreCovariates')}, ` +
      `or go ahead with fewer samples by turning on ${mention(STUDY_SETTINGS, 'dropIncomplete')}.`,
  );
}
