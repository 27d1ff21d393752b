import { useMemo, type ReactElement } from 'react';
import { listOf } from '../../../base/words';
import type { WholeStudy } from '../../../study/study';
import { useRequest } from '../../results/use-request';
import { useReferences } from '../../state/references';
import { useStudy } from '../../state/study';
import { kindOfStudy, runUsual, usualAnalyses } from '../../state/usual';

const REASONS = {
  sparse: 'These markers are sparse, as in a cross',
  dense: 'These variants are dense, as in a human cis study',
  'dense cross': 'These markers are dense, and cover the genome as in a cross',
  'on disk': 'This is a whole genome, on which the other analyses take much longer',
};

/** The main button, with what it will run and why. */
export function RunUsual({ study }: { study: WholeStudy }): ReactElement {
  const kind = useRequest(useMemo(() => () => kindOfStudy(study), [study])).value;
  const references = useReferences(({ files }) => files);
  const isReading = useReferences(({ reading }) => reading !== undefined);
  const isBusy = useStudy(({ activity }) => activity !== undefined) || isReading;
  const labels = kind && usualAnalyses(study, kind, references).map(({ label }) => label);
  return (
    <div className="run-usual">
      <button type="button" className="primary" disabled={isBusy || !kind} onClick={() => void runUsual()}>
        Run the usual analyses
      </button>
      <p className="muted">{kind && labels && `${REASONS[kind]}, so it runs: ${listOf(labels)}.`}</p>
    </div>
  );
}
