import type { ReactElement } from 'react';
import { METHOD_NAMES } from '../../state/methods';
import { startRun } from '../../state/runs';
import { type Loaded, useStudy } from '../../state/study';
import { goTo } from '../../state/view';
import { counted } from '../../study/words';
import { Notice } from '../controls/notice';
import { ScopeField } from '../controls/scope-field';
import { Field } from '../controls/setting-fields';
import { CovariateFields } from './covariate-fields';
import { FileList } from './file-list';
import { LoadStatus } from './load-status';
import { StudyFigures } from './study-figures';
import { StudyReport } from './study-report';

function Ready({ loaded: { preparation } }: { loaded: Loaded }): ReactElement {
  const isBusy = useStudy(({ activity }) => activity !== undefined);
  const { samples, variants, genes, warnings } = preparation;
  return (
    <>
      <section className="headline ready">
        <h2>
          {counted(samples.length, 'sample')} · {counted(variants.length, 'variant')} · {counted(genes.length, 'gene')}
        </h2>
        <button
          type="button"
          className="primary"
          disabled={isBusy}
          onClick={() => {
            goTo('lasso');
            void startRun('lasso');
          }}
        >
          Run: find alternative pairs
        </button>
      </section>
      {warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

export function StudyScreen(): ReactElement {
  const loaded = useStudy((state) => state.loaded);
  return (
    <div className="with-sidebar">
      <aside aria-label="Settings">
        <h1>Study</h1>
        <Field group="study" name="transform" />
        <ScopeField methods={METHOD_NAMES} />
        <Field group="study" name="cisDistance" />
        <details open>
          <summary>Covariates</summary>
          <CovariateFields covariates={loaded?.dataset.covariates ?? []} />
          <Field group="study" name="expressionPcs" />
          <Field group="study" name="genotypePcs" />
        </details>
        <details>
          <summary>Filters</summary>
          <Field group="study" name="minCarriers" />
          <Field group="study" name="minFrequency" />
          <Field group="study" name="maxMissing" />
          <Field group="study" name="region" placeholder="everywhere" />
          <Field group="study" name="genes" placeholder="all" />
          <Field group="study" name="variants" placeholder="all" />
        </details>
        <details>
          <summary>Reading</summary>
          <Field group="study" name="vcfField" />
          <Field group="study" name="matchByPosition" />
        </details>
      </aside>
      <main>
        <LoadStatus />
        {loaded && <Ready loaded={loaded} />}
        <FileList />
        {loaded && <StudyReport loaded={loaded} />}
        {loaded && <StudyFigures loaded={loaded} />}
      </main>
    </div>
  );
}
