import { useMemo, type ReactElement } from 'react';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { Tabs } from '../../../app/controls/tabs';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { Figures, NetworkFigures } from '../../../app/results/figures';
import { MediationDetail, mediatorRow, pickerAt } from '../../../app/results/mediation';
import { DetailHeading, NoIndividuals, NothingFor } from '../../../app/results/people';
import { counted } from '../../../base/words';
import { mediationText } from '../../../engine/mediation/report';
import { placeText } from '../../../engine/reporting/columns';
import { variantId } from '../../../study/genome/catalog';
import { LARGEST_P } from '../settings';
import { genesAtLocus, genesTable, lociTable, traitsTable } from '../tables';
import { caveatsText, countsText } from '../words';
import { significantLoci } from '../work';
import { focusOf, lociPicker, TRAIT_FIGURES, type TraitsShown } from './figures';

function GenesThere({ shown, locus, gene }: { shown: TraitsShown; locus: number; gene?: number }): ReactElement {
  const { catalog, result } = shown;
  const genes = useMemo(() => genesAtLocus(catalog, result, locus), [catalog, result, locus]);
  const table = useMemo(() => genesTable(result, genes), [result, genes]);
  const selected = genes.findIndex((own) => own.gene === gene);
  return (
    <Figures
      group={TRAIT_FIGURES.people(shown)}
      empty={<DataTable title="Genes at this locus" table={table} size={genes.length} />}
      filler={
        <DataTable
          title="Genes at this locus"
          table={table}
          size={genes.length}
          selected={selected < 0 ? undefined : selected}
          onSelect={(row) => genes[row].gene >= 0 && pickerAt({ shown, locus })(genes[row].gene)}
          visibleRows={8}
          empty="No gene has an eQTL here, or is known to lie in the interval."
        />
      }
    />
  );
}

function Detail({ shown, locus }: { shown: TraitsShown; locus: number }): ReactElement {
  const { catalog, result, picked, values } = shown;
  const { names, loci, traits, mediation } = result;
  const [variant, samples] = [loci.variant[locus], mediation.loci.samples[locus]];
  const gene = picked.gene < 0 ? mediation.genes.gene.at(mediatorRow({ shown, locus }) ?? Infinity) : picked.gene;
  const there = <GenesThere shown={shown} locus={locus} gene={gene} />;
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {names[loci.target[locus]]} at {placeText(catalog, variant)}{' '}
        <span className="muted">{variantId(catalog, variant)}</span>
      </DetailHeading>
      <p>
        The LOD is {loci.lod[locus].toFixed(1)}, with a genome-wide p of{' '}
        {Number((10 ** -loci.logP[locus]).toPrecision(2))}
        {significantLoci(result, values.alpha).includes(locus) ? '.' : ', which is not significant.'}{' '}
        {samples < traits.samples[loci.target[locus]] &&
          `In the ${counted(samples, 'individual')} with expression, it is ${mediation.loci.lod[locus].toFixed(1)}. `}
        {samples >= 0
          ? mediationText(catalog, result, locus)
          : result.hasExpression
            ? `Mediators are sought only where p is at most ${LARGEST_P}.`
            : 'With expression added to the study, the genes that could carry it would be shown here.'}
      </p>
      {samples >= 0 ? (
        <MediationDetail shown={shown} locus={locus}>
          {there}
        </MediationDetail>
      ) : (
        <>
          {there}
          <NoIndividuals study={shown.study} />
        </>
      )}
    </section>
  );
}

export function TraitsResults({ shown }: { shown: TraitsShown }): ReactElement {
  const { catalog, result, showCandidates } = shown;
  const { alpha } = shown.values;
  const loci = useMemo(() => lociTable(catalog, result, alpha), [catalog, result, alpha]);
  const traits = useMemo(() => traitsTable(result, alpha), [result, alpha]);
  const [significant, locus] = [significantLoci(result, alpha), focusOf(shown)];
  const rows = (showCandidates ? loci.rows : significant).toSorted((a, b) => result.loci.lod[b] - result.loci.lod[a]);
  const withScan = (table: ReactElement): ReactElement => (
    <>
      <Figures group={TRAIT_FIGURES.scan(shown)} />
      {table}
    </>
  );
  return (
    <>
      <section className="headline">
        <h2>
          {countsText(result, alpha)} <span className="muted">at a genome-wide p ≤ {alpha}</span>
        </h2>
        <Chance shown={shown} />
        <p className="help">{caveatsText(result, alpha)}</p>
      </section>
      <Tabs
        screen={shown.analysis.name}
        extra={<CandidatesSwitch supported={significant.length} candidates={loci.rows.length} />}
        tabs={[
          {
            name: 'loci',
            label: 'Loci',
            content: () =>
              withScan(
                <DataTable
                  title="Loci"
                  table={{ ...loci, rows }}
                  size={loci.rows.length}
                  selected={locus}
                  onSelect={lociPicker(shown)}
                  visibleRows={5}
                  empty="No trait passes its threshold."
                />,
              ),
          },
          {
            name: 'traits',
            label: 'Traits',
            hidesExtra: true,
            content: () =>
              withScan(
                <DataTable
                  title="Traits"
                  table={traits}
                  size={traits.rows.length}
                  selected={result.loci.target.at(locus ?? Infinity)}
                  onSelect={(trait) => shown.pick?.({ part: result.names[trait] })}
                  visibleRows={5}
                />,
              ),
          },
          {
            name: 'network',
            label: 'Network',
            hidesExtra: true,
            content: () => <NetworkFigures shown={shown} of={TRAIT_FIGURES.network} />,
          },
        ]}
      />
      {locus === undefined ? (
        <NothingFor shown={shown} gene="It has no eQTL at any trait’s locus." variant="It leads no trait’s locus." />
      ) : (
        <Detail shown={shown} locus={locus} />
      )}
    </>
  );
}
