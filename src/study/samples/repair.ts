import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { quoted } from '../../base/words';
import { JOIN_SETTINGS } from '../settings';

/** Gives each sample named in a pair, as in `A=B`, the genotypes of the other. `columns` are the samples' among the genotypes. */
export function rePaired(columns: Int32Array, samples: string[], pairs: string[]): Int32Array {
  const setting = mention(JOIN_SETTINGS, 'pairSamples');
  const changed = columns.slice();
  for (const pair of pairs) {
    // A name may itself hold an equals sign.
    const splits = Array.from(pair.matchAll(/=/g), ({ index }) =>
      [pair.slice(0, index), pair.slice(index + 1)].map((name) => samples.indexOf(name.trim())),
    );
    const [own, other] = splits.find((both) => !both.includes(-1)) ?? [];
    if (other === undefined) {
      throw new InputError(`${quoted(pair)}, under ${setting}, is not two of the study’s samples with = between them.`);
    }
    changed[own] = columns[other];
  }
  const taken = changed.findIndex((column, i) => changed.indexOf(column) !== i);
  if (taken >= 0) {
    throw new InputError(
      `Under ${setting}, two samples would have the genotypes of ${quoted(samples[columns.indexOf(changed[taken])])}. Give a swap both ways, as in A=B,B=A.`,
    );
  }
  return changed;
}
