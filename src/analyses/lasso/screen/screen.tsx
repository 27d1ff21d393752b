import type { ReactElement, ReactNode } from 'react';
import { DENSE_CAVEAT } from '../../../engine/linkage';
import { goTo } from '../../../app/state/view';
import { Notice } from '../../../app/controls/notice';
import { ScopeField } from '../../../app/controls/scope-field';
import { Field, Q_STOPS } from '../../../app/controls/setting-fields';
import { MethodScreen } from '../../../app/screens/analysis/analysis-screen';
import { useIsDense } from '../../../app/results/use-is-dense';
import { LassoResults } from './results';

const HUNDREDTHS = { step: 0.01 };

function DenseNotice(): ReactNode {
  if (!useIsDense()) return null;
  return (
    <Notice kind="warning" action={{ label: 'Find sets instead', onClick: () => goTo('sets') }}>
      {DENSE_CAVEAT}
    </Notice>
  );
}

export function LassoScreen(): ReactElement {
  return (
    <MethodScreen
      name="lasso"
      notice={<DenseNotice />}
      title="Alternative pairs"
      about={
        <>
          <h2>Which variants can stand in for each other?</h2>
          <p>
            Each gene is fitted by the Lasso many times, from random starts. Where two variants do the same job, the
            fits trade weight between them: one goes up as the other goes down (Wang, Xu and Shi, 2014).
          </p>
          <p>
            Weights also trade in pure noise. So a pair that passes the paper’s rule is only a{' '}
            <strong>candidate</strong>. It is <strong>supported</strong> when each of its variants is also an eQTL of
            the gene by itself. Afterwards the whole run is repeated on shuffled samples, to show what chance gives.
          </p>
        </>
      }
      settings={
        <>
          <ScopeField methods={['lasso']} />
          <Field group="lasso" name="models" />
          <Field group="lasso" name="tolerance" />
          <Field group="lasso" name="lambda" placeholder="by CV" />
          <Field group="lasso" name="seed" />
        </>
      }
      cutoffs={
        <>
          <Field group="lasso" name="c1" stops={HUNDREDTHS} />
          <Field group="lasso" name="c2" stops={HUNDREDTHS} />
          <Field group="lasso" name="fdr" stops={Q_STOPS} />
          <Field group="lasso" name="maxGenotypeR" stops={HUNDREDTHS} />
        </>
      }
      results={(run) => <LassoResults run={run} />}
    />
  );
}
