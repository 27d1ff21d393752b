import { mediate } from '../src/analyses/mediate/definition';
import { defaults } from '../src/base/setting';
import { HERE } from '../src/base/work';
import { runWhole } from '../src/engine/analysis';
import { runnerOn } from '../src/engine/running/runner';
import { findInputs, loadingHere } from '../src/library/inputs';
import { loadStudy } from '../src/study/load/load';
import { STUDY_SETTINGS } from '../src/study/settings';

/** Of a mediation scan on this thread, once the study is open. */
export async function secondsOf(files, asked) {
  const settings = { ...defaults(STUDY_SETTINGS), transform: 'none' };
  const study = await loadStudy(await findInputs(files), settings, loadingHere(HERE));
  const started = performance.now();
  await runWhole(mediate, study, { ...defaults(mediate.settings), ...asked }, runnerOn(HERE));
  return (performance.now() - started) / 1000;
}
