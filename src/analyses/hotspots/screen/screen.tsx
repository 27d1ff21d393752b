import { screenFor } from '../../../app/results/shown';
import { hotspots } from '../definition';
import { HOTSPOT_FIGURES } from './figures';
import { HotspotResults } from './results';

export const hotspotsScreen = screenFor(hotspots, {
  about: (
    <>
      <p>
        A <strong>hotspot</strong> is a place where many genes have a trans locus. Genes that rise and fall together
        also meet by chance, so the whole scan is repeated on shuffled samples to see how many that takes.
      </p>
      <p>
        The genes beside each hotspot are then ranked as <strong>candidate regulators</strong>, by how much of its
        effect goes when their own expression is adjusted for.
      </p>
    </>
  ),
  figures: HOTSPOT_FIGURES,
  Results: HotspotResults,
  examples: [
    {
      design: 'haploid',
      title: 'A hotspot and its regulator',
      about: 'A cross in which one locus changes a regulator beside it, and through that a tenth of all the genes.',
    },
  ],
});
