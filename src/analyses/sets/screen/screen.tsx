import { screenFor } from '../../../app/results/shown';
import { sets } from '../definition';
import { SETS_FIGURES } from './figures';
import { SetsResults } from './results';

export const setsScreen = screenFor(sets, {
  about: (
    <>
      <h2>Beyond pairs: sets, and true backups</h2>
      <p>
        Among dense SNPs, many variants are interchangeable at once, and the pair rule cannot see them. Here each of a
        gene’s effects gets a <strong>credible set</strong> of variants, any of which may be its cause (Wang, Sarkar,
        Carbonetto and Stephens, 2020). It is <strong>supported</strong> when its lead variant is stronger than a gene
        of pure noise would give.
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
        '600 SNPs in blocks of close proxies, where pairs give way to sets. Some genes have two causes, of which either is enough.',
    },
  ],
});
