import type { ReactElement } from 'react';
import { Notice, withoutFlags } from '../../../app/controls/notice';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { Figures } from '../../../app/results/figures';
import { DetailHeading, NothingFor } from '../../../app/results/people';
import { screenFor } from '../../../app/results/shown';
import { selectIn } from '../../../app/state/view';
import { attempt } from '../../../base/attempt';
import { remembered } from '../../../base/remembered';
import { geneName, variantId, type Catalog } from '../../../study/genome/catalog';
import { coloc, foundIn } from '../definition';
import { gwasText } from '../gwas-account';
import type { Colocalisation } from '../posteriors';
import { colocTable } from '../tables';
import { evidenceText, partOf, ruleText, sharedText } from '../words';
import { COLOC_FIGURES, focusOf, type ColocShown } from './figures';

const tableOf = remembered((found: Colocalisation[], catalog: Catalog) => colocTable(catalog, found));

function ColocResults({ shown }: { shown: ColocShown }): ReactElement {
  const { catalog, result, values, references } = shown;
  const [found, row, gwas] = [foundIn(shown), focusOf(shown), references.gwas?.[0]];
  const table = tableOf(found, catalog);
  const { problem } = attempt(() => coloc.check?.(catalog, values, references));
  if (problem || !gwas) {
    return (
      <Notice kind={gwas ? 'warning' : 'info'}>
        {problem} {gwas ? 'The genes need not be run again.' : 'Drop the file here: the genes need not be run again.'}
      </Notice>
    );
  }
  const own = row === undefined ? undefined : found[row];
  return (
    <>
      <section className="headline">
        <h2>
          {sharedText(found)} <span className="muted">in {gwas.source}</span>
        </h2>
        <Chance shown={shown} />
        {result.callsBy && <p>{ruleText(result, found)}</p>}
        <p className="help">
          {withoutFlags(gwasText(gwas, catalog, values))} The trait is assumed to have one cause in a window, and two
          causes in tight LD look like one.
        </p>
      </section>
      <DataTable
        title="Genes"
        table={table}
        size={found.length}
        selected={row}
        onSelect={(picked) =>
          selectIn(catalog, { gene: found[picked].gene, variant: found[picked].lead, part: partOf(found[picked]) })
        }
        visibleRows={6}
        empty="No gene has a variant that the GWAS has too."
      />
      {own && (
        <section className="stack detail" aria-label="Selection">
          <div>
            <DetailHeading catalog={catalog} gene={own.gene} variant={own.lead}>
              {geneName(catalog, own.gene)} at {variantId(catalog, own.lead)}, by its {own.set ? 'credible' : 'whole'}{' '}
              {partOf(own)}
            </DetailHeading>
            <p>
              {evidenceText(own)}{' '}
              {own.posteriors[4] >= values.minH4 &&
                (own.direction === 0
                  ? 'The direction is unknown: the study does not name its alleles, or this is an A/T or C/G variant on an unknown strand.'
                  : `The allele that raises the trait ${own.direction > 0 ? 'raises' : 'lowers'} the gene.`)}
            </p>
          </div>
          <Figures group={COLOC_FIGURES.regions(shown)} />
        </section>
      )}
      {!own && (
        <NothingFor
          shown={shown}
          gene="This gene was not compared with the GWAS, which has none of its variants."
          variant="This variant is not the likeliest shared cause for any gene."
        />
      )}
    </>
  );
}

export const colocScreen = screenFor(coloc, {
  about: (
    <>
      <p>
        A GWAS peak beside an eQTL may have the same cause, or only a neighbour. <strong>Colocalisation</strong> weighs
        the two for each of a gene’s credible sets. A gene’s whole window is weighed too, but can only be suggestive.
      </p>
      <p>Run the genes once, and then drop any GWAS here, whole. It stays on your computer, as the study does.</p>
    </>
  ),
  figures: COLOC_FIGURES,
  Results: ColocResults,
});
