import type { ReactElement } from 'react';
import { METHODS } from '../../../analyses';
import { sizesText } from '../../../base/words';
import { coverageFigure } from '../../../plot/context-coverage';
import { allCovariates } from '../../../study/contexts/sets';
import { onMarkersIfAny } from '../../../study/cross/markers';
import { isWhole, joinedOf, type Study } from '../../../study/study';
import { ReferenceStatus } from '../../controls/reference-files';
import { ScopeField } from '../../controls/scope-field';
import { Field } from '../../controls/setting-fields';
import { Figures } from '../../results/figures';
import { absentFiles, useAtHand } from '../../state/at-hand';
import { useStudy } from '../../state/study';
import { RunUsual } from '../overview/run-usual';
import { CovariateFields, StrandedFields } from './covariate-fields';
import { CrossChecks, CrossOffer } from './cross-card';
import { FileList } from './file-list';
import { LoadStatus } from './load-status';
import { ResultsOnlyNotice } from './results-only';
import { SampleCheckCard } from './sample-check';
import { StudyFigures } from './study-figures';
import { StudyReport } from './study-report';
import { StudyWarnings } from './study-warnings';
import { TraitColumns } from './trait-columns';

function Ready({ study }: { study: Study }): ReactElement {
  return (
    <>
      <section className="headline">
        <h2>{sizesText(study.sizes)}</h2>
      </section>
      {isWhole(study) && <RunUsual study={study} />}
      <StudyWarnings study={study} />
    </>
  );
}

export function StudyScreen(): ReactElement {
  const study = useStudy((state) => state.study);
  const joined = useStudy((state) => state.joined);
  const dataset = joined ?? (study?.origin && joinedOf(study.origin));
  const covariates = dataset ? allCovariates(dataset) : [];
  const contexts = study?.origin?.joined;
  const isAtHand = useAtHand(() => absentFiles(study).length === 0);
  const isResultsOnly = study !== undefined && !study.cohort;
  return (
    <div className="with-sidebar">
      <aside aria-label="Settings">
        <h1>Study</h1>
        <fieldset disabled={isResultsOnly}>
          <ScopeField methods={METHODS.map(({ name }) => name)} />
          <details open>
            <summary>Covariates</summary>
            <CovariateFields covariates={covariates} />
            <StrandedFields covariates={covariates} />
            <Field group="study" name="expressionPcs" />
            <Field group="study" name="genotypePcs" />
          </details>
          <details>
            <summary>Contexts, splicing and traits</summary>
            <Field group="study" name="individualsBy" />
            <Field group="study" name="contextsBy" />
            <Field group="study" name="contextsInNames" />
            <Field group="study" name="asShares" />
            <Field group="study" name="traitPhenotypes" />
          </details>
          <details>
            <summary>Crosses</summary>
            <Field group="study" name="crossType" />
            <Field group="study" name="step" />
            <Field group="study" name="errorRate" />
            <Field group="study" name="mapFunction" />
            <Field group="study" name="cmPerMb" />
          </details>
          <details>
            <summary>Filters</summary>
            <Field group="study" name="minCarriers" />
            <Field group="study" name="minFrequency" />
            <Field group="study" name="maxMissing" />
            <Field group="study" name="maxFloor" />
            <Field group="study" name="region" />
            <Field group="study" name="genes" />
            <Field group="study" name="variants" />
            <Field group="study" name="dropSamples" />
            <Field group="study" name="dropIncomplete" />
          </details>
          <details>
            <summary>Scale of expression</summary>
            <Field group="study" name="normalise" />
            <Field group="study" name="transform" />
            <Field group="study" name="measuredScale" />
            <Field group="study" name="logOffset" />
          </details>
          <details>
            <summary>Models</summary>
            <Field group="study" name="cisDistance" />
            <Field group="study" name="relatedness" />
            <Field group="study" name="heritability" />
            <Field group="study" name="fillCalls" />
          </details>
          <details>
            <summary>Reading</summary>
            <Field group="study" name="vcfField" />
            <Field group="study" name="callCodes" />
            <Field group="study" name="keepGenotypes" />
            <Field group="study" name="positionUnit" />
            <Field group="study" name="matchByNumber" />
            <Field group="study" name="matchByPosition" />
            <Field group="study" name="pairSamples" />
          </details>
        </fieldset>
      </aside>
      <main>
        <LoadStatus />
        <ReferenceStatus />
        {study && <Ready study={study} />}
        {study && <ResultsOnlyNotice study={study} />}
        <FileList />
        {isWhole(study) && <CrossOffer study={study} />}
        <TraitColumns traits={dataset?.traits} />
        {contexts?.contexts && <Figures group={[coverageFigure(contexts.contexts, contexts.samples.length)]} />}
        {isWhole(study) && <StudyReport study={study} />}
        {isWhole(study) && <CrossChecks study={study} />}
        {isWhole(study) && isAtHand && study.sizes.genes > 0 && <SampleCheckCard study={study} />}
        {isWhole(study) && isAtHand && <StudyFigures study={onMarkersIfAny(study)} />}
      </main>
    </div>
  );
}
