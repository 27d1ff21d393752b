// What an analysis knows of one variant, for the variant's page. Numbers are those of the analysis's own catalog.

export interface VariantFindings {
  about?: string;
  /** Whether the items' genes are those that the variant acts on. */
  areTargets?: boolean;
  /** The strongest first. One with a gene leads to that gene's page, and one without to its variant's. */
  items: { gene?: number; variant?: number; partner?: number; detail?: string }[];
}

export interface VariantSection<Of> {
  /** Left out for a line that goes by its result's title. */
  label?: string;
  find(outcome: Of, variant: number): VariantFindings;
}
