import { memo, useCallback, useMemo, type ReactElement } from 'react';
import { linkageFigure, setTrajectories } from './plots';
import type { Run } from '../../../project/project';
import { rowsOfGene, rowsOfSet } from '../run';
import { membersTable } from '../tables';
import { rowAt } from '../../../numerics/columns';
import { geneTests, lassoDetail } from '../../../app/state/details';
import { selectedIn } from '../../../app/state/focus';
import { useSettings } from '../../../app/state/settings';
import { selectIn, useView } from '../../../app/state/view';
import { geneName } from '../../../study/genome/catalog';
import { counted, someOf } from '../../../base/words';
import { DataTable } from '../../../app/results/data-table';
import { FigureGrid } from '../../../app/results/figure-card';
import { Pending } from '../../../app/results/pending';
import { DetailHeading, NoIndividuals, peopleFigures } from '../../../app/results/people';
import { RegionCard } from '../../../app/results/region-card';
import { useRequest } from '../../../app/results/use-request';

/** `row` is one of the result's sets. */
export const SetDetail = memo(function SetDetail({
  loaded,
  result,
  row,
}: Pick<Run<'sets'>, 'loaded' | 'result'> & { row: number }): ReactElement {
  const { catalog, individuals } = loaded;
  const { members, ties } = result;
  const { gene, set, size, lead } = rowAt(result.sets, row);
  const lasso = useSettings((all) => all.lasso);
  const selected = selectedIn(
    catalog,
    useView((view) => view.selection),
  );
  const variant = selected.gene === gene && selected.variant >= 0 ? selected.variant : lead;
  const tests = useRequest(useCallback(() => geneTests(loaded, gene, result.scope), [loaded, gene, result]));
  const fits = useRequest(
    useCallback(() => lassoDetail(loaded, result.scope, lasso, gene), [loaded, result, lasso, gene]),
  );
  const table = useMemo(() => membersTable(catalog, result), [catalog, result]);
  const rows = rowsOfGene(members, gene).sort(
    (a, b) => members.set[a] - members.set[b] || members.pip[b] - members.pip[a],
  );
  const tied = Array.from(rowsOfSet(result, row, 'ties'), (tie) => catalog.variants.ids[ties.variant[tie]]);
  const trajectories = fits.value && setTrajectories(catalog, result, row, fits.value);
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {geneName(catalog, gene)}, set {set}: {catalog.variants.ids[lead]}
        {size > 1 && ` or one of ${counted(size - 1, 'other')}`}
      </DetailHeading>
      {tied.length > 0 && (
        <p>Just as likely as its weakest member, and left out only because the set was full: {someOf(tied, 8)}.</p>
      )}
      <Pending answer={tests}>Testing this gene again…</Pending>
      {tests.value && <RegionCard loaded={loaded} gene={gene} tests={tests.value} variant={variant} />}
      <DataTable
        title="Members"
        table={{ ...table, rows }}
        size={members.gene.length}
        selected={rows.find((member) => members.variant[member] === variant)}
        onSelect={(member) => selectIn(catalog, { gene, variant: members.variant[member] })}
        visibleRows={5}
      />
      {individuals && (
        <FigureGrid
          figures={[
            linkageFigure(individuals.study, result, gene),
            ...peopleFigures(loaded, gene, [variant]),
            ...(trajectories ? [{ ...trajectories, isWide: true }] : []),
          ]}
        />
      )}
      <Pending answer={fits}>Fitting the Lasso to this gene…</Pending>
      {individuals && fits.state === 'done' && !trajectories && (
        <p className="help">The Lasso gives no member of this set any weight.</p>
      )}
      <NoIndividuals loaded={loaded} />
    </section>
  );
});
