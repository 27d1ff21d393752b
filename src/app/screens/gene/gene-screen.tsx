import type { ReactElement } from 'react';
import { METHODS } from '../../../analyses';
import { thousands } from '../../../base/words';
import { geneName, lociOf, type Catalog } from '../../../study/genome/catalog';
import { indexOfId } from '../../../study/genome/feature-ids';
import { GeneSearch } from '../../controls/gene-search';
import { Notice } from '../../controls/notice';
import { findMediators } from '../../state/mediation';
import { changeIn, geneLines, useWork, type Work } from '../../state/outcomes';
import { useStudy } from '../../state/study';
import { pickedIn, useView } from '../../state/view';
import { Findings } from './findings';
import { GeneFigures } from './gene-figures';

/** The gene of the first result's strongest finding. */
function leadingGene({ runs }: Work): string | undefined {
  return METHODS.map((method) => {
    const run = runs[method.name];
    return run?.study.catalog.genes.ids[method.leadingGene?.(run.result) ?? -1];
  }).find(Boolean);
}

function placesOf(catalog: Catalog, gene: number): string[] {
  return lociOf(catalog.genes, gene).map(
    ({ chromosome, start, end }) =>
      `chromosome ${catalog.chromosomes[chromosome]}: ${[...new Set([start, end])].map(thousands).join('–')}`,
  );
}

export function GeneScreen(): ReactElement | undefined {
  const study = useStudy((state) => state.study);
  const work = useWork();
  const selection = useView((view) => view.selection);
  const id = selection.gene ?? (selection.variant === undefined ? leadingGene(work) : undefined);
  if (!study) return undefined;
  const { catalog } = study;
  const gene = indexOfId(catalog.genes, id);
  return (
    <main className="page">
      <section className="headline ready">
        <h1>
          {gene < 0 ? (id ?? 'One gene') : geneName(catalog, gene)}{' '}
          <span className="muted">
            {[catalog.genes.symbols[gene] && id, ...placesOf(catalog, gene)].filter(Boolean).join(' · ')}
          </span>
        </h1>
        <GeneSearch catalog={catalog} label="Find a gene" />
      </section>
      {id === undefined && (
        <p className="empty card">
          Find a gene, or select one in any table, to see here what every method found for it.
        </p>
      )}
      {id !== undefined && gene < 0 && (
        <Notice kind="info">This gene is not in the study as it is now filtered.</Notice>
      )}
      {id !== undefined && (
        <Findings
          gene={id}
          lines={geneLines(work, id)}
          changeIn={(analysis) => changeIn(analysis, study, work)}
          onMediate={study.cohort && gene >= 0 ? (variant) => findMediators(id, variant) : undefined}
        />
      )}
      {gene >= 0 && <GeneFigures study={study} work={work} {...pickedIn(catalog, selection)} gene={gene} />}
    </main>
  );
}
