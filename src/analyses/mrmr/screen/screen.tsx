import { screenFor } from '../../../app/results/shown';
import { mrmr } from '../definition';
import { MRMR_FIGURES } from './figures';
import { MrmrResults } from './results';

export const mrmrScreen = screenFor(mrmr, {
  about: (
    <>
      <h2>Which genes does a variant drive, in whatever shape?</h2>
      <p>
        For each variant, all genes are ranked by how much they say about its genotype, less what they repeat of each
        other. Genes are then added one at a time until the genotype is predicted best (Huang and Cai, 2013). No
        straight line is assumed.
      </p>
      <p>
        Genes picked from thousands predict a genotype well even in pure noise. So a chosen gene is only a{' '}
        <strong>candidate</strong>. It is <strong>supported</strong> when its own ANOVA with the variant makes it an
        eGene, a gene with an eQTL beyond chance. Afterwards the whole run is repeated on shuffled samples.
      </p>
    </>
  ),
  figures: MRMR_FIGURES,
  Results: MrmrResults,
  examples: [
    {
      design: 'f2',
      title: 'An F2 cross',
      about:
        '150 mice of both sexes, with cis effects, a trans hotspot at m63, and at m135 an overdominant effect that a linear model misses.',
      alsoRuns: ['scan'],
    },
  ],
});
