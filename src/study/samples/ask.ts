import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted } from '../../base/words';
import type { Note } from '../../formats/contents';
import { JOIN_SETTINGS, type JoinSettings } from '../settings';
import { matchSamples, type SampleMatch } from './match';

/** As `matchSamples`. Where only the loose rule would pair some names, the user is asked, by a refusal if no others pair. */
export function matchOrAsk(
  left: string[],
  right: string[],
  sampleMap: string[][],
  { matchByNumber }: JoinSettings,
  source: string,
  notes: Note[],
): SampleMatch {
  const match = matchSamples(left, right, sampleMap, matchByNumber);
  const { partner, count } = matchSamples(left, right, sampleMap);
  const doubtful = partner.findIndex((j, i) => j >= 0 && match.partner[i] < 0);
  if (doubtful < 0) return match;
  const text =
    `${counted(count - match.count, 'sample')} would match by number alone, such as ${quoted(left[doubtful])} with ${quoted(right[partner[doubtful]])}. ` +
    `If those are the same individuals, turn on ${mention(JOIN_SETTINGS, 'matchByNumber')}.`;
  if (match.count === 0) throw new InputError(`${source}: ${text}`);
  notes.push({ source, text });
  return match;
}
