const LONGEST_TURN_MS = 40;

/** Makes a pause for a long loop to await at each step. Now and then it lets the page answer. */
export function turnTaker(): () => Promise<void> {
  let started = performance.now();
  return async () => {
    if (performance.now() - started < LONGEST_TURN_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    started = performance.now();
  };
}
