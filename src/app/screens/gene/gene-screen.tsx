import { useCallback, useMemo, type ReactElement } from 'react';
import { saturationFigure } from '../../../plot/saturation';
import type { Loaded, Project, Run } from '../../../project/project';
import type { MethodName } from '../../../analyses/index';
import { geneTests } from '../../state/details';
import { selectedIn } from '../../state/focus';
import { geneFindings } from '../../state/gene-findings';
import { indexOfId } from '../../state/lookup';
import { changeSince, useRuns } from '../../state/runs';
import { useSettings } from '../../state/settings';
import { finishedRuns } from '../../state/snapshot';
import { useStudy } from '../../state/study';
import { selectIn, useView } from '../../state/view';
import { geneName, lociOf, type Catalog } from '../../../study/genome/catalog';
import { thousands } from '../../../base/words';
import { GeneSearch } from '../../controls/gene-search';
import { Notice } from '../../controls/notice';
import { FigureGrid } from '../../results/figure-card';
import { Pending } from '../../results/pending';
import { NoIndividuals, peopleFigures } from '../../results/people';
import { RegionCard } from '../../results/region-card';
import { useRequest } from '../../results/use-request';
import { Findings } from './findings';

function GenePage({ loaded, runs, gene }: { loaded: Loaded; runs: Project['runs']; gene: number }): ReactElement {
  const { catalog, individuals } = loaded;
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

/** The gene of the first result's strongest finding. */
function leadingGene({ scan, lasso, sets }: Project['runs']): string | undefined {
  const firsts = [
    [scan, scan?.result.best],
    [lasso, lasso?.result.pairs],
    [sets, sets?.result.sets],
  ] as const;
  return firsts.map(([run, table]) => run?.loaded.catalog.genes.ids[table?.gene[0] ?? -1]).find(Boolean);
}

function placesOf(catalog: Catalog, gene: number): string[] {
  return lociOf(catalog.genes, gene).map(
    ({ chromosome, start, end }) =>
      `chromosome ${catalog.chromosomes[chromosome]}: ${[...new Set([start, end])].map(thousands).join('–')}`,
  );
}

export function GeneScreen(): ReactElement | undefined {
  const loaded = useStudy((state) => state.loaded);
  const state = useRuns();
  const runs = useMemo(() => finishedRuns(state), [state]);
  const settings = useSettings();
  const id = useView((view) => view.selection.gene) ?? leadingGene(runs);
  if (!loaded) return undefined;
  const { catalog } = loaded;
  const gene = indexOfId(catalog.genes, id);
  const changeIn = <Name extends MethodName>(name: Name): string | undefined =>
    runs[name] && changeSince(name, runs[name] as Run<Name>, loaded, settings[name]);
  return (
    <main className="page">
      <section className="headline ready">
        <h1>
          {gene < 0 ? (id ?? 'One gene') : geneName(catalog, gene)}{' '}
          <span className="muted">
            {[catalog.genes.symbols[gene] && id, ...placesOf(catalog, gene)].filter(Boolean).join(' · ')}
          </span>
        </h1>
        <GeneSearch catalog={catalog} label="Find a gene" onGene={(found) => selectIn(catalog, { gene: found })} />
      </section>
      {id === undefined && (
        <p className="empty card">
          Find a gene, or select one in any table, to see here what every method found for it.
        </p>
      )}
      {id !== undefined && gene < 0 && (
        <Notice kind="info">This gene is not in the study as it is now filtered.</Notice>
      )}
      {id !== undefined && <Findings gene={id} findings={geneFindings(runs, settings, id)} changeIn={changeIn} />}
      {gene >= 0 && <GenePage loaded={loaded} runs={runs} gene={gene} />}
    </main>
  );
}
