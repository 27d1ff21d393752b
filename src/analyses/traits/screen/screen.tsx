import { screenFor } from '../../../app/results/shown';
import { traits } from '../definition';
import { TRAIT_FIGURES } from './figures';
import { TraitsResults } from './results';

export const traitsScreen = screenFor(traits, {
  about: (
    <>
      <p>
        A <strong>trait</strong> is a measurement of the whole individual, such as cholesterol, yield or growth. Add
        your table of them as it is, and tick its columns on the Study screen. Each trait gets a genome scan, with a
        threshold of its own.
      </p>
      <p>
        At each locus, <strong>mediation</strong> then tries every gene as a covariate. A gene that carries the effect
        takes the LOD away, and three models tell it from a gene that merely shares the locus or responds to the trait.
      </p>
    </>
  ),
  figures: TRAIT_FIGURES,
  Results: TraitsResults,
  examples: [
    {
      design: 'cholesterol',
      title: 'From a trait to its gene',
      about:
        '250 mice with three traits. One gene carries the locus for cholesterol, among others that share it or respond.',
    },
  ],
});
