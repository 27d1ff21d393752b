import { useMemo, type ReactElement } from 'react';
import { Tabs } from '../../../app/controls/tabs';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { downloadTables } from '../../../app/results/download';
import { Figures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals, NothingFor } from '../../../app/results/people';
import { changeSettings } from '../../../app/state/settings';
import { goTo, select, selectIn } from '../../../app/state/view';
import { counted, thousands } from '../../../base/words';
import { placeText } from '../../../engine/reporting/columns';
import { shortProbability } from '../../../plot/kit/text';
import { geneName, variantId } from '../../../study/genome/catalog';
import { findingsAt } from '../finish';
import { effectsTable, genesTable, lociTable, mashTables, sharingTable } from '../tables';
import { caveatsOf, countsText } from '../words';
import { CONTEXT_FIGURES, focusOf, type ContextsShown } from './figures';

function Detail({ shown, locus }: { shown: ContextsShown; locus: number }): ReactElement {
  const { catalog, result, values } = shown;
  const [gene, variant] = [result.loci.gene[locus], result.loci.variant[locus]];
  const findings = findingsAt(result, values.fdr);
  const verdict = findings.differingLoci.includes(locus)
    ? `The effect differs between the contexts, with a gene-level p = ${shortProbability(result.loci.logDiffersP[locus])}.`
    : `The effect is not shown to differ between the contexts${findings.differs(gene) ? ', but that of another of the gene’s loci does' : ''}.`;
  return (
    <section className="stack detail" aria-label="Selection">
      <div>
        <DetailHeading catalog={catalog} gene={gene} variant={variant}>
          {geneName(catalog, gene)} at {variantId(catalog, variant)}{' '}
          <span className="muted">{placeText(catalog, variant)}</span>
        </DetailHeading>
        <p>{verdict}</p>
      </div>
      <Figures group={CONTEXT_FIGURES.ofLocus(shown)} />
      <NoIndividuals study={shown.study} />
    </section>
  );
}

function Loci({ shown, onlyDiffering }: { shown: ContextsShown; onlyDiffering?: boolean }): ReactElement {
  const { catalog, result } = shown;
  const { fdr } = shown.values;
  const table = useMemo(() => lociTable(catalog, result, fdr), [catalog, result, fdr]);
  return (
    <DataTable
      title={onlyDiffering ? 'Loci whose effect differs' : 'All loci'}
      table={{ ...table, rows: onlyDiffering ? findingsAt(result, fdr).differingLoci : table.rows }}
      size={result.loci.gene.length}
      selected={focusOf(shown)}
      onSelect={(row) => selectIn(catalog, { gene: result.loci.gene[row], variant: result.loci.variant[row] })}
      visibleRows={6}
      empty={
        onlyDiffering
          ? 'No eQTL differs between the contexts by more than chance gives.'
          : 'No gene has an eQTL beyond what chance gives.'
      }
    />
  );
}

function Genes({ shown }: { shown: ContextsShown }): ReactElement {
  const { catalog, result, picked } = shown;
  const { fdr } = shown.values;
  const [table, { gene }] = [
    useMemo(() => genesTable(catalog, result, fdr), [catalog, result, fdr]),
    result.joint.genes,
  ];
  return (
    <DataTable
      title="Every gene"
      table={table}
      size={gene.length}
      selected={gene.indexOf(picked.gene)}
      onSelect={(row) => selectIn(catalog, { gene: gene[row] })}
      visibleRows={6}
    />
  );
}

function Sharing({ shown }: { shown: ContextsShown }): ReactElement {
  const { result } = shown;
  const { fdr } = shown.values;
  const table = useMemo(() => sharingTable(result, fdr), [result, fdr]);
  return (
    <Figures
      group={CONTEXT_FIGURES.sharing(shown)}
      filler={<DataTable title="Pairs of contexts" table={table} size={result.contexts.length ** 2} visibleRows={6} />}
    />
  );
}

/** With two contexts there is one response, on which any other analysis can be run. */
function ResponseLink({ shown: { result, study } }: { shown: ContextsShown }): ReactElement | false {
  const [first, second] = result.contexts.map(({ name }) => name);
  function open(): void {
    changeSettings('study', { in: first, minus: second });
    select({});
    goTo('overview');
  }
  return (
    result.contexts.length === 2 &&
    !result.contexts[0].isUnpaired &&
    study.cohort !== undefined && (
      <button type="button" className="link" onClick={open}>
        Analyse the response, {first} − {second}, for its hotspots and more →
      </button>
    )
  );
}

export function ContextsResults({ shown }: { shown: ContextsShown }): ReactElement {
  const { catalog, result } = shown;
  const { fdr } = shown.values;
  const [findings, locus] = [findingsAt(result, fdr), focusOf(shown)];
  const save = (): void =>
    downloadTables('context-effects.zip', [effectsTable(catalog, result, fdr), ...mashTables(catalog, result, fdr)]);
  return (
    <>
      <section className="headline">
        <h2>
          {countsText(findings)}{' '}
          <span className="muted">
            of {counted(result.joint.genes.gene.length, 'gene')} at q ≤ {fdr}
          </span>
        </h2>
        <Chance shown={shown} />
        <p className="help">
          A joint eGene has an eQTL in some context, or in their mean. An eQTL differs only if the difference itself is
          significant, and never because one context missed a threshold. <ResponseLink shown={shown} />
        </p>
        {caveatsOf(result).map((caveat, i) => (
          <p key={caveat} className={i === 0 && result.isStandardised ? 'caution' : 'help'}>
            {caveat}
          </p>
        ))}
      </section>
      <Tabs
        screen={shown.analysis.name}
        usual={findings.differingLoci.length > 0 ? 'differing' : 'loci'}
        tabs={[
          {
            name: 'differing',
            label: `Loci that differ (${thousands(findings.differingLoci.length)})`,
            content: () => <Loci shown={shown} onlyDiffering />,
          },
          {
            name: 'loci',
            label: `All loci (${thousands(findings.loci.length)})`,
            content: () => <Loci shown={shown} />,
          },
          { name: 'genes', label: 'Genes', content: () => <Genes shown={shown} /> },
          { name: 'map', label: 'Map', content: () => <Figures group={CONTEXT_FIGURES.map(shown)} /> },
          { name: 'sharing', label: 'Sharing', content: () => <Sharing shown={shown} /> },
        ]}
        extra={
          <button
            type="button"
            className="quiet"
            title="Every effect, raw and shrunk, and the matrices that mashr takes"
            onClick={save}
          >
            Save the effects, and matrices for mashr
          </button>
        }
      />
      {locus === undefined ? (
        <NothingFor
          shown={shown}
          gene="It has no significant locus, in any context or in a difference."
          variant="It leads no significant locus."
        />
      ) : (
        <Detail shown={shown} locus={locus} />
      )}
    </>
  );
}
