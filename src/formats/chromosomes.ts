/** `chr1`, `Chr01` and `1` are one chromosome; so are `chrM` and `MT`. */
export function chromosomeName(text: string): string {
  const name = text.replace(/^chr(omosome)?[_ ]?(?=.)/i, '').replace(/^0+(?=\d+$)/, '');
  if (/^mt?$/i.test(name)) return 'MT';
  return /^[wxyz]$/i.test(name) ? name.toUpperCase() : name;
}

const PLINK_CODES = new Map([
  ['23', 'X'],
  ['24', 'Y'],
  ['25', 'X'],
  ['XY', 'X'],
  ['26', 'MT'],
]);

export function plinkName(name: string): string {
  return PLINK_CODES.get(name) ?? name;
}

/** PLINK numbers the human sex chromosomes. The genes show whether 23 is that, or a real autosome. */
export function plinkChromosomes(ofGenes: Set<string>): Map<string, string> {
  return ofGenes.has('23') ? new Map() : new Map([...PLINK_CODES].filter(([, name]) => ofGenes.has(name)));
}

const naturally = new Intl.Collator('en', { numeric: true });

/** Numbered chromosomes, then X, Y and MT, then the rest. */
export function sortChromosomes(names: Iterable<string>): string[] {
  const group = (name: string): number => (/^\d+$/.test(name) ? -1 : (['X', 'Y', 'MT'].indexOf(name) + 4) % 4);
  return [...names].sort((a, b) => group(a) - group(b) || naturally.compare(a, b));
}
