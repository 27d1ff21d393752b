// Details are made again from their seed when someone looks at them, so results need not keep them.
import type { GeneDetail } from '../methods/lasso/gene-fit';
import { sliceCohort } from '../study/cohort';
import { ScopeMap } from '../study/scope';
import { Latest } from '../workers/latest';
import { spawnBrowserWorker } from '../workers/spawn-browser';
import type { StudyHost } from '../workers/study-host';
import type { Run } from './runs';

const fitter = new Latest<StudyHost>(spawnBrowserWorker);

export function lassoDetail(
  { loaded, settings, result }: Omit<Run<'lasso'>, 'seconds'>,
  gene: number,
): Promise<GeneDetail | undefined> {
  const { catalog, cohort } = loaded.study;
  const variants = new ScopeMap(catalog, result.scope).variantsOf(gene);
  return fitter.call((host) =>
    host.geneDetail(sliceCohort(cohort, variants, [gene]), variants, catalog.genes.ids[gene], settings),
  );
}
