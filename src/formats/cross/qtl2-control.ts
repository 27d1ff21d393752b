// R/qtl2's control file, in YAML or JSON, which names a cross's tables and says how they are coded.
import * as v from 'valibot';
import { parse } from 'yaml';
import { attempt } from '../../base/attempt';
import { fileError } from '../source';

const text = v.string();
const list = v.pipe(
  v.union([text, v.array(text)]),
  v.transform((given) => [given].flat()),
);
const files = v.optional(list, []);
const isTransposed = v.pipe(
  v.optional(text, 'false'),
  v.transform((flag) => /^(true|yes)$/i.test(flag)),
);
/** Where a covariate is kept, under `covar` or `file`, and what each of its codes means. */
const coded = v.optional(v.record(text, text));

const CONTROL = v.object({
  crosstype: text,
  geno: list,
  pheno: files,
  covar: files,
  gmap: files,
  pmap: files,
  founder_geno: files,
  geno_transposed: isTransposed,
  pheno_transposed: isTransposed,
  covar_transposed: isTransposed,
  sep: v.optional(v.pipe(text, v.length(1)), ','),
  'na.strings': v.optional(list, ['-', 'NA']),
  alleles: v.optional(v.array(text), ['A', 'B']),
  genotypes: v.optional(v.record(text, text), { A: '1', H: '2', B: '3', D: '4', C: '5' }),
  x_chr: v.optional(text),
  sex: coded,
  cross_info: coded,
});

export type Control = v.InferOutput<typeof CONTROL>;

export function parseControl(name: string, content: string): Control {
  // Every value is taken as text, so that a code such as N or 01 stays as it was written.
  const { value, problem } = attempt((): unknown => parse(content, { schema: 'failsafe', logLevel: 'error' }));
  if (problem !== undefined) {
    throw fileError(name, 'is neither YAML nor JSON, so it cannot be read as R/qtl2’s control file.');
  }
  const { success, output, issues } = v.safeParse(CONTROL, value);
  if (success) return output;
  throw fileError(name, `as R/qtl2’s control file, it lacks a usable "${v.getDotPath(issues[0]) ?? 'crosstype'}".`);
}

export function tablesIn({ geno, pheno, covar, gmap, pmap, sex, cross_info: direction }: Control): string[] {
  return [
    ...geno,
    ...pheno,
    ...covar,
    ...gmap,
    ...pmap,
    ...[sex?.file, direction?.file].filter((name) => name !== undefined),
  ];
}
