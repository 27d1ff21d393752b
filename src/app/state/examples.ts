import { METHODS } from '../../analyses';
import type { AnyValues } from '../../base/setting';
import { methodOf, type Analysis } from '../../engine/analysis';
import { byName } from '../../numerics/matrices/columns';
import { defaultSettings, type AllSettings } from '../../project/project';
import { DESIGNS } from '../../simulate/designs';
import { addFiles } from './load';
import { startRun } from './runs';
import { runUsual } from './usual';
import { goTo, setShowCandidates } from './view';

export interface Example {
  design: keyof typeof DESIGNS;
  title: string;
  about: string;
  /** Set for the few that the first screen leads with. */
  isLeading?: boolean;
  /** The names of other methods to run on it. */
  alsoRuns?: string[];
  showCandidates?: boolean;
  /** The settings that differ from the defaults, by group. */
  settings?(): Record<string, AnyValues>;
}

/** Without an analysis, it runs the usual ones. */
export async function openExample(example: Example, analysis?: Analysis): Promise<void> {
  const { design, alsoRuns = [], showCandidates = false } = example;
  const changed = example.settings?.() ?? {};
  const usual = defaultSettings();
  const settings = byName(Object.keys(usual), (group) => ({ ...usual[group], ...changed[group] })) as AllSettings;
  if (!(await addFiles([], { design, settings }))) return;
  setShowCandidates(showCandidates);
  if (!analysis) return runUsual();
  goTo(analysis.name);
  await Promise.all(
    [methodOf(analysis), ...METHODS.filter(({ name }) => alsoRuns.includes(name))].map((method) => startRun(method)),
  );
}
