export interface GenotypeClasses {
  /** The distinct rounded genotypes, ascending. */
  values: number[];
  sizes: number[];
  /** Each sample's index into `values`, or −1 where its call is missing. */
  classOf: Int32Array;
  /** The index of the largest class. */
  commonest: number;
  /** Samples with a call. */
  called: number;
}

export function genotypeClasses(genotypes: Float64Array): GenotypeClasses {
  const seen: number[] = [];
  const classOf = new Int32Array(genotypes.length);
  for (let i = 0; i < genotypes.length; i++) {
    const value = Math.floor(genotypes[i] + 0.5);
    let at = 0;
    while (at < seen.length && seen[at] !== value) at++;
    if (Number.isNaN(value)) at = -1;
    else if (at === seen.length) seen.push(value);
    classOf[i] = at;
  }
  const values = seen.toSorted((a, b) => a - b);
  const rankOf = seen.map((value) => values.indexOf(value));
  const sizes = values.map(() => 0);
  let called = 0;
  for (let i = 0; i < classOf.length; i++) {
    if (classOf[i] < 0) continue;
    classOf[i] = rankOf[classOf[i]];
    sizes[classOf[i]]++;
    called++;
  }
  return { values, sizes, classOf, commonest: sizes.indexOf(Math.max(...sizes)), called };
}
