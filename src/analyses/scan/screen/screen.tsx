import type { ReactElement } from 'react';
import { ScopeField } from '../../../app/controls/scope-field';
import { Field, Q_STOPS } from '../../../app/controls/setting-fields';
import { MethodScreen } from '../../../app/screens/analysis/analysis-screen';
import { ScanResults } from './results';

export function ScanScreen(): ReactElement {
  return (
    <MethodScreen
      name="scan"
      title="Scan"
      about={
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
      }
      settings={
        <>
          <Field group="scan" name="model" />
          <ScopeField methods={['scan']} />
          <Field group="scan" name="pMax" placeholder="usual" />
          <Field group="scan" name="seed" />
        </>
      }
      cutoffs={<Field group="scan" name="fdr" stops={Q_STOPS} />}
      results={(run) => <ScanResults run={run} />}
    />
  );
}
