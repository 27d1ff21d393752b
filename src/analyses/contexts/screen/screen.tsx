import { screenFor } from '../../../app/results/shown';
import { contexts } from '../definition';
import { CONTEXT_FIGURES } from './figures';
import { ContextsResults } from './results';

export const contextsScreen = screenFor(contexts, {
  about: (
    <>
      <p>
        A <strong>context</strong> is a tissue, a condition, a time or a cell type. Give an expression matrix for each,
        or one matrix with a sample sheet. Individuals and genes may be missing from any of them.
      </p>
      <p>
        All the contexts are tested together, which finds weak eQTLs that they share. An eQTL that is significant in one
        context and not in another need not differ between them, so the <strong>difference itself</strong> is tested.
        The effects are then shrunk by mash, which learns from the study which contexts are alike.
      </p>
    </>
  ),
  figures: CONTEXT_FIGURES,
  Results: ContextsResults,
  examples: [
    {
      design: 'tissues',
      title: 'Four tissues of the same mice',
      about: 'An F2 in which some eQTLs act everywhere, some in two tissues or in one, and a hotspot only in liver.',
      settings: () => ({ study: { contextsBy: 'tissue', individualsBy: 'mouse' } }),
    },
  ],
});
