import { useMemo, type ReactElement } from 'react';
import { Notice } from '../../../app/controls/notice';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { Figures } from '../../../app/results/figures';
import { DetailHeading, NothingFor } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { counted, thousands } from '../../../base/words';
import { geneName, variantId } from '../../../study/genome/catalog';
import { COMPARED, findingsOf, genesText } from '../overlap';
import { methodsTable, overlapTable } from '../tables';
import { COMPARE_FIGURES, focusOf, judgedIn, type CompareShown } from './figures';
import { regionName } from './plots';

const ALL_FOUR = 15;

export function CompareResults({ shown }: { shown: CompareShown }): ReactElement {
  const { catalog, result, values, references } = shown;
  const { overlap, region, rows, row } = focusOf(shown);
  const { value: judged, problem } = judgedIn(result, catalog, references);
  const methods = useMemo(() => methodsTable(overlap, judged), [overlap, judged]);
  const pairs = useMemo(() => overlapTable(catalog, overlap, judged?.truth), [catalog, overlap, judged]);

  const genesFound = (bits: number): number =>
    new Set(overlap.gene.filter((_, i) => (overlap.foundBy[i] & bits) === bits)).size;

  const regions = (
    <select aria-label="Region of the diagram" value={region} onChange={({ target }) => shown.openTab?.(target.value)}>
      {overlap.regions.map((count, bits) => (
        <option key={bits} value={bits}>
          {bits === 0 ? 'Every region' : `${regionName(bits)} (${thousands(count)})`}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <section className="headline">
        <h2>
          {counted(genesFound(ALL_FOUR), 'gene')} with an eQTL that all four methods find{' '}
          <span className="muted">among {thousands(genesFound(0))} that any finds</span>
        </h2>
        <p>With the real samples: {genesText(findingsOf(result, values))}.</p>
        <Chance shown={shown} />
        {problem && <Notice kind="error">{problem}</Notice>}
        {judged && judged.truth.unmatched > 0 && (
          <Notice kind="warning">
            {counted(judged.truth.unmatched, 'row')} of the truth table left out: the variant or gene is not in the
            study, or the two were not tested together.
          </Notice>
        )}
      </section>
      <DataTable title="Methods" table={methods} size={COMPARED.length} />
      <Figures
        group={COMPARE_FIGURES.overview(shown)}
        filler={!judged && <p className="empty card">Add a truth table to see each method’s precision and recall.</p>}
      />
      <DataTable
        title="Pairs"
        tools={regions}
        table={{ ...pairs, rows }}
        size={pairs.rows.length}
        selected={row}
        onSelect={(picked) => selectIn(catalog, { gene: overlap.gene[picked], variant: overlap.variant[picked] })}
        empty="No pair in this region."
      />
      {row === undefined && <NothingFor shown={shown}>It is in none of the pairs that are listed above.</NothingFor>}
      {row !== undefined && (
        <section className="stack" aria-label="Selection">
          <DetailHeading catalog={catalog} gene={overlap.gene[row]} variant={overlap.variant[row]}>
            {geneName(catalog, overlap.gene[row])} at {variantId(catalog, overlap.variant[row])}
          </DetailHeading>
          <Figures group={COMPARE_FIGURES.people(shown)} />
        </section>
      )}
    </>
  );
}
