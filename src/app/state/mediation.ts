import { analysisNamed } from '../../analyses';
import { startRun } from './runs';
import { changeSettings } from './settings';
import { goTo, select } from './view';

/** The gene and the variant go by their IDs. */
export function findMediators(target: string, at: string): void {
  const analysis = analysisNamed('mediate');
  if (!analysis) return;
  changeSettings(analysis.name, { target, at });
  select({});
  goTo(analysis.name);
  void startRun(analysis);
}
