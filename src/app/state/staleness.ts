import { agreeOn, type AnyValues } from '../../base/setting';
import type { Analysis } from '../../engine/analysis';
import { EARLIER_RULE } from '../../engine/egenes/words';
import type { Run } from '../../project/project';
import { STUDY_SETTINGS } from '../../study/settings';
import type { Study } from '../../study/study';

/** Whether a run with these cutoffs would have kept just the tests that this one kept. */
export function keepsSameTests(method: Analysis, run: Run, cutoffs: AnyValues): boolean {
  return method.exactQ?.(cutoffs) === method.exactQ?.(run.settings);
}

/** How the study that a run was made on differs from this one, if it does. */
export function studyChange(before: Study, now: Study | undefined): string | undefined {
  const checksums = ({ inputs }: Study): string =>
    inputs
      .map(({ role, sha256 }) => role + sha256)
      .sort()
      .join();
  if (!now || checksums(now) !== checksums(before)) return 'The files have changed since this result was computed.';
  return agreeOn(STUDY_SETTINGS, now.settings, before.settings)
    ? undefined
    : 'The study’s settings have changed since this result was computed.';
}

/** What has changed since a run was made, if anything has. */
export function changeSince(
  method: Analysis,
  run: Run,
  study: Study | undefined,
  settings: AnyValues,
): string | undefined {
  const ofStudy = studyChange(run.study, study);
  if (method.isOutdated(run.result)) return ofStudy ? `${ofStudy} ${EARLIER_RULE}` : EARLIER_RULE;
  if (ofStudy) return ofStudy;
  if (!agreeOn(method.settings, settings, run.settings)) {
    return 'The settings have changed since this result was computed.';
  }
  const [exact = 1, wanted = 1] = [method.exactQ?.(run.settings), method.exactQ?.(settings)];
  return wanted > exact
    ? `In this result q is exact up to ${exact}. Above that it is an upper bound, so some findings may be missing.`
    : undefined;
}
