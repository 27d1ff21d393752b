// R/qtl2's control file, in YAML or JSON, which names a cross's tables and says how they are coded.
import * as v from 'valibot';
import { parse } from 'yaml';
import { attempt } from '../../base/attempt';
import { fileError } from '../files/source';

/** R has no scalars, so its JSON may write one as a list of one. */
const text = v.pipe(
  v.union([v.string(), v.strictTuple([v.string()])]),
  v.transform((given) => [given].flat()[0]),
);
const list = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((given) => [given].flat()),
);
const files = v.optional(list, []);
const isTransposed = v.pipe(
  v.optional(text, 'false'),
  v.transform((flag) => /^(true|yes)$/i.test(flag)),
);
/** The columns of the covariates, or the file, that hold sex or the cross's direction. Any other key is a code in them. */
const coded = v.pipe(
  v.record(v.string(), list),
  v.transform(({ covar = [], file = [], ...codes }) => ({
    columns: covar,
    files: file,
    meanings: new Map(Object.entries(codes).map(([code, [meaning]]) => [code, meaning])),
  })),
);
/** A name alone is a file's. */
const crossInfo = v.pipe(
  v.unknown(),
  v.transform((given) => (typeof given === 'string' || Array.isArray(given) ? { file: given } : given)),
  coded,
);

const CONTROL = v.object({
  crosstype: text,
  geno: list,
  pheno: files,
  covar: files,
  gmap: files,
  pmap: files,
  founder_geno: files,
  geno_transposed: isTransposed,
  founder_geno_transposed: isTransposed,
  pheno_transposed: isTransposed,
  covar_transposed: isTransposed,
  gmap_transposed: isTransposed,
  pmap_transposed: isTransposed,
  'comment.char': v.optional(text, '#'),
  sep: v.optional(v.pipe(text, v.length(1)), ','),
  'na.strings': v.optional(list, ['-', 'NA']),
  alleles: v.optional(list, ['A', 'B']),
  genotypes: v.optional(v.record(v.string(), text), { A: '1', H: '2', B: '3', D: '4', C: '5' }),
  x_chr: v.optional(list, []),
  sex: v.optional(coded, {}),
  cross_info: v.optional(crossInfo, {}),
});

export type Control = v.InferOutput<typeof CONTROL>;

/** R's NULL, as YAML and JSON write it. */
function isNull(value: unknown): boolean {
  return ['null', '"null"', '"~"', '""', '{}', '[]'].includes(JSON.stringify(value));
}

export function parseControl(name: string, content: string): Control {
  // Every value is taken as text, so that a code such as N or 01 stays as it was written.
  const { value, problem } = attempt((): unknown => parse(content, { schema: 'failsafe', logLevel: 'error' }));
  if (problem !== undefined) {
    throw fileError(name, 'is neither YAML nor JSON, so it cannot be read as R/qtl2’s control file.');
  }
  const given = Object.entries(value ?? {}).filter(([, entry]) => !isNull(entry));
  const { success, output, issues } = v.safeParse(CONTROL, Object.fromEntries(given));
  if (success) return output;
  throw fileError(name, `as R/qtl2’s control file, it lacks a usable "${v.getDotPath(issues[0]) ?? 'crosstype'}".`);
}

export function tablesIn({
  geno,
  founder_geno: founders,
  pheno,
  covar,
  gmap,
  pmap,
  sex,
  cross_info: direction,
}: Control): string[] {
  return [...geno, ...founders, ...pheno, ...covar, ...gmap, ...pmap, ...sex.files, ...direction.files];
}
