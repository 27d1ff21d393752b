/** Where each field of a Survey lies among the doubles that `surveyRow` writes. */
export enum SurveyAt {
  given,
  sum,
  least,
  most,
  upToZero,
  upToOne,
  whole,
  inThousandths,
}
export const SURVEY_DOUBLES = SurveyAt.inThousandths + 1;
