import { useMemo, type ReactElement } from 'react';
import { CandidatesSwitch } from '../../../app/controls/candidates-switch';
import { Tabs } from '../../../app/controls/tabs';
import { Chance } from '../../../app/results/chance';
import { DataTable } from '../../../app/results/data-table';
import { Figures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals, NothingFor } from '../../../app/results/people';
import { selectIn } from '../../../app/state/view';
import { counted } from '../../../base/words';
import { placeText } from '../../../engine/reporting/columns';
import { variantId } from '../../../study/genome/catalog';
import { CANDIDATE_CAVEAT, caveatsText, hotspotAt, thresholdText } from '../definition';
import { rowsOfHotspot, supportedHotspots } from '../finish';
import { hotspotsTable, regulatorsTable, targetsTable } from '../tables';
import { areUnplaced } from '../work';
import { focusOf, HOTSPOT_FIGURES, type HotspotsShown } from './figures';

function Detail({ shown, hotspot, gene }: { shown: HotspotsShown; hotspot: number; gene: number }): ReactElement {
  const { catalog, result } = shown;
  const [variant, other] = [result.hotspots.lead[hotspot], shown.picked.variant];
  const lists = useMemo(
    () => [
      {
        title: 'Candidate regulators',
        table: regulatorsTable(catalog, result),
        of: result.regulators,
        empty:
          areUnplaced(catalog) || catalog.unit === 'cM'
            ? 'Finding the genes nearby needs positions in bases, for both genes and variants.'
            : 'No gene nearby has a cis locus.',
      },
      { title: 'Targets', table: targetsTable(catalog, result, 'targets'), of: result.targets },
      { title: 'Genes on its shoulders', table: targetsTable(catalog, result, 'shoulders'), of: result.shoulders },
    ],
    [catalog, result],
  );
  return (
    <section className="stack detail" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        Hotspot {hotspot + 1}, at {placeText(catalog, variant)}{' '}
        <span className="muted">{variantId(catalog, variant)}</span>
      </DetailHeading>
      {other >= 0 && other !== variant && hotspotAt(catalog, result, shown.values.alpha, other) === hotspot && (
        <p>
          {variantId(catalog, other)}, at {placeText(catalog, other)}, is in LD with this hotspot, so its genes are
          listed here.
        </p>
      )}
      <div className="figure-grid">
        {lists.map(({ title, table, of, empty }) => {
          const rows = rowsOfHotspot(of, hotspot);
          if (rows.length === 0 && !empty) return null;
          return (
            <DataTable
              key={title}
              title={title}
              table={{ ...table, rows }}
              size={of.gene.length}
              selected={rows.find((row) => of.gene[row] === gene)}
              onSelect={(row) => selectIn(catalog, { gene: of.gene[row], variant })}
              visibleRows={5}
              empty={empty}
            />
          );
        })}
      </div>
      <p className="help">
        {CANDIDATE_CAVEAT} A gene on a shoulder has a locus in LD with the hotspot (r² from 0.3 to 0.8), and is not
        counted in it.
      </p>
      <Figures group={HOTSPOT_FIGURES.people(shown)} />
      <NoIndividuals study={shown.study} />
    </section>
  );
}

export function HotspotResults({ shown }: { shown: HotspotsShown }): ReactElement {
  const {
    catalog,
    result,
    showCandidates,
    values: { alpha },
  } = shown;
  const table = useMemo(() => hotspotsTable(catalog, result, alpha), [catalog, result, alpha]);
  const [supported, focus] = [supportedHotspots(result, alpha), focusOf(shown)];
  const caveats = caveatsText(catalog, result);
  const rows = showCandidates ? table.rows : supported;
  return (
    <>
      <section className="headline">
        <h2>
          {counted(supported.length, 'hotspot')} <span className="muted">{thresholdText(result, alpha)}</span>
        </h2>
        <Chance shown={shown} />
        {caveats && <p className="help">{caveats}</p>}
      </section>
      <Tabs
        screen={shown.analysis.name}
        tabs={[
          { name: 'counts', label: 'Counts', content: () => <Figures group={HOTSPOT_FIGURES.counts(shown)} /> },
          { name: 'map', label: 'Map', content: () => <Figures group={HOTSPOT_FIGURES.map(shown)} /> },
        ]}
        extra={<CandidatesSwitch supported={supported.length} candidates={table.rows.length} />}
      />
      <DataTable
        title="Hotspots"
        table={{ ...table, rows }}
        size={table.rows.length}
        selected={focus?.hotspot}
        onSelect={(row) => selectIn(catalog, { variant: result.hotspots.lead[row] })}
        visibleRows={5}
        empty="No place gathers more genes than shuffled samples do."
      />
      {focus ? (
        <Detail shown={shown} {...focus} />
      ) : (
        <NothingFor shown={shown}>It is in none of the hotspots that are listed above.</NothingFor>
      )}
    </>
  );
}
