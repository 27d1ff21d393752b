// A run is kept under its analysis and its phenotype set. The screens see those of the chosen set; the rest wait here.
import { create } from 'zustand';
import type { Analysis } from '../../engine/analysis';
import type { OtherRun, Run } from '../../project/project';
import { TRAITS } from '../../study/contexts/names';
import type { Study } from '../../study/study';

export const useOtherRuns = create<{ runs: OtherRun[] }>(() => ({ runs: [] }));

export function haveSameSet(a: Study, b: Study): boolean {
  return a.set?.name === b.set?.name;
}

/** A run from before the study had contexts, or after, stays in view and is marked as out of date. */
export function isInView(method: Analysis, of: Study, present: Study | undefined): boolean {
  const [wasOfTraits, isOfTraits] = [of, present].map((study) => study?.set?.name === TRAITS);
  if (wasOfTraits !== isOfTraits) return (method.takesAllContexts ?? method.takesTraits) === true;
  return method.takesAllContexts === true || !of.set || !present?.set || haveSameSet(of, present);
}

export function otherRunOf({ name }: Analysis, study: Study): Run | undefined {
  return useOtherRuns.getState().runs.find(({ method, run }) => method === name && haveSameSet(run.study, study))?.run;
}

/** Puts a run aside, in the place of any of its set, and takes another out. */
export function exchangeRuns({ name }: Analysis, leaving: Run | undefined, returning?: Run): void {
  const isReplaced = ({ method, run }: OtherRun): boolean =>
    run === returning || (method === name && leaving !== undefined && haveSameSet(run.study, leaving.study));
  useOtherRuns.setState(({ runs }) => ({
    runs: [...runs.filter((other) => !isReplaced(other)), ...(leaving ? [{ method: name, run: leaving }] : [])],
  }));
}
