// The studies of other phenotype sets than the chosen one, which are made when they are needed.
import { nameOfSet, type SetChoice } from '../../study/contexts/sets';
import { withSet } from '../../study/load/load';
import type { WholeStudy } from '../../study/study';
import { Latest } from '../workers/latest';
import { spawnBrowserWorker } from '../workers/spawn-browser';
import type { StudyHost } from '../workers/study-host';
import { preparingOn } from './loading';

const madeFrom = new WeakMap<WholeStudy, Map<string, Promise<WholeStudy>>>();

export function studyOfSet(study: WholeStudy, choice: SetChoice): Promise<WholeStudy> {
  const [made, name, thread] = [
    madeFrom.get(study) ?? new Map<string, Promise<WholeStudy>>(),
    nameOfSet(choice),
    new Latest<StudyHost>(spawnBrowserWorker),
  ];
  const answer = made.get(name) ?? withSet(study, choice, preparingOn(thread)).finally(() => thread.stop());
  madeFrom.set(study, made.set(name, answer));
  // A file that was not at hand may be so next time.
  answer.catch(() => made.delete(name));
  return answer;
}
