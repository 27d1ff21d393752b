export function sameItems(a: unknown[], b: unknown[]): boolean {
  for (let i = 0; i < a.length || i < b.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

/** Keeps the last answer for each first argument, as long as that argument lives. */
export function remembered<First extends object, Rest extends unknown[], Answer>(
  compute: (first: First, ...rest: Rest) => Answer,
): (first: First, ...rest: Rest) => Answer {
  const answers = new WeakMap<First, { rest: Rest; answer: Answer }>();
  return (first, ...rest) => {
    const last = answers.get(first);
    if (last && sameItems(last.rest, rest)) return last.answer;
    const answer = compute(first, ...rest);
    answers.set(first, { rest, answer });
    return answer;
  };
}
