import { agreeOn, type AnyValues } from '../../base/setting';
import { listOf, counted } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { EARLIER_RULE } from '../../engine/egenes/words';
import type { InputRecord } from '../../formats/roles';
import type { Run } from '../../project/project';
import { haveSameSettings, pooledInputs, withheldKeys } from '../../project/withhold';
import { STUDY_SETTINGS } from '../../study/settings';
import type { Study } from '../../study/study';

/** Whether a run with these cutoffs would have kept just the tests that this one kept. */
export function keepsSameTests(method: Analysis, run: Run, cutoffs: AnyValues): boolean {
  return method.exactQ?.(cutoffs) === method.exactQ?.(run.settings);
}

/** The settings of a study that its results-only project left out, as '"Subset" and "Samples left out" (2 entries)'. */
export function withheldText(study: Study): string {
  const named = withheldKeys(study).map((key) => {
    const { label, default: usual } = STUDY_SETTINGS[key];
    return Array.isArray(usual)
      ? `"${label}" (${counted(study.withheld?.counts[key] ?? 0, 'entry', 'entries')})`
      : `"${label}"`;
  });
  return listOf(named);
}

/** The inputs of one study that another lacks. */
export function inputsLacking(wanted: Study, { inputs }: Study): InputRecord[] {
  const keyOf = ({ role, sha256, context = '' }: InputRecord): string => role + sha256 + context;
  const present = new Set(pooledInputs(inputs).map(keyOf));
  return pooledInputs(wanted.inputs).filter((input) => !present.has(keyOf(input)));
}

/** How the study that a run was made on differs from this one, other than in its phenotype set, if it does. */
export function studyChange(before: Study, now: Study | undefined): string | undefined {
  if (before === now) return undefined;
  if (!now || inputsLacking(before, now).length + inputsLacking(now, before).length > 0) {
    return 'The files have changed since this result was computed.';
  }
  if (haveSameSettings(before, now)) return undefined;
  return before.withheld && now.cohort
    ? `This result was computed with other settings than the study has now. Its results-only project did not keep ${withheldText(before)}, which you can enter again on the Study screen.`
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
  const { earlierRule = EARLIER_RULE } = method;
  if (method.isOutdated(run.result)) return ofStudy ? `${ofStudy} ${earlierRule}` : earlierRule;
  if (ofStudy) return ofStudy;
  if (!agreeOn(method.settings, settings, run.settings)) {
    return 'The settings have changed since this result was computed.';
  }
  const [exact = 1, wanted = 1] = [method.exactQ?.(run.settings), method.exactQ?.(settings)];
  return wanted > exact
    ? `In this result q is exact up to ${exact}. Above that it is an upper bound, so some findings may be missing.`
    : undefined;
}
