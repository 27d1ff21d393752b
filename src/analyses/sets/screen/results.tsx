import { useMemo, type ReactElement } from 'react';
import { nodeKey } from '../../../plot/network/graph';
import { setKey, setNetwork } from '../../../plot/network/plans';
import { saturationFigure } from '../../../plot/saturation';
import type { Run } from '../../../project/project';
import { BACKUP_MEANING } from '../../../engine/linkage';
import { countSets } from '../definition';
import { backupsTable, leadsTable } from '../tables';
import { pairNamedBy, setFocus } from '../../../app/state/focus';
import { useSettings } from '../../../app/state/settings';
import { selectIn, useView } from '../../../app/state/view';
import { geneName } from '../../../study/genome/catalog';
import { describeScope } from '../../../study/genome/scope';
import { counted, percent } from '../../../base/words';
import { Notice } from '../../../app/controls/notice';
import { ScopeField } from '../../../app/controls/scope-field';
import { Field, Q_STOPS } from '../../../app/controls/setting-fields';
import { Tabs, type Tab } from '../../../app/controls/tabs';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { FigureGrid } from '../../../app/results/figure-card';
import { MethodScreen } from '../../../app/screens/analysis/analysis-screen';
import { NetworkView } from '../../../app/results/network-view';
import { DetailHeading, NoIndividuals, peopleFigures } from '../../../app/results/people';
import { SetDetail } from './set-detail';

function Backups({ run: { loaded, result }, fdr }: { run: Run<'sets'>; fdr: number }): ReactElement {
  const { catalog, individuals } = loaded;
  const { gene, a, b } = result.backups;
  const table = useMemo(() => backupsTable(catalog, result, fdr), [catalog, result, fdr]);
  const row =
    pairNamedBy(
      catalog,
      result.backups,
      table.rows,
      useView((view) => view.selection),
    ) ?? table.rows.at(0);
  return (
    <>
      <p>
        <span className="kind backup">backup</span> {BACKUP_MEANING} A gene near the ceiling of its assay looks the
        same.
      </p>
      <DataTable
        title="Pairs tested"
        table={table}
        size={gene.length}
        selected={row}
        onSelect={(picked) => selectIn(catalog, { gene: gene[picked], variant: a[picked], partner: b[picked] })}
        visibleRows={7}
        empty="No gene has two unlinked sets, so there is no pair to test."
      />
      {row !== undefined && (
        <section className="stack" aria-label="Selection">
          <DetailHeading catalog={catalog} gene={gene[row]} variant={a[row]}>
            {geneName(catalog, gene[row])}: {catalog.variants.ids[a[row]]} and {catalog.variants.ids[b[row]]}
          </DetailHeading>
          {individuals && (
            <FigureGrid
              figures={[
                saturationFigure(individuals.study, gene[row], [a[row], b[row]]),
                ...peopleFigures(loaded, gene[row], [a[row], b[row]]),
              ]}
            />
          )}
          <NoIndividuals loaded={loaded} />
        </section>
      )}
    </>
  );
}

function SetNetwork({
  run: {
    loaded: { catalog },
    result,
  },
  fdr,
  row,
}: {
  run: Run<'sets'>;
  fdr: number;
  row?: number;
}): ReactElement {
  const plan = useMemo(() => setNetwork(catalog, result, fdr), [catalog, result, fdr]);
  return (
    <NetworkView
      plan={plan}
      selected={
        row === undefined ? [] : [setKey(result, row), nodeKey('gene', catalog.genes.ids[result.sets.gene[row]])]
      }
    />
  );
}

function SetsResults({ run }: { run: Run<'sets'> }): ReactElement {
  const { loaded, settings, result, control } = run;
  const { catalog } = loaded;
  const fdr = useSettings((all) => all.sets.fdr);
  const row = setFocus(
    run,
    useView((view) => view.selection),
  );
  const leads = useMemo(() => leadsTable(catalog, result), [catalog, result]);
  const [counts, byChance] = [countSets(result, fdr), control && countSets(control, fdr)];
  const detail = row !== undefined && <SetDetail loaded={loaded} result={result} row={row} />;
  const tabs: Tab[] = [
    {
      name: 'sets',
      label: 'Sets',
      content: () => (
        <>
          <DataTable
            title="Sets"
            table={leads}
            size={leads.rows.length}
            selected={row}
            onSelect={(picked) =>
              selectIn(catalog, { gene: result.sets.gene[picked], variant: result.sets.lead[picked] })
            }
            visibleRows={6}
            empty="No gene has an effect that is clear enough to place."
          />
          {detail}
        </>
      ),
    },
    { name: 'backups', label: 'Backup pairs', content: () => <Backups run={run} fdr={fdr} /> },
    {
      name: 'network',
      label: 'Network',
      content: () => (
        <>
          <SetNetwork run={run} fdr={fdr} row={row} />
          {detail}
        </>
      ),
    },
  ];
  return (
    <>
      <section className="headline">
        <h2>
          {counted(counts.sets, 'alternative set')} in {counted(counts.genesWithSet, 'gene')}, and{' '}
          {counted(counts.backups, 'backup pair')}{' '}
          <span className="muted">each gene fitted to {describeScope(result.scope)}</span>
        </h2>
        <Chance name="sets">
          {byChance && (
            <>
              With the samples shuffled, chance gives <strong>{counted(byChance.sets, 'set')}</strong> and{' '}
              {counted(byChance.backups, 'backup pair')}.
            </>
          )}
        </Chance>
        <p className="help">
          A set is one effect: with probability {percent(settings.coverage)} one of its members is the cause, and the
          data cannot say which.
        </p>
        {counts.unconvergedGenes > 0 && (
          <Notice kind="warning">
            The fits of {counted(counts.unconvergedGenes, 'gene')} stopped before they converged.
          </Notice>
        )}
      </section>
      <Tabs screen="sets" tabs={tabs} />
    </>
  );
}

export function SetsScreen(): ReactElement {
  return (
    <MethodScreen
      name="sets"
      title="Alternative sets"
      about={
        <>
          <h2>Beyond pairs: sets, and true backups</h2>
          <p>
            Among dense SNPs, many variants are interchangeable at once, and the pair rule cannot see them. Here each of
            a gene’s effects gets a <strong>set</strong> of variants, any of which may be its cause (Wang, Sarkar,
            Carbonetto and Stephens, 2020).
          </p>
          <p>
            Where a gene has two unlinked effects, a further test asks whether they are a <strong>backup pair</strong>:
            whether either one is enough.
          </p>
        </>
      }
      settings={
        <>
          <ScopeField methods={['sets']} />
          <Field group="sets" name="effects" />
          <Field group="sets" name="coverage" />
          <Field group="sets" name="minPurity" />
          <Field group="sets" name="seed" />
        </>
      }
      cutoffs={<Field group="sets" name="fdr" stops={Q_STOPS} />}
      results={(run) => <SetsResults run={run} />}
    />
  );
}
