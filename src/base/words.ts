const LONGEST_QUOTE = 60;

export function thousands(count: number): string {
  return count.toLocaleString('en-US');
}

/** "1 gene", "2,000 genes". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${thousands(count)} ${count === 1 ? noun : plural}`;
}

/** The user's text inside a message: cut short, and without characters that a terminal would obey. */
export function quoted(text: string): string {
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `"${short.replace(/\p{Cc}/gu, ' ')}"`;
}

/** '"a", "b", "c" and 7 more'. */
export function someOf(items: string[], shown = 3): string {
  const first = items.slice(0, shown).map(quoted).join(', ');
  return items.length > shown ? `${first} and ${thousands(items.length - shown)} more` : first;
}

export function percent(share: number, digits = 0): string {
  return `${(100 * share).toFixed(digits)}%`;
}

export function basesText(bases: number): string {
  if (bases >= 1e6) return `${bases / 1e6} Mb`;
  return bases >= 1e3 ? `${bases / 1e3} kb` : `${bases} bp`;
}

export function durationText(seconds: number): string {
  if (seconds < 90) return `${seconds < 10 ? seconds.toFixed(1) : Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function sizesText(
  {
    samples,
    variants,
    genes,
    traits,
    markers,
  }: Record<'samples' | 'variants' | 'genes', number> & Partial<Record<'traits' | 'markers', number>>,
  between = ' · ',
): string {
  const phenotypes = [genes && counted(genes, 'gene'), traits && counted(traits, 'trait')].filter(Boolean);
  const tested =
    markers === undefined
      ? [counted(variants, 'variant')]
      : [markers && counted(markers, 'marker'), counted(variants, 'position')].filter(Boolean);
  return [counted(samples, 'sample'), ...tested, ...phenotypes].join(between);
}

/** A probability short of certainty never reads 100%. */
export function probabilityPercent(probability: number): string {
  return probability >= 0.995 && probability < 1 - 1e-12 ? '>99%' : percent(probability);
}

/** A setting, with all the digits that it was given. */
export function exactPercent(share: number): string {
  return `${Number((100 * share).toPrecision(12))}%`;
}

/** Cuts a text after each full stop that ends a sentence. */
export function sentencesIn(text: string): string[] {
  return text.split(/(?<=\.) +(?=[\p{Lu}\d])/u).filter(Boolean);
}

/** "a, b and c". */
export function listOf(items: Iterable<string>): string {
  return new Intl.ListFormat('en-GB').format(items);
}
