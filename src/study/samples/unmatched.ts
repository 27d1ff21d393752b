// Why samples of the expression and of the genotypes do not pair one to one.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted, someOf } from '../../base/words';
import type { Matrix, Note, StudyContents } from '../../formats/contents';
import { fileError } from '../../formats/files/source';
import { likelyLabelling } from '../contexts/labels';
import { JOIN_SETTINGS } from '../settings';
import type { SampleMatch } from './match';
import { sampleAxes } from './orient';
import { partsOf, repeatsIn } from './repeats';

/** The rows of a map as [genotyped, measured], for the pairs that both matrices have. Either column may be either. */
function pairsIn(rows: string[][], genotypes: Matrix, expression: Matrix): string[][] {
  // Repeats can hide which axis of a matrix holds its samples, so every axis is looked at.
  const [genotyped, measured] = [genotypes, expression].map((matrix) => new Set(sampleAxes(matrix).flat()));
  const [asWritten, turned] = [rows, rows.map((row) => row.toReversed())].map((pairs) =>
    pairs.filter(([dna, rna]) => genotyped.has(dna) && measured.has(rna)),
  );
  return turned.length > asWritten.length ? turned : asWritten;
}

/** How to say which samples are whose, and of which context. */
function mendForRepeats(contents: StudyContents): string {
  const { contextsBy, individualsBy, contextsInNames } = likelyLabelling(contents) ?? {};
  const [ofContexts, ofIndividuals] = (['contextsBy', 'individualsBy'] as const).map((key) =>
    mention(JOIN_SETTINGS, key),
  );
  if (contextsInNames) {
    return `If the rest of each name is a tissue or a condition, turn on ${mention(JOIN_SETTINGS, 'contextsInNames')}.`;
  }
  if (!individualsBy) {
    return `Add a sample sheet, as covariates, that gives each sample’s individual and context, and name those columns under ${ofIndividuals} and ${ofContexts}.`;
  }
  return contextsBy
    ? `If they are of different tissues or conditions, set ${ofIndividuals} to ${quoted(individualsBy)}, and ${ofContexts} to ${quoted(contextsBy)}.`
    : `If they are replicates, set ${ofIndividuals} to ${quoted(individualsBy)}. If they are of different tissues or conditions, add a sample sheet that says which.`;
}

export function refuseRepeatsInMap(contents: StudyContents, genotypes: Matrix, expression: Matrix): void {
  const maps = contents.sampleMaps;
  if (maps.length === 0) return;
  const source = maps.map((map) => map.source).join(', ');
  const pairs = pairsIn(
    maps.flatMap(({ rows }) => rows),
    genotypes,
    expression,
  );
  const individuals = repeatsIn(pairs);
  if (individuals.length > 0) {
    const [[name, samples]] = individuals;
    throw fileError(
      source,
      `gives several samples of expression to ${counted(individuals.length, 'individual')}, such as ${someOf(samples)} to ${quoted(name)}. ${mendForRepeats(contents)}`,
    );
  }
  const [doubtful] = repeatsIn(pairs.map((pair) => pair.toReversed()));
  if (!doubtful) return;
  throw fileError(
    source,
    `gives the expression of ${quoted(doubtful[0])} to several samples of the genotypes: ${someOf(doubtful[1])}. Keep one of those rows.`,
  );
}

/** Says so, where genotyped individuals went unmatched whose names are part of several samples' names. */
function describeRepeatsInNames(genotypes: Matrix, expression: Matrix, { partner }: SampleMatch): string | undefined {
  const taken = new Set(partner);
  const unmatched = new Set(genotypes.samples.filter((_, column) => !taken.has(column)));
  const repeats = repeatsIn(
    expression.samples
      .filter((_, i) => partner[i] < 0)
      .flatMap((sample) => partsOf(sample).flatMap((part) => (unmatched.has(part) ? [[part, sample]] : []))),
  );
  if (repeats.length === 0) return undefined;
  const [[name, samples]] = repeats;
  return `${counted(repeats.length, 'individual seems', 'individuals seem')} to have several samples of expression, such as ${someOf(samples)} for ${quoted(name)}.`;
}

function mendForNoMatch({ sampleMaps, covariates }: StudyContents, genotypes: Matrix, expression: Matrix): string {
  if (sampleMaps.length > 0) {
    const [{ source, rows }] = sampleMaps;
    return `The sample map ${source} pairs none of them: its last row has ${someOf(rows.at(-1) ?? [])}. Spell the names in it as the two files do.`;
  }
  const names = [genotypes, expression].map(({ samples }) => new Set(samples));
  const sheet = covariates.find(({ rows }) =>
    rows.some((row) => names.every((known) => row.some((cell) => known.has(cell)))),
  );
  return sheet
    ? `${sheet.source} has both kinds of name, but was given as covariates. Give its two columns of names as the sample map, with one row for each individual.`
    : "Add a sample map: a table of two columns, with a sample's two names in each row.";
}

/** Refuses a match of no samples, by its cause, and notes the individuals that are left out for having several. */
export function explainUnmatched(
  contents: StudyContents,
  genotypes: Matrix,
  expression: Matrix,
  match: SampleMatch,
  notes: Note[],
): void {
  const repeats = describeRepeatsInNames(genotypes, expression, match);
  if (match.count === 0) {
    const hasRepeats = contents.sampleMaps.length === 0 && (repeats ?? likelyLabelling(contents)) !== undefined;
    const mend = hasRepeats ? mendForRepeats(contents) : mendForNoMatch(contents, genotypes, expression);
    throw new InputError(
      `No sample is in both files. ${genotypes.source} has ${someOf(genotypes.samples)}; ${expression.source} has ` +
        `${someOf(expression.samples)}. ${repeats ? `${repeats} ` : ''}${mend}`,
    );
  }
  if (!repeats) return;
  notes.push({ source: expression.source, text: `${repeats} They are left out. ${mendForRepeats(contents)}` });
}
