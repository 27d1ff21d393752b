import { InputError } from '../../base/input-error';
import { quoted } from '../../base/words';
import { baseName } from '../../formats/files/companion';

export const MEAN = 'mean';
/** The phenotype set of the Contexts analysis: the mean, with every gene of any context, and with the contexts beside it. */
export const ALL_CONTEXTS = 'all contexts';
export const TRAITS = 'traits';

export function refuseReservedNames(names: string[]): void {
  const reserved = names.find((name) => [MEAN, ALL_CONTEXTS, TRAITS].includes(name.toLowerCase()));
  if (reserved) throw new InputError(`A context cannot be named ${quoted(reserved)}. Give it another name.`);
}

/** Words, with the breaks between them. */
const piecesOf = (file: string): string[] => baseName(file).split(/([-_. ]+)/);

/** What tells the files apart: expression-glucose.tsv.gz and expression-ethanol.tsv give glucose and ethanol. */
export function contextNamesFor(files: string[]): string[] {
  const names = files.map((file) => piecesOf(file.replace(/(\.(gz|zst|zip|tsv|csv|txt|bed|gct|xlsx?))+$/i, '')));
  const agreeAt = (at: number): boolean =>
    names.length > 1 && names.every((pieces) => pieces.length > 1 && pieces.at(at) === names[0].at(at));
  while (agreeAt(0)) for (const pieces of names) pieces.splice(0, 2);
  while (agreeAt(-1)) for (const pieces of names) pieces.splice(-2);
  const found = names.map((pieces) => pieces.join(''));
  return new Set(found).size === files.length ? found : files.map((_, i) => `context ${i + 1}`);
}

/** The context that a file is named after, if any. Of Brain and Brain_Cortex, the longer that fits is taken. */
export function contextNamedIn(file: string, contexts: string[]): string | undefined {
  const wordsOf = (text: string): string => ` ${text.toLowerCase().replace(/[-_. ]+/g, ' ')} `;
  return contexts
    .toSorted((a, b) => b.length - a.length)
    .find((name) => wordsOf(baseName(file)).includes(wordsOf(name)));
}

/** A setting that lists samples limits an entry to one context by a prefix, as in liver:S12. */
export function inContext(context: string, entry: string): string {
  return `${context}:${entry}`;
}

/** The entries that are limited to this context, without their prefix. */
export function entriesFor(context: string, entries: string[]): string[] {
  const prefix = inContext(context, '');
  return entries.flatMap((entry) => (entry.startsWith(prefix) ? entry.slice(prefix.length) : []));
}

/** The entries that hold in every context. */
export function entriesForAll(contexts: string[], entries: string[]): string[] {
  return entries.filter((entry) => !contexts.some((context) => entry.startsWith(inContext(context, ''))));
}
