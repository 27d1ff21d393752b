// Finds where the files say each sample's individual and context: in the samples' names, or in two columns of a sheet.
import type { Matrix, StudyContents } from '../../formats/contents';
import { looksNumeric } from '../../formats/table/numbers';
import { sampleAxes } from '../samples/orient';
import { partsOf } from '../samples/repeats';
import type { JoinSettings } from '../settings';

/** For each sample. An empty label is unknown. */
export interface SampleLabels {
  individuals: string[];
  contexts?: string[];
}

/** A context has at least this many samples, on average. With fewer, a column labels the samples themselves. */
const FEWEST_IN_A_CONTEXT = 8;
const CONTEXT_HEADING = /tissue|context|condition|treat|cell|time|stage|organ|stimul|environment|medium/i;

/** As d01_liver or liver.d01 give them, where d01 is genotyped. Undefined unless most of the samples are named so. */
export function labelsInNames(samples: string[], genotypes: Matrix[]): Required<SampleLabels> | undefined {
  const genotyped = new Set(genotypes.flatMap(sampleAxes).flat());
  const individuals = samples.map(
    (sample) =>
      partsOf(sample)
        .filter((part) => genotyped.has(part))
        .sort((a, b) => b.length - a.length)[0] ?? '',
  );
  const contexts = individuals.map(
    (own, i) =>
      own && (samples[i].startsWith(own) ? samples[i].slice(own.length + 1) : samples[i].slice(0, -own.length - 1)),
  );
  const named = individuals.filter(Boolean).length;
  const areContexts = FEWEST_IN_A_CONTEXT * new Set(contexts.filter(Boolean)).size <= named;
  return 2 * named > samples.length && areContexts ? { individuals, contexts } : undefined;
}

export type Labelling = Partial<Pick<JoinSettings, 'contextsBy' | 'individualsBy' | 'contextsInNames'>>;

function labellingOfSheet(
  [header, ...body]: string[][],
  samples: Set<string>,
  genotyped: Set<string>,
): Labelling | undefined {
  const columns = header.map((name, column) => ({ name, cells: body.map((row) => row[column]) }));
  const countIn = (cells: string[], names: Set<string>): number => cells.filter((cell) => names.has(cell)).length;
  const ofSamples = columns.find(({ cells }) => 2 * countIn(cells, samples) > samples.size);
  const others = columns.filter((column) => column !== ofSamples);
  const repeats = (cells: string[]): boolean => new Set(cells).size < cells.length;
  const ofIndividuals = others.find(({ cells }) => repeats(cells) && 2 * countIn(cells, genotyped) > cells.length);
  if (!ofSamples || !ofIndividuals) return undefined;
  // The context is the column that best tells an individual's samples apart.
  const [best] = others
    .filter(({ cells }) => FEWEST_IN_A_CONTEXT * new Set(cells).size <= cells.length)
    .map(({ name, cells }) => ({
      name,
      pairs: new Set(cells.map((cell, row) => `${cell}\t${ofIndividuals.cells[row]}`)).size,
      likeness: 2 * Number(CONTEXT_HEADING.test(name)) + Number(!cells.some(looksNumeric)),
    }))
    .filter(({ pairs, likeness }) => likeness > 0 && pairs > new Set(ofIndividuals.cells).size)
    .sort((a, b) => b.likeness - a.likeness || b.pairs - a.pairs);
  return { individualsBy: ofIndividuals.name, contextsBy: best?.name ?? null };
}

/** The settings to offer, where individuals seem to have several samples. */
export function likelyLabelling({
  genotypes,
  expression,
  covariates,
  sampleMaps,
}: StudyContents): Labelling | undefined {
  const genotyped = new Set(genotypes.flatMap(sampleAxes).flat());
  for (const axis of [0, 1]) {
    const samples = expression.flatMap((matrix) => sampleAxes(matrix).at(-axis) ?? []);
    const [ofSheet, ofMap] = [covariates, sampleMaps].map((sheets) =>
      sheets.map(({ rows }) => labellingOfSheet(rows, new Set(samples), genotyped)).find(Boolean),
    );
    const contexts = labelsInNames(samples, genotypes)?.contexts.filter(Boolean);
    const ofNames =
      new Set(contexts?.filter((name) => !/^rep/i.test(name))).size > 1 ? { contextsInNames: true } : undefined;
    const found = ofSheet?.contextsBy ? ofSheet : (ofNames ?? ofSheet ?? ofMap);
    if (found) return found;
  }
  return undefined;
}
