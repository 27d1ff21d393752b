/**
 * A copy of a piece of text. A piece cut from a longer string keeps the whole of it alive, so
 * without this, keeping each row's ID would keep the whole file in memory.
 */
export function copyOf(text: string): string {
  return text.length < 13 ? text : (JSON.parse(JSON.stringify(text)) as string);
}
