// Says what was done about relatives and ancestry, and why.
import { mention } from '../../base/setting';
import { thousands } from '../../base/words';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import { CLEAR_EIGENVALUE } from './ancestry';
import { FEWEST_UNLINKED, MOST_SAMPLES, type RelatednessChoice } from './choose';
import { clearStructure } from './structure';

/** Where a mixed model's kinship comes from. */
export function kinshipSource({ remedy, variants, structure, isByEnds, isOfFounders }: RelatednessChoice): string {
  if (remedy === 'families') return 'the kinship of close relatives only';
  if (variants.length === 0) return 'the kinship matrix given';
  if (isOfFounders) return 'kinship from the founders’ probabilities on the other chromosomes';
  return structure === undefined || isByEnds ? 'kinship from all the variants' : 'kinship from the other chromosomes';
}

export function describeRelatedness(choice: RelatednessChoice, settings: StudySettings): string {
  if (settings.relatedness === 'ignore') return 'The samples are taken as unrelated, as was asked.';
  const { structure, remedy, hasTwins, isByEnds = false } = choice;
  const clear = clearStructure(isByEnds);
  const score = `a structure score of ${structure?.toFixed(1)}, where ${clear} is clear`;
  if (remedy === 'none' && choice.isOfFounders) {
    return `No mixed model is used, since kinship needs positions on two autosomes, and at most ${thousands(MOST_SAMPLES.byFamily)} individuals. A multi-parent population is usually related, so add a kinship matrix if you have one.`;
  }
  if (remedy === 'none') {
    return structure === undefined
      ? `Relatedness was not checked, which takes variants on two chromosomes, or ${FEWEST_UNLINKED} that are not in LD. If the samples may be related, add a kinship matrix.`
      : `The genotypes show no relatives or mixed ancestry (${score}), so no mixed model is needed.`;
  }
  const isClear = (structure ?? 0) >= clear;
  const mixed = `Every method uses a mixed model, with ${kinshipSource(choice)}`;
  const past = `past ${thousands(MOST_SAMPLES.fromGenotypes)} samples`;
  const done = {
    model: `${mixed}.`,
    families: `${mixed}, since that of all pairs would be too slow ${past}.${isClear ? ' Genotype PCs allow for ancestry.' : ''}`,
    components: `A mixed model would be too slow ${past}, so genotype PCs are adjusted for. They allow for ancestry, but not for close relatives${hasTwins === false ? ', of whom there is no sign' : ''}.`,
    ancestry: `The genotypes show slightly mixed ancestry: their top eigenvalue is more than ${CLEAR_EIGENVALUE} SD above those of shuffled genotypes. Each genotype PC that stands so high is adjusted for.`,
  };
  return [
    isClear && `The genotypes show relatives or mixed ancestry (${score}).`,
    hasTwins && 'Some samples have the same genotypes, as twins or repeated donors do.',
    done[remedy],
    `To turn this off, set ${mention(STUDY_SETTINGS, 'relatedness')} to ignore.`,
  ]
    .filter(Boolean)
    .join(' ');
}
