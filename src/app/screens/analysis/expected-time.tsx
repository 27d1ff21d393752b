import { useMemo, type ReactNode } from 'react';
import { durationText } from '../../../base/words';
import { studyFor, type Analysis } from '../../../engine/analysis';
import { totalOf } from '../../../engine/running/forecast';
import { isWhole } from '../../../study/study';
import { useRequest } from '../../results/use-request';
import { forecastOf } from '../../state/forecasts';
import { useRuns } from '../../state/runs';
import { useSettings } from '../../state/settings';
import { changeSince } from '../../state/staleness';
import { useStudy } from '../../state/study';

const LONG_SECONDS = 20;

/** Before a long run. A trial is made only while nothing else is using the cores. */
export function ExpectedTime({ method }: { method: Analysis }): ReactNode {
  const study = useStudy((state) => state.study);
  const values = useSettings((all) => all[method.name]);
  const isWanted = useRuns((runs) => {
    const { run } = runs[method.name];
    return (
      Object.values(runs).every(({ activity }) => !activity) && (!run || !!changeSince(method, run, study, values))
    );
  });
  const { value: forecast } = useRequest(
    useMemo(
      () =>
        isWanted && isWhole(study)
          ? async () => forecastOf(method, studyFor(method, study, values), values)
          : undefined,
      [isWanted, method, study, values],
    ),
  );
  if (!forecast || totalOf(forecast) < LONG_SECONDS) return null;
  return (
    <p className="help" role="status">
      Expect about {durationText(totalOf(forecast))} on this computer, and as long again for the shuffled control.
    </p>
  );
}
