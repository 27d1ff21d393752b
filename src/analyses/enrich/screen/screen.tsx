import { screenFor } from '../../../app/results/shown';
import { enrich } from '../definition';
import { ENRICH_FIGURES } from './figures';
import { EnrichResults } from './results';

export const enrichScreen = screenFor(enrich, {
  about: (
    <>
      <p>
        Add STRING’s files or an edge list and name a gene, or add a gene list or a GMT. You get the variants whose
        genes hold more of those than chance would give.
      </p>
      <p>A variant’s genes are those that mRMR chose for it, so Run starts mRMR.</p>
    </>
  ),
  figures: ENRICH_FIGURES,
  Results: EnrichResults,
});
