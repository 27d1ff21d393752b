import { defaults } from '../src/base/setting';
import { HERE } from '../src/base/work';
import { findInputs, loadingHere } from '../src/library/inputs';
import { withProbabilities } from '../src/study/cross/join';
import { contentsOf } from '../src/study/load/inputs';
import { joinContents } from '../src/study/load/join';
import { readInputs } from '../src/study/load/load';
import { STUDY_SETTINGS } from '../src/study/settings';

/** Of a cross's probabilities on this thread, once its files are read. */
export async function secondsOf(files) {
  const settings = defaults(STUDY_SETTINGS);
  const inputs = await readInputs(await findInputs(files), settings, loadingHere(HERE));
  const { dataset, genotypes } = joinContents(contentsOf(inputs), settings);
  const started = performance.now();
  await withProbabilities(dataset, genotypes, settings, HERE);
  return (performance.now() - started) / 1000;
}
