// What the user is told of a GWAS: how it was read and matched, or why it cannot be used.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted, thousands } from '../../base/words';
import type { Gwas } from '../../formats/references/references';
import { fileError } from '../../formats/files/source';
import type { Catalog } from '../../study/genome/catalog';
import { matchGwas } from './match';
import { COLOC_CUTOFFS, type ColocCutoffs } from './settings';

type Prior = Pick<ColocCutoffs, 'traitPriorSd'>;

const PRIOR_SETTING = mention(COLOC_CUTOFFS, 'traitPriorSd');

const rounded = (value: number): number => Number(value.toPrecision(3));

export function refuseUnusableGwas(gwas: Gwas, catalog: Catalog, { traitPriorSd }: Prior): void {
  const { source, traitScale } = gwas;
  if (catalog.variants.ids.length > gwas.studyVariants) {
    throw new InputError(`The study has gained variants since ${quoted(source)} was read for it. Add that file again.`);
  }
  const { counts, contested } = matchGwas(gwas, catalog);
  if (counts.matched === 0) {
    throw fileError(
      source,
      counts.dropped > 0
        ? `none of its ${counted(counts.dropped, 'row')} of the study’s variants has both an estimate and the study’s alleles. Check that both files write alleles as bases, and are on one genome build.`
        : 'none of its rows is of a variant that passes the study’s filters.',
    );
  }
  if (2 * contested > counts.matched) {
    throw fileError(
      source,
      `has several different estimates for ${thousands(contested)} of ${counted(counts.matched, 'variant')}, so it seems to hold several traits or tests. Keep the rows of one.`,
    );
  }
  if (traitScale?.kind === 'unknown' && traitPriorSd === null) {
    throw fileError(
      source,
      `has no sample sizes from which to estimate the trait’s SD, and standard errors of about ${rounded(traitScale.se)} make an SD of 1 implausible. Set ${PRIOR_SETTING} to 0.15 times the trait’s SD, or to 0.2 if the effects are log odds ratios.`,
    );
  }
}

function scaleText({ traitScale }: Gwas, { traitPriorSd }: Prior): string {
  if (traitPriorSd !== null || !traitScale) return '';
  if (traitScale.kind === 'logOdds') return 'The trait is binary, with effects in log odds.';
  return traitScale.kind === 'estimated'
    ? `The trait is taken as quantitative, with an SD estimated at ${rounded(traitScale.sd)}.`
    : `The file gives no sample sizes, so the trait’s SD is taken as 1. If it is not, set ${PRIOR_SETTING}.`;
}

export function gwasText(gwas: Gwas, catalog: Catalog, prior: Prior): string {
  const { counts, unchecked } = matchGwas(gwas, catalog);
  const { matched, turned, otherStrand, dropped, unknownStrand } = counts;
  const alleles =
    unchecked === matched
      ? '. The study does not give their alleles, so those could not be checked, and no direction is known.'
      : `: ${thousands(turned)} were turned to its allele, and ${thousands(otherStrand)} read from the other strand.`;
  const { headings } = gwas;
  return [
    `Of ${counted(gwas.rows, 'row')} in the GWAS, ${thousands(matched)} are of the study’s variants${alleles}`,
    dropped > 0 && `${thousands(dropped)} more had other alleles, had no estimate or came twice, and were dropped.`,
    unknownStrand > 0 &&
      unchecked < matched &&
      `The strand of ${counted(unknownStrand, 'A/T or C/G variant')} cannot be told, so they count towards colocalisation but give no direction.`,
    headings && `Effects were read from ${quoted(headings.effect)}, for the allele under ${quoted(headings.allele)}.`,
    scaleText(gwas, prior),
  ]
    .filter(Boolean)
    .join(' ');
}
