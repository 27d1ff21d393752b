import { screenFor } from '../../../app/results/shown';
import { compare } from '../definition';
import { COMPARE_FIGURES } from './figures';
import { CompareResults } from './results';

export const compareScreen = screenFor(compare, {
  about: (
    <>
      <p>
        Runs mRMR and the LOD, linear and ANOVA scans on the same tests, and shows which findings they share. Click a
        region of the diagram to list its pairs.
      </p>
      <p>
        If you know the true eQTLs, as in a simulation, add them as a table to get each method’s precision and recall.
      </p>
    </>
  ),
  figures: COMPARE_FIGURES,
  Results: CompareResults,
  examples: [
    {
      design: 'network',
      title: 'A regulatory network',
      about:
        'The mRMR paper’s simulation: 250 inbred lines and 1,000 genes, with the truth to judge four methods by, and interactions for enrichment.',
      alsoRuns: ['mrmr'],
      // With one genotype in twenty miscalled, the paper's 0.9 is out of reach.
      settings: () => ({ compare: { accuracy: 0.7 }, mrmr: { accuracy: 0.7 }, enrich: { partnersOf: 'SIM1' } }),
    },
  ],
});
