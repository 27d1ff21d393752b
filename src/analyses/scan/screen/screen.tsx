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
        q counts every test made, though only the strong ones are kept. Afterwards the scan is repeated on shuffled
        samples, to show what chance gives.
      </p>
    </>
  ),
  figures: SCAN_FIGURES,
  Results: ScanResults,
});
