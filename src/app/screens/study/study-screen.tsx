import type { ReactElement } from 'react';
import type { Loaded } from '../../../project/project';
import { METHOD_NAMES } from '../../../analyses/index';
import { startRun } from '../../state/runs';
import { useStudy } from '../../state/study';
import { goTo } from '../../state/view';
import { sizesText, someOf } from '../../../base/words';
import { Notice } from '../../controls/notice';
import { ScopeField } from '../../controls/scope-field';
import { Field } from '../../controls/setting-fields';
import { ReferenceStatus } from '../../controls/reference-files';
import { useIsDense } from '../../results/use-is-dense';
import { CovariateFields } from './covariate-fields';
import { FileList } from './file-list';
import { LoadStatus } from './load-status';
import { StudyFigures } from './study-figures';
import { StudyReport } from './study-report';

function Ready({ loaded: { sizes, individuals } }: { loaded: Loaded }): ReactElement {
  const isBusy = useStudy(({ activity }) => activity !== undefined);
  const first = useIsDense() ? 'sets' : 'lasso';
  return (
    <>
      <section className="headline ready">
        <h2>{sizesText(sizes)}</h2>
        <button
          type="button"
          className="primary"
          disabled={isBusy || !individuals}
          onClick={() => {
            goTo(first);
            void startRun(first);
          }}
        >
          Run: find alternative {first === 'sets' ? 'sets' : 'pairs'}
        </button>
      </section>
      <p className="muted">
        Check below how the files were read. For{' '}
        {first === 'sets' ? 'these dense genotypes, sets suit better than pairs; for ' : ''}the classical tests, go to
        Scan.
      </p>
      {individuals?.preparation.warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}

export function StudyScreen(): ReactElement {
  const loaded = useStudy((state) => state.loaded);
  const isResultsOnly = loaded !== undefined && !loaded.individuals;
  return (
    <div className="with-sidebar">
      <aside aria-label="Settings">
        <h1>Study</h1>
        <fieldset disabled={isResultsOnly}>
          <Field group="study" name="transform" />
          <ScopeField methods={METHOD_NAMES} />
          <Field group="study" name="cisDistance" />
          <details open>
            <summary>Covariates</summary>
            <CovariateFields covariates={loaded?.individuals?.dataset.covariates ?? []} />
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
        </fieldset>
      </aside>
      <main>
        <LoadStatus />
        <ReferenceStatus />
        {loaded && <Ready loaded={loaded} />}
        {isResultsOnly && (
          <Notice kind="info">
            This project holds results only, from{' '}
            {someOf(
              loaded.inputs.map(({ name }) => name),
              6,
            )}
            . Add those files to get every figure, and to run again.
          </Notice>
        )}
        <FileList />
        {loaded?.individuals && <StudyReport individuals={loaded.individuals} />}
        {loaded?.individuals && <StudyFigures individuals={loaded.individuals} />}
      </main>
    </div>
  );
}
