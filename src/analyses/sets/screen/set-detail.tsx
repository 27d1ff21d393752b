import { useMemo, type ReactElement } from 'react';
import { DataTable } from '../../../app/results/data-table';
import { Figures, RegionFigures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { counted, someOf } from '../../../base/words';
import { rowAt } from '../../../numerics/columns';
import { geneName } from '../../../study/genome/catalog';
import { rowsOfGene, rowsOfSet } from '../run';
import { membersTable } from '../tables';
import { SETS_FIGURES, type SetsShown } from './figures';

export function SetDetail({ shown, row, variant }: { shown: SetsShown; row: number; variant: number }): ReactElement {
  const { study, catalog, result } = shown;
  const { members, ties } = result;
  const { gene, set, size, lead } = rowAt(result.sets, row);
  const table = useMemo(() => membersTable(catalog, result), [catalog, result]);
  const rows = rowsOfGene(members, gene).sort(
    (a, b) => members.set[a] - members.set[b] || members.pip[b] - members.pip[a],
  );
  const tied = Array.from(rowsOfSet(result, row, 'ties'), (tie) => catalog.variants.ids[ties.variant[tie]]);
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {geneName(catalog, gene)}, set {set}: {catalog.variants.ids[lead]}
        {size > 1 && ` or one of ${counted(size - 1, 'other')}`}
      </DetailHeading>
      {tied.length > 0 && (
        <p>Just as likely as its weakest member, and left out only because the set was full: {someOf(tied, 8)}.</p>
      )}
      <RegionFigures group={SETS_FIGURES.region(shown)} study={study} />
      <DataTable
        title="Members"
        table={{ ...table, rows }}
        size={members.gene.length}
        selected={rows.find((member) => members.variant[member] === variant)}
        onSelect={(member) => selectIn(catalog, { gene, variant: members.variant[member] })}
        visibleRows={5}
      />
      <Figures group={SETS_FIGURES.ofSet(shown)} waiting="Fitting the Lasso to this gene…" />
      <NoIndividuals study={study} />
    </section>
  );
}
