import { screenFor } from '../../../app/results/shown';
import { scan } from '../definition';
import { SCAN_FIGURES } from './figures';
import { ScanResults } from './results';

export const scanScreen = screenFor(scan, {
  about: (
    <>
      <h2>Each variant against each gene, one at a time</h2>
      <p>
        The tests that you already know: the linear model and ANOVA of MatrixEQTL, and the marker regression LOD of
        R/qtl, adjusted for the study’s covariates.
      </p>
      <p>
        A gene whose strongest test beats what pure noise gives among the same variants is an <strong>eGene</strong>.
        Its independent effects are its <strong>loci</strong>. Afterwards the scan is repeated on shuffled samples, to
        show what chance gives at the same thresholds.
      </p>
    </>
  ),
  figures: SCAN_FIGURES,
  Results: ScanResults,
  examples: [
    {
      design: 'haploid',
      title: 'Genotype × treatment',
      about:
        'A cross with half its samples treated. A few eQTLs show only under treatment, among many that do not care.',
      settings: () => ({ scan: { interact: 'treatment' } }),
    },
    {
      design: 'families',
      title: 'Related samples',
      about:
        '25 families of eight, in which plain tests find an eQTL for nearly every gene. The mixed model finds those that are there.',
    },
  ],
});
