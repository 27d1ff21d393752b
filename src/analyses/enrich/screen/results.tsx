import { useMemo, type ReactElement } from 'react';
import { Notice } from '../../../app/controls/notice';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { Figures, NetworkFigures } from '../../../app/results/figures';
import { DetailHeading, NothingFor } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { attempt } from '../../../base/attempt';
import { counted, thousands } from '../../../base/words';
import { geneName, variantId } from '../../../study/genome/catalog';
import { enrichedIn, type Enriched } from '../enrich';
import { describeSets } from '../gene-sets';
import { enrichmentTable } from '../tables';
import { ENRICH_FIGURES, focusOf, type EnrichShown } from './figures';

function Enrichments({ shown, enriched }: { shown: EnrichShown; enriched: Enriched }): ReactElement {
  const { catalog } = shown;
  const { fdr } = shown.values;
  const { sets, tests, found, supported } = enriched;
  const table = useMemo(() => enrichmentTable(catalog, enriched), [catalog, enriched]);
  const focus = focusOf(shown);
  return (
    <>
      <section className="headline">
        <h2>
          {counted(new Set(supported.map(({ variant }) => variant)).size, 'variant')} enriched for {describeSets(sets)}{' '}
          <span className="muted">
            at q ≤ {fdr}, in {counted(tests, 'test')}
          </span>
        </h2>
        <p>
          {sets.length === 1 &&
            `${thousands(sets[0].listed)} listed, which match ${counted(sets[0].members.size, 'row')} of the expression. `}
          The paper’s rule, p &lt; 0.05, passes {thousands(found.filter(({ logP }) => 10 ** -logP < 0.05).length)};
          chance alone may give up to {thousands(Math.round(0.05 * tests))}.
        </p>
        <Chance shown={shown} />
      </section>
      <DataTable
        title="Enrichment"
        table={table}
        size={found.length}
        selected={focus?.row}
        onSelect={(picked) =>
          selectIn(catalog, {
            variant: found[picked].variant,
            gene: found[picked].shared[0],
            part: found[picked].set.name,
          })
        }
        visibleRows={6}
        empty={
          tests === 0
            ? 'mRMR has no eQTL at these cutoffs, so there is nothing to test.'
            : 'No variant’s genes include any of these.'
        }
      />
      {found.length > 0 && <NetworkFigures shown={shown} of={ENRICH_FIGURES.network} />}
      {focus ? (
        <section className="stack" aria-label="Selection">
          <DetailHeading catalog={catalog} gene={focus.gene} variant={focus.variant}>
            {geneName(catalog, focus.gene)} at {variantId(catalog, focus.variant)}
          </DetailHeading>
          <Figures group={ENRICH_FIGURES.people(shown)} />
        </section>
      ) : (
        <NothingFor
          shown={shown}
          gene="This gene is not both in a gene set and among the genes of a variant."
          variant="None of this variant’s genes is in a gene set."
        />
      )}
    </>
  );
}

export function EnrichResults({ shown }: { shown: EnrichShown }): ReactElement {
  const { value, problem } = attempt(() => enrichedIn(shown));
  return value ? <Enrichments shown={shown} enriched={value} /> : <Notice kind="info">{problem}</Notice>;
}
