import { counted, quoted, sizesText, someOf } from '../base/words';
import { conventionsOf } from '../study/conventions';
import type { WholeStudy } from '../study/study';

/** What was read, repaired and removed, a line each. */
export function describeStudy(study: WholeStudy): string {
  const { dataset, joined, kept } = study.origin;
  const { sampleLists, repairs, notes } = dataset;
  const { removals, adjustedFor, warnings } = kept;
  const sizes = sizesText(study.sizes, ', ');
  const reasons = [...new Set(repairs.map(({ reason }) => reason))].map((reason) => {
    const alike = repairs.filter((repair) => repair.reason === reason);
    return `Matched ${counted(alike.length, 'sample')} through ${reason}, such as ${alike[0].names.map(quoted).join(' with ')}.`;
  });
  return [
    ...sampleLists
      .filter(({ unmatched }) => unmatched.length > 0)
      .map(
        ({ source, unmatched }) => `${source}: ${counted(unmatched.length, 'sample')} unmatched: ${someOf(unmatched)}.`,
      ),
    ...reasons,
    ...notes.map(({ source, text }) => `${source}: ${text}`),
    ...removals.map(
      ({ what, count, reason, ids }) =>
        `Removed ${counted(count, what)}${count <= 3 ? ` (${someOf(ids)})` : ''}: ${reason}.`,
    ),
    ...warnings,
    ...(joined?.contexts ?? []).map(
      ({ name, individuals, genes: own }) =>
        `Context ${quoted(name)}: ${counted(individuals.length, 'individual')}, ${counted(own.length, 'gene')}.`,
    ),
    ...conventionsOf(study),
    `Study: ${sizes}${adjustedFor.length > 0 ? `; adjusted for ${someOf(adjustedFor, 6)}` : ''}.`,
  ].join('\n');
}
