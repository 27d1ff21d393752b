// One button runs the analyses that suit a study, one after another, so that the quickest results come first.
import { create } from 'zustand';
import { METHODS } from '../../analyses';
import { remembered } from '../../base/remembered';
import type { Analysis, StudyKind } from '../../engine/analysis';
import { densityOf } from '../../engine/joint/density';
import type { ReferenceFile } from '../../project/project';
import { onMarkersIfAny } from '../../study/cross/markers';
import { isWhole, type Study, type WholeStudy } from '../../study/study';
import { useReferences } from './references';
import { cancelRun, startControl, startRun, useRuns } from './runs';
import { useSettings } from './settings';
import { changeSince } from './staleness';
import { useStudy } from './study';
import { goTo, select } from './view';

export const densityFor = remembered((study: WholeStudy) => densityOf(onMarkersIfAny(study).cohort));

/** The analyses that wait for their turn. */
export const useQueue = create<{ waiting: Analysis[] }>(() => ({ waiting: [] }));

let turns = 0;

/** One that takes a reference file is among them only if that has been given. */
export function usualAnalyses({ set, sizes }: Study, kind: StudyKind, references: ReferenceFile[]): Analysis[] {
  return METHODS.filter(
    ({ usualOn, reference, takesAllContexts, takesTraits, takesPositions }) =>
      usualOn?.includes(kind) &&
      (takesTraits ? sizes.traits : sizes.genes > 0) &&
      (!takesAllContexts || set) &&
      (sizes.markers !== 0 || takesPositions) &&
      (!reference || references.some(({ role }) => role === reference)),
  ).sort((a, b) => Number(a.trial !== undefined) - Number(b.trial !== undefined));
}

/** Where so few variants cover several chromosomes and still have close proxies, LD reaches as far as in a cross. */
const IN_A_CROSS = { mostVariants: 20_000, fewestChromosomes: 5 };

export async function kindOfStudy(study: WholeStudy): Promise<StudyKind> {
  const {
    origin,
    catalog: { variants },
  } = onMarkersIfAny(study);
  if (origin.dataset.files) return 'on disk';
  const density = await densityFor(study);
  const isCross =
    variants.ids.length <= IN_A_CROSS.mostVariants &&
    new Set(variants.loci.chromosome).size >= IN_A_CROSS.fewestChromosomes;
  return density === 'dense' && isCross ? 'dense cross' : density;
}

/** The shuffled controls come after all the real runs. A result that is up to date is not made again. */
export async function runUsual(): Promise<void> {
  const { study } = useStudy.getState();
  if (!isWhole(study)) return;
  const turn = ++turns;
  select({});
  goTo('overview');
  const usual = usualAnalyses(study, await kindOfStudy(study), useReferences.getState().files);
  const stateOf = ({ name }: Analysis): ReturnType<typeof useRuns.getState>[string] => useRuns.getState()[name];
  const isDue = (method: Analysis): boolean => {
    const { run, activity } = stateOf(method);
    return !activity && (!run || changeSince(method, run, study, useSettings.getState()[method.name]) !== undefined);
  };
  for (const [i, method] of usual.entries()) {
    if (turn !== turns) return;
    useQueue.setState({ waiting: usual.slice(i + 1).filter(isDue) });
    if (isDue(method)) await startRun(method, { withControl: false });
  }
  for (const method of usual) {
    const { run, activity, problem } = stateOf(method);
    if (turn === turns && run && !run.control && !activity && !problem) await startControl(method);
  }
}

function emptyQueue(): void {
  turns++;
  useQueue.setState({ waiting: [] });
}

export function stopAllRuns(): void {
  emptyQueue();
  for (const { name } of METHODS) cancelRun(name);
}

useStudy.subscribe(({ study }, before) => study !== before.study && emptyQueue());
