import { screenFor } from '../../../app/results/shown';
import { epistasis } from '../definition';
import { EPISTASIS_FIGURES } from './figures';
import { EpistasisResults } from './results';

export const epistasisScreen = screenFor(epistasis, {
  about: (
    <>
      <h2>Is either of two separate variants enough?</h2>
      <p>
        Most loci simply add. Where two together do less than their sum, each is a <strong>backup</strong> of the other:
        two routes to one gene. Where they do more, <strong>both are needed</strong>.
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
      title: 'Backups in a cross',
      about:
        'A haploid cross in which two loci, on different chromosomes, back each other up for a few genes, and merely add for others.',
    },
  ],
});
