/** What a file says of each of its samples besides, such as the sex in a .fam. A missing cell is empty. */
export interface SampleAttribute {
  name: string;
  cells: string[];
  /** Adjusted for only if the user asks. */
  isOptional: boolean;
}

/** A file's samples. */
export interface People {
  samples: string[];
  /** Other names for all the samples, such as GEO's titles. */
  otherSampleNames?: string[][];
  /** These are no organismal traits, but projects store them under this name. */
  traits?: SampleAttribute[];
}
