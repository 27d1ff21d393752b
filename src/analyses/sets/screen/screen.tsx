import { screenFor } from '../../../app/results/shown';
import { sets } from '../definition';
import { SETS_FIGURES } from './figures';
import { SetsResults } from './results';

export const setsScreen = screenFor(sets, {
  about: (
    <>
      <p>
        Variants in LD give almost the same test, so a locus’s lead variant is often not its cause. SuSiE (Wang, Sarkar,
        Carbonetto and Stephens, 2020) gives each of a gene’s effects a <strong>credible set</strong>: the fewest
        variants that hold its cause with 95% probability.
      </p>
      <p>
        A variant’s <strong>posterior inclusion probability (PIP)</strong> is the chance that it is a cause. A set is
        significant if its lead variant is stronger than chance gives.
      </p>
    </>
  ),
  figures: SETS_FIGURES,
  Results: SetsResults,
  examples: [
    {
      design: 'dense',
      title: 'Dense SNPs',
      about:
        '600 SNPs in blocks of strong LD, which fine-mapping resolves into credible sets. Some genes have two causes.',
    },
  ],
});
