import { useMemo, type ReactElement } from 'react';
import { DataTable } from '../../../app/results/data-table';
import { Figures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { counted, exactPercent, someOf } from '../../../base/words';
import { foundLocus } from '../../../engine/reporting/gene-findings';
import { rowAt, rowsOfGene } from '../../../numerics/matrices/columns';
import { fixed, shortProbability } from '../../../plot/kit/text';
import { geneName, variantId } from '../../../study/genome/catalog';
import { rowsOfSet, supportedSets } from '../run';
import { membersTable } from '../tables';
import { SETS_FIGURES, type SetsShown } from './figures';

export function SetDetail({ shown, row, variant }: { shown: SetsShown; row: number; variant: number }): ReactElement {
  const { study, catalog, result } = shown;
  const { members, ties } = result;
  const own = rowAt(result.sets, row);
  const { gene, set, size, lead } = own;
  const { fdr, coverage } = shown.values;
  const table = useMemo(() => membersTable(catalog, result, fdr), [catalog, result, fdr]);
  const rows = rowsOfGene(members, gene).sort(
    (a, b) => members.set[a] - members.set[b] || members.pip[b] - members.pip[a],
  );
  const tied = Array.from(rowsOfSet(result, row, 'ties'), (tie) => variantId(catalog, ties.variant[tie]));
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {geneName(catalog, gene)}, set {set}: {variantId(catalog, lead)}
        {size > 1 && (size === 2 ? ' or one other' : ` or one of ${counted(size - 1, 'other')}`)}
      </DetailHeading>
      {result.eGenes && (
        <p>
          <strong>{supportedSets(result, fdr).includes(row) ? 'Significant' : 'Not significant'}</strong>: its lead has
          p = {shortProbability(own.logP)}, and the Bayes factor is 10
          <sup>{fixed(own.log10BayesFactor, 1)}</sup>. The locus:{' '}
          {foundLocus(catalog, { ...own, variant: lead }, result.units).about}. The set holds the cause with probability{' '}
          {exactPercent(coverage)} if the cause is among the variants
          {Number.isNaN(own.start)
            ? '.'
            : '; one that was not typed, as between a cross’s markers, may lie anywhere in that interval.'}
        </p>
      )}
      {variant !== lead && (
        <p>
          The figures show {variantId(catalog, variant)}, which is{' '}
          {rowsOfSet(result, row).some((member) => members.variant[member] === variant) ? 'a member of' : 'not in'} this
          set.
        </p>
      )}
      {tied.length > 0 && (
        <p>Just as likely as its weakest member, and left out only because the set was full: {someOf(tied, 8)}.</p>
      )}
      <Figures group={SETS_FIGURES.inclusion(shown)} />
      <Figures group={SETS_FIGURES.region(shown)} waiting="Testing this gene again…" />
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
