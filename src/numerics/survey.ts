import { once } from '../base/once';
import { SURVEY_DOUBLES, SurveyAt } from './layouts/survey';
import { Workspace } from './workspace';

/** Of the values in a row that are not missing. */
export interface Survey {
  given: number;
  sum: number;
  least: number;
  most: number;
  /** How many round to at most 0, and to at most 1. */
  upToZero: number;
  upToOne: number;
  /** How many have no decimals, and at most three. */
  whole: number;
  inThousandths: number;
}

const workspace = once(() => new Workspace());
let arrays: Record<'row' | 'out', Float64Array> | undefined;

/** One pass of a SIMD kernel: every row is surveyed to be packed, and again to be filtered. */
export function survey(values: Float64Array): Survey {
  if (!arrays || arrays.row.length <= values.length) {
    arrays = workspace().arrange({ row: [Float64Array, values.length + 1], out: [Float64Array, SURVEY_DOUBLES] });
  }
  const { row, out } = arrays;
  row.set(values);
  row[values.length] = NaN;
  workspace().kernels.surveyRow(row.byteOffset, values.length, out.byteOffset);
  return {
    given: out[SurveyAt.given],
    sum: out[SurveyAt.sum],
    least: out[SurveyAt.least],
    most: out[SurveyAt.most],
    upToZero: out[SurveyAt.upToZero],
    upToOne: out[SurveyAt.upToOne],
    whole: out[SurveyAt.whole],
    inThousandths: out[SurveyAt.inThousandths],
  };
}
