import { screenFor } from '../../../app/results/shown';
import { mrmr } from '../definition';
import { MRMR_FIGURES } from './figures';
import { MrmrResults } from './results';

export const mrmrScreen = screenFor(mrmr, {
  about: (
    <>
      <p>
        For each variant, all genes are ranked by how much they say about its genotype, less what they repeat of each
        other. Genes are then added one at a time until the genotype is predicted best (Huang and Cai, 2013). No
        straight line is assumed.
      </p>
      <p>
        A linear scan sees only additive effects. Each ranked gene is also tested by ANOVA and for a difference in
        variance, so this screen says which genes respond <strong>dominantly</strong>, <strong>overdominantly</strong>{' '}
        or <strong>in variance</strong>, and which add information that the others lack. The paper’s own rule, an
        accuracy of 0.9, is not a test: genes picked from thousands predict a genotype well even in pure noise.
      </p>
    </>
  ),
  figures: MRMR_FIGURES,
  Results: MrmrResults,
  examples: [
    {
      design: 'shapes',
      isLeading: true,
      title: 'Effects of any shape (mRMR)',
      about:
        'An F2 of 250 in which some genes respond overdominantly, or only in their variance. mRMR finds them, and the linear scan beside it does not.',
      alsoRuns: ['scan'],
    },
    {
      design: 'f2',
      title: 'An F2 cross',
      about:
        '150 mice of both sexes, with cis effects, a trans hotspot at m63, and at m135 an overdominant effect that a linear model misses.',
      alsoRuns: ['scan'],
    },
  ],
});
