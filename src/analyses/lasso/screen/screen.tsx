import { screenFor } from '../../../app/results/shown';
import { paperSettings, simulatePaper } from '../../../simulate/paper';
import { lasso } from '../definition';
import { LASSO_FIGURES } from './figures';
import { LassoResults } from './results';

export const lassoScreen = screenFor(lasso, {
  about: (
    <>
      <p>
        A scan lists each locus alone. This analysis finds <strong>redundant</strong> loci: two or more, inherited
        apart, of which any one gives most of the effect. It tests each two loci of a gene for that interaction.
      </p>
      <p>
        It also fits each gene by the Lasso many times, from random starts (Wang, Xu and Shi, 2014). Where two variants
        do the same job, the fits trade weight between them. That shows which variants the data cannot tell apart, which
        is usually because of LD, so each pair says how its two variants are related. Weights trade in pure noise too,
        so a pair is <strong>significant</strong> only if both of its variants are eQTLs.
      </p>
    </>
  ),
  figures: LASSO_FIGURES,
  Results: LassoResults,
  examples: [
    {
      design: 'redundant',
      isLeading: true,
      title: 'Either variant is enough (alternative eQTLs)',
      about:
        'In 200 haploids, some genes need any one of two or three unlinked variants. A scan finds their loci, but cannot tell them from loci that add.',
      alsoRuns: ['scan'],
    },
    {
      design: 'pairs',
      title: 'Planted pairs',
      about:
        'A study of the Lasso paper’s size: 51 people, 139 copy-number variants and 379 genes, a quarter of them driven by a pair.',
    },
    {
      design: 'paper',
      title: 'The Lasso paper’s simulation',
      about:
        'One gene and twenty variants, two of them interchangeable. Their weights trade, though in so few people neither is significant alone.',
      showCandidates: true,
      settings: () => ({ study: { transform: 'none' }, lasso: paperSettings(simulatePaper(1)) }),
    },
  ],
});
