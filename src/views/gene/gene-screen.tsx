import { useCallback, useMemo, type ReactElement } from 'react';
import { saturationFigure } from '../../figures/saturation';
import type { Loaded, Project } from '../../formats/project/project';
import { geneTests } from '../../state/details';
import { selectedIn } from '../../state/focus';
import { geneFindings } from '../../state/gene-findings';
import { useRuns } from '../../state/runs';
import { useSettings } from '../../state/settings';
import { finishedRuns } from '../../state/snapshot';
import { useStudy } from '../../state/study';
import { selectIn, useView } from '../../state/view';
import { geneName, lociOf } from '../../study/catalog';
import { thousands } from '../../study/words';
import { GeneSearch } from '../controls/gene-search';
import { FigureGrid } from '../shared/figure-card';
import { Pending } from '../shared/pending';
import { NoIndividuals, peopleFigures } from '../shared/people';
import { RegionCard } from '../shared/region-card';
import { useRequest } from '../shared/use-request';
import { Findings } from './findings';

function GenePage({ loaded, runs, gene }: { loaded: Loaded; runs: Project['runs']; gene: number }): ReactElement {
  const { catalog, individuals } = loaded;
  const settings = useSettings();
  const { variant: chosen, partner } = selectedIn(
    catalog,
    useView((view) => view.selection),
  );
  const scope =
    [runs.scan, runs.sets, runs.lasso, runs.mrmr].find((run) => run?.loaded === loaded)?.result.scope ?? 'all';
  const scan = runs.scan?.loaded === loaded ? runs.scan.result : undefined;
  const answer = useRequest(useCallback(() => geneTests(loaded, gene, scope, scan), [loaded, gene, scope, scan]));
  const tests = answer.value;
  const variant =
    chosen >= 0 ? chosen : tests?.variant[tests.logP.indexOf(tests.logP.reduce((a, b) => Math.max(a, b), 0))];
  const pair =
    individuals && chosen >= 0 && partner >= 0 ? [saturationFigure(individuals.study, gene, [chosen, partner])] : [];
  return (
    <>
      <Findings gene={catalog.genes.ids[gene]} findings={geneFindings(runs, settings, catalog.genes.ids[gene])} />
      {variant !== undefined && (
        <FigureGrid
          figures={[...peopleFigures(loaded, gene, pair.length > 0 ? [variant, partner] : [variant]), ...pair]}
        />
      )}
      <Pending answer={answer}>Testing this gene…</Pending>
      {tests && tests.variant.length > 0 && <RegionCard loaded={loaded} gene={gene} tests={tests} variant={chosen} />}
      <NoIndividuals loaded={loaded} />
    </>
  );
}

export function GeneScreen(): ReactElement | undefined {
  const loaded = useStudy((state) => state.loaded);
  const state = useRuns();
  const runs = useMemo(() => finishedRuns(state), [state]);
  const selection = useView((view) => view.selection);
  if (!loaded) return undefined;
  const { catalog } = loaded;
  const { gene } = selectedIn(catalog, selection);
  const places =
    gene < 0
      ? []
      : lociOf(catalog.genes, gene).map(
          ({ chromosome, start, end }) =>
            `chromosome ${catalog.chromosomes[chromosome]}: ${thousands(start)}–${thousands(end)}`,
        );
  return (
    <main className="page">
      <section className="headline ready">
        <h1>
          {gene < 0 ? 'One gene' : geneName(catalog, gene)}{' '}
          <span className="muted">
            {[catalog.genes.symbols[gene] && catalog.genes.ids[gene], ...places].filter(Boolean).join(' · ')}
          </span>
        </h1>
        <GeneSearch catalog={catalog} label="Find a gene" onGene={(found) => selectIn(catalog, { gene: found })} />
      </section>
      {gene < 0 ? (
        <p className="empty card">
          Find a gene, or select one in any table, to see here what every method found for it.
        </p>
      ) : (
        <GenePage loaded={loaded} runs={runs} gene={gene} />
      )}
    </main>
  );
}
