// Details are made again from their seed when someone looks at them, so results need not keep them.
import type { GeneDetail } from '../methods/lasso/gene-fit';
import { type Cohort, sliceCohort } from '../study/cohort';
import { type Overview, evenlySpaced } from '../study/overview';
import type { Study } from '../study/prepare';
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

const summariser = new Latest<StudyHost>(spawnBrowserWorker);
const overviews = new WeakMap<Study, Overview>();

export async function studyOverview(study: Study): Promise<Overview> {
  const { cohort } = study;
  const sample = (): Cohort =>
    sliceCohort(cohort, evenlySpaced(cohort.genotypes.rows.length), evenlySpaced(cohort.expression.rows.length));
  const overview = overviews.get(study) ?? (await summariser.call((host) => host.overviewOf(sample())));
  summariser.stop();
  overviews.set(study, overview);
  return overview;
}
