import { screenFor } from '../../../app/results/shown';
import { epistasis } from '../definition';
import { EPISTASIS_FIGURES } from './figures';
import { EpistasisResults } from './results';

export const epistasisScreen = screenFor(epistasis, {
  about: (
    <>
      <p>
        The effects of most loci simply add. Two loci that together do less than their sum are a{' '}
        <strong>redundant</strong> pair, as when there are two routes to one gene. Two that do more are a{' '}
        <strong>synergistic</strong> pair.
      </p>
      <p>
        Each gene’s independent loci are found first, and each two that are inherited apart are tested, on the scale on
        which expression was measured. You can also name any two variants, and test them against every gene.
      </p>
    </>
  ),
  figures: EPISTASIS_FIGURES,
  Results: EpistasisResults,
  examples: [
    {
      design: 'haploid',
      title: 'Epistasis in a cross',
      about:
        'A haploid cross in which two loci, on different chromosomes, are redundant for a few genes, and merely add for others.',
    },
  ],
});
