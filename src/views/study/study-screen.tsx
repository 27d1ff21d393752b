import type { ReactElement } from 'react';
import { startRun } from '../../state/runs';
import { type Loaded, useStudy } from '../../state/study';
import { goTo } from '../../state/view';
import { counted } from '../../study/words';
import { Notice } from '../controls/notice';
import { Field } from '../controls/setting-fields';
import { FileList } from './file-list';
import { LoadStatus } from './load-status';
import { StudyReport } from './study-report';

function Ready({ loaded: { preparation } }: { loaded: Loaded }): ReactElement {
  const isBusy = useStudy(({ activity }) => activity !== undefined);
  const { samples, variants, genes, warnings } = preparation;
  return (
    <>
      <section className="headline ready">
        <h2>
          {counted(samples.length, 'sample')} · {counted(variants.length, 'variant')} ·{' '}
          {counted(genes.length, 'gene')}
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
        <Field group="study" name="minCarriers" />
        <Field group="study" name="maxMissing" />
        <Field group="study" name="cisDistance" />
        <Field group="study" name="genes" placeholder="all" />
        <Field group="study" name="variants" placeholder="all" />
        <Field group="study" name="matchByPosition" />
      </aside>
      <main>
        <LoadStatus />
        {loaded && <Ready loaded={loaded} />}
        <FileList />
        {loaded && <StudyReport loaded={loaded} />}
      </main>
    </div>
  );
}
