// Strangers' kinship is mostly the noise of a finite number of markers. That noise drags heritability down, and so leaves
// relatives alike: with 400 markers, 15% of null genes in sibships fell under 0.05. So it is shrunk, and relatives' is kept.

/** In SDs of the noise: a pair below the first is shrunk in full, and one above the second not at all. */
const RAMP = [2.5, 4];
/** Some is always kept, since it holds the background of the other chromosomes, which adds power. */
const LEAST_KEPT = 0.25;
const FEWEST_RELATIVES_A_SAMPLE = 0.05;

/** `noise` is the SD of an entry, from the difference between two halves of the genome. */
export function shrinkStrangers(kinship: Float64Array, noise: number): void {
  const size = Math.sqrt(kinship.length);
  const [low, high] = RAMP.map((deviations) => deviations * noise);
  let [strangers, squares, relatives] = [0, 0, 0];
  for (let i = 0; i < size; i++) {
    for (const value of kinship.subarray(i * size, i * size + i)) {
      if (value > high) relatives++;
      if (value > low) continue;
      strangers++;
      squares += value * value;
    }
  }
  // Without relatives, shrinking would only change the scale of heritability.
  if (relatives < FEWEST_RELATIVES_A_SAMPLE * size || !(noise > 0 && squares > 0)) return;
  const kept = Math.max(LEAST_KEPT, 1 - (noise * noise * strangers) / squares);
  kinship.forEach((value, at) => {
    const closeness = at % (size + 1) === 0 ? 1 : Math.max(0, Math.min(1, (value - low) / (high - low)));
    kinship[at] *= kept + (1 - kept) * closeness;
  });
}
