import { screenFor } from '../../../app/results/shown';
import { paperSettings, simulatePaper } from '../../../simulate/paper';
import { lasso } from '../definition';
import { LASSO_FIGURES } from './figures';
import { LassoResults } from './results';

export const lassoScreen = screenFor(lasso, {
  about: (
    <>
      <h2>Which variants can stand in for each other?</h2>
      <p>
        Each gene is fitted by the Lasso many times, from random starts. Where two variants do the same job, the fits
        trade weight between them: one goes up as the other goes down (Wang, Xu and Shi, 2014).
      </p>
      <p>
        Weights also trade in pure noise. So a pair that passes the paper’s rule is only a <strong>candidate</strong>.
        It is <strong>supported</strong> when one of its variants makes the gene an eGene, a gene with an eQTL beyond
        chance, and the other is an eQTL too. Afterwards the whole run is repeated on shuffled samples, to show what
        chance gives.
      </p>
    </>
  ),
  figures: LASSO_FIGURES,
  Results: LassoResults,
  examples: [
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
