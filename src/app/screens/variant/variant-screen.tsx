import { useState, type ReactElement } from 'react';
import { ANALYSES } from '../../../analyses';
import { attempt } from '../../../base/attempt';
import { thousands } from '../../../base/words';
import { methodOf, titleOf, type Analysis } from '../../../engine/analysis';
import { placeText } from '../../../engine/reporting/columns';
import type { VariantFindings } from '../../../engine/reporting/variant-findings';
import { textAt } from '../../../numerics/arrays/texts';
import { shortProbability } from '../../../plot/kit/text';
import { firstLocus, geneName, variantId, type Catalog } from '../../../study/genome/catalog';
import { indexOfId } from '../../../study/genome/feature-ids';
import type { Study } from '../../../study/study';
import { Notice } from '../../controls/notice';
import { ReferenceFiles, ReferenceStatus } from '../../controls/reference-files';
import { changeIn, outcomeOf, referencesOf, traitIn, useWork, type Work } from '../../state/outcomes';
import { useStudy } from '../../state/study';
import { goTo, selectIn, useView } from '../../state/view';
import { GeneFigures } from '../gene/gene-figures';
import { NotRun, OtherAnalyses } from '../gene/other-analyses';

const FIRST_ITEMS = 30;

/** Without `found`, its analysis has not been run. Numbers are those of `catalog`. */
interface Line {
  analysis: Analysis;
  label: string;
  catalog: Catalog;
  found?: VariantFindings;
}

function linesOf(work: Work, study: Study, id: string): Line[] {
  return ANALYSES.flatMap((analysis) => {
    const run = work.runs[methodOf(analysis).name];
    const { catalog } = run?.study ?? study;
    const variant = indexOfId(catalog.variants, id);
    return (analysis.aboutVariant ?? []).map((section) => ({
      analysis,
      catalog,
      label: section.label ?? titleOf(analysis, run?.result),
      found: run && (variant < 0 ? { items: [] } : section.find(outcomeOf(analysis, run, work), variant)),
    }));
  });
}

function Items({ catalog, found: { items, about } }: { catalog: Catalog; found: VariantFindings }): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  if (items.length === 0) return <p className="muted">Nothing is significant at the current cutoffs.</p>;
  function open(item: VariantFindings['items'][number]): void {
    selectIn(catalog, item);
    goTo(item.gene === undefined ? 'variant' : 'gene');
  }
  return (
    <>
      <p className="items">
        {(showsAll ? items : items.slice(0, FIRST_ITEMS)).map((item, i) => (
          <span key={i}>
            <button type="button" className="link" onClick={() => open(item)}>
              {item.gene === undefined ? variantId(catalog, item.variant ?? 0) : geneName(catalog, item.gene)}
            </button>{' '}
            {item.detail}
          </span>
        ))}
        {!showsAll && items.length > FIRST_ITEMS && (
          <button type="button" className="link" onClick={() => setShowsAll(true)}>
            Show all {thousands(items.length)}
          </button>
        )}
      </p>
      <p className="help">{about}</p>
    </>
  );
}

/** What the reference files say of the first list of targets. */
function aboutTargets(lines: Line[], work: Work): string[] {
  const line = lines.find(({ found }) => found?.areTargets && found.items.length > 0);
  if (!line?.found) return [];
  const genes = line.found.items.flatMap(({ gene }) => gene ?? []);
  return ANALYSES.flatMap((analysis) => {
    const { value, problem } = attempt(() =>
      analysis.aboutTargets?.(line.catalog, genes, work.settings[analysis.name], referencesOf(work.referenceFiles)),
    );
    return value ?? problem ?? [];
  });
}

/** The locus figure needs a gene: the selected one, or else the first that any analysis ties to this variant. */
function VariantLocus({
  study,
  work,
  variant,
  lines,
}: {
  study: Study;
  work: Work;
  variant: number;
  lines: Line[];
}): ReactElement {
  const { catalog } = study;
  const selected = useView((view) => view.selection.gene);
  const found = lines.flatMap((line) => (line.found?.items ?? []).map(({ gene = -1 }) => line.catalog.genes.ids[gene]));
  const genes = [...new Set([...found, selected])]
    .map((id) => indexOfId(catalog.genes, id))
    .filter((gene) => gene >= 0);
  const gene = selected === undefined ? (genes.at(0) ?? -1) : indexOfId(catalog.genes, selected);
  if (gene < 0) return <p className="help">With a gene that this variant affects, its locus would be drawn here.</p>;
  return (
    <>
      <label className="items">
        Draw this variant’s locus for
        <select value={gene} onChange={({ target }) => selectIn(catalog, { gene: Number(target.value), variant })}>
          {genes.map((own) => (
            <option key={own} value={own}>
              {geneName(catalog, own)}
            </option>
          ))}
        </select>
      </label>
      <GeneFigures study={study} work={work} gene={gene} variant={variant} />
    </>
  );
}

export function VariantScreen(): ReactElement | undefined {
  const study = useStudy((state) => state.study);
  const work = useWork();
  const id = useView((view) => view.selection.variant);
  if (!study) return undefined;
  if (id === undefined) {
    return (
      <main className="page">
        <h1>One variant</h1>
        <p className="empty card">
          Find a variant or a place above, or select one in any table, to see here what every method found for it.
        </p>
      </main>
    );
  }
  const { catalog } = study;
  const variant = indexOfId(catalog.variants, id);
  const [lines, { symbols, alleles }] = [linesOf(work, study, id), catalog.variants];
  const isEmpty = ({ analysis, found }: Line): boolean => found?.items.length === 0 && !changeIn(analysis, study, work);
  const trait = traitIn(work, catalog);
  const enriched = aboutTargets(lines, work);
  const facts =
    variant < 0
      ? []
      : [
          firstLocus(catalog.variants, variant) && placeText(catalog, variant),
          textAt(symbols, variant) && `in ${textAt(symbols, variant)}`,
          textAt(alleles, variant) && `effect allele ${textAt(alleles, variant)}`,
          trait && trait.logP(variant) >= 0 && `p = ${shortProbability(trait.logP(variant))} in ${trait.source}`,
        ];
  return (
    <main className="page">
      <section className="headline">
        <h1>
          {id} <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
        </h1>
      </section>
      {variant < 0 && <Notice kind="info">This variant is not in the study as it is now filtered.</Notice>}
      <ReferenceStatus />
      <dl className="card findings">
        {lines
          .filter((line) => !isEmpty(line))
          .map(
            ({ analysis, label, catalog: own, found }) =>
              found && (
                <div key={label}>
                  <dt>
                    <button type="button" className="link" onClick={() => goTo(analysis.name)}>
                      {label}
                    </button>
                  </dt>
                  <dd>
                    {changeIn(analysis, study, work) && (
                      <p>
                        <span className="badge">Out of date</span> {changeIn(analysis, study, work)}
                      </p>
                    )}
                    <Items key={id} catalog={own} found={found} />
                  </dd>
                </div>
              ),
          )}
        {enriched.length > 0 && (
          <div>
            <dt>Enrichment</dt>
            <dd>
              {enriched.map((sentence) => (
                <p key={sentence}>{sentence}</p>
              ))}
            </dd>
          </div>
        )}
        <OtherAnalyses heading="Nothing significant" lines={lines.filter(isEmpty)} />
        <NotRun lines={lines} />
      </dl>
      {variant >= 0 && <VariantLocus study={study} work={work} variant={variant} lines={lines} />}
      <ReferenceFiles kind="interactions" />
    </main>
  );
}
