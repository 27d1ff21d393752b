// What must be known of a study's individuals in order to keep them out of a results-only project.
import { remembered } from '../base/remembered';
import { shortSha256 } from '../base/sha256';
import type { StudyContents } from '../formats/contents';
import type { Dataset } from './load/dataset';

/** A prime, so that evenly spaced bytes do not all fall in the same place of a number or a row. */
const KEY_BYTES = 4099;

export interface Identities {
  /** Every name that the files give to a sample, whether or not that sample is analysed. */
  sampleNames: string[];
  /** A hash of some expression values, which only someone who has the files can compute. */
  dataKey: string;
}

interface Sources {
  files: { sha256: string; contents?: Partial<StudyContents> }[];
  dataset: Dataset;
  joined?: Dataset;
}

export const identitiesIn = remembered(({ files, dataset, joined = dataset }: Sources): Identities => {
  const { samples, sampleLists, repairs, traits } = joined;
  const { expression } = joined.samples.length > 0 ? joined : dataset;
  // The file is chosen by its checksum, so that the order of the files does not matter.
  // Genotypes would not serve, since how many of them are read depends on when a filter was set.
  const [matrix = expression] = files
    .toSorted((a, b) => (a.sha256 < b.sha256 ? -1 : 1))
    .flatMap(({ contents }) => contents?.expression ?? []);
  const { bytes } = matrix.values;
  const spread = Uint8Array.from({ length: KEY_BYTES }, (_, i) => bytes[Math.floor((i * bytes.length) / KEY_BYTES)]);
  return {
    sampleNames: [
      ...samples,
      ...(traits?.samples ?? []),
      ...sampleLists.flatMap(({ unmatched }) => unmatched),
      ...repairs.flatMap(({ names }) => names),
    ],
    dataKey: shortSha256([spread]),
  };
});
