// The mediation scan of one locus, as the Traits and Mediation screens both show it.
import type { ReactElement, ReactNode } from 'react';
import { remembered } from '../../base/remembered';
import { bestModelOf, rowsAtLocus } from '../../engine/mediation/mediate';
import { DECISIVE, marginOf } from '../../engine/mediation/models';
import { MEDIATION_CAVEAT, mediationTable, placeFrom, PLACES, type Mediated } from '../../engine/mediation/report';
import { rowAt } from '../../numerics/matrices/columns';
import { conditionalLodFigure, modelsFigure, targetByMediator } from '../../plot/mediation';
import { firstLocus, geneName, type Catalog } from '../../study/genome/catalog';
import { isWhole } from '../../study/study';
import { DataTable } from './data-table';
import { Figures } from './figures';
import { NoIndividuals } from './people';
import { later, type FigureGroup, type Shown } from './shown';

export interface MediationView {
  shown: Pick<Shown, 'catalog' | 'study' | 'picked' | 'pick'> & { result: Mediated };
  locus: number;
}

/** The selected gene's row, or without one that of the first candidate. */
export function mediatorRow({ shown: { result, picked }, locus }: MediationView): number | undefined {
  const rows = rowsAtLocus(result.mediation, locus);
  return picked.gene < 0 ? rows.at(0) : rows.find((row) => result.mediation.genes.gene[row] === picked.gene);
}

export function pickerAt({ shown: { result, pick }, locus }: MediationView): (gene: number) => void {
  const { names, loci } = result;
  return (gene) => pick?.({ gene, variant: loci.variant[locus], part: names[loci.target[locus]] });
}

export function scanGroup(view: MediationView): FigureGroup {
  const [{ catalog, result: of, pick }, { locus }] = [view.shown, view];
  if (rowsAtLocus(of.mediation, locus).length === 0) return [];
  return [conditionalLodFigure({ catalog, of, locus, selected: mediatorRow(view), onPick: pick && pickerAt(view) })];
}

export function mediatorGroup(view: MediationView): FigureGroup {
  const [{ catalog, study, result }, row] = [view.shown, mediatorRow(view)];
  if (row === undefined) return [];
  return later([study, result, row], async function* () {
    const people = isWhole(study)
      ? [await targetByMediator(study, result, view.locus, result.mediation.genes.gene[row])]
      : [];
    yield [...people, modelsFigure(catalog, result, row)];
  });
}

const tableAt = remembered((catalog: Catalog, result: Mediated, locus: number) =>
  mediationTable(catalog, result, [locus]),
);

const VERDICTS = {
  causal: 'The causal model fits best: the locus may act through this gene.',
  reactive: 'The reactive model fits best: the gene seems to respond to the target, and is not called causal.',
  independent:
    'The independent model fits best: the locus seems to act on each separately, so the gene is not called causal.',
  undecided: `No model leads by ${DECISIVE} in BIC, so it is undecided, and is not called causal.`,
  '': 'Its own LOD here is too low for an eQTL, so it is not a candidate.',
};

function verdictText({ shown: { catalog, result }, locus }: MediationView, row: number): string {
  const [own, model] = [rowAt(result.mediation.genes, row), bestModelOf(result.mediation, row)];
  const verdict =
    model === 'undecided' && marginOf(own) >= DECISIVE
      ? 'The causal model fits best, but the gene adds too little to the locus and to those called above it, so it is undecided.'
      : VERDICTS[model];
  const isApart = placeFrom(catalog, result, locus, firstLocus(catalog.genes, own.gene)) === PLACES.apart;
  return `takes the LOD from ${own.lod.toFixed(1)} to ${own.lodGiven.toFixed(1)}. ${verdict}${isApart ? ' It lies on another chromosome, so it can only act further downstream.' : ''}`;
}

/** `children` go at the end. */
export function MediationDetail({ shown, locus, children }: MediationView & { children?: ReactNode }): ReactElement {
  const [{ catalog, result, picked, study }, view] = [shown, { shown, locus }];
  const table = tableAt(catalog, result, locus);
  const [row, { gene }] = [mediatorRow(view), result.mediation.genes];
  return (
    <>
      <Figures group={scanGroup(view)} />
      <DataTable
        title="Each gene as a mediator"
        table={table}
        size={gene.length}
        selected={row}
        onSelect={(own) => pickerAt(view)(gene[own])}
        visibleRows={4}
      />
      {(row !== undefined || picked.gene >= 0) && (
        <p>
          <strong>{geneName(catalog, row === undefined ? picked.gene : gene[row])}</strong>{' '}
          {row === undefined ? 'was not tested as a mediator here.' : verdictText(view, row)}
        </p>
      )}
      <Figures group={mediatorGroup(view)} />
      <p className="help">{MEDIATION_CAVEAT}</p>
      {children}
      <NoIndividuals study={study} />
    </>
  );
}
