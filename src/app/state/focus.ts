// What each method shows in detail: the one shared selection where the result has it, and else its strongest finding.
import type { Run, Selection } from '../../project/project';
import { stepsOf } from '../../analyses/mrmr/eqtls';
import { rowsOfGene, rowsOfSet } from '../../analyses/sets/run';
import { positionIn } from '../../numerics/indices';
import type { Catalog } from '../../study/genome/catalog';
import { indexOfId } from './lookup';

/** −1 for what is not selected, or not in this catalog. */
export function selectedIn({ genes, variants }: Catalog, selection: Selection): Record<keyof Selection, number> {
  return {
    gene: indexOfId(genes, selection.gene),
    variant: indexOfId(variants, selection.variant),
    partner: indexOfId(variants, selection.partner),
  };
}

/** The first of `rows` that the selection names: its pair, or else one of its gene or its variant. */
export function pairNamedBy(
  catalog: Catalog,
  pairs: Record<'gene' | 'a' | 'b', Float64Array>,
  rows: Int32Array,
  selection: Selection,
): number | undefined {
  const { gene, variant, partner } = selectedIn(catalog, selection);
  const holds = (row: number, wanted: number): boolean =>
    wanted < 0 || pairs.a[row] === wanted || pairs.b[row] === wanted;
  const ofGene = (row: number): boolean => gene < 0 || pairs.gene[row] === gene;
  return (
    rows.find((row) => ofGene(row) && holds(row, variant) && holds(row, partner)) ??
    (gene < 0 ? undefined : rows.find(ofGene))
  );
}

/** A fitted gene is shown even when it has no pair among `rows`. */
export function lassoFocus(
  { loaded: { catalog }, result }: Run<'lasso'>,
  rows: Int32Array,
  selection: Selection,
): { gene?: number; row?: number } {
  const { gene } = selectedIn(catalog, selection);
  const isFitted = positionIn(result.genes.gene, gene) >= 0;
  const row = pairNamedBy(catalog, result.pairs, rows, selection) ?? (isFitted ? undefined : rows.at(0));
  if (row !== undefined) return { row, gene: result.pairs.gene[row] };
  return isFitted ? { gene } : {};
}

/** `row` is the step that ranks this gene for this variant, if one does. */
export function mrmrFocus(
  { loaded: { catalog }, result }: Run<'mrmr'>,
  rows: Int32Array,
  selection: Selection,
): { variant: number; gene: number; row?: number } {
  const { steps, variants } = result;
  const selected = selectedIn(catalog, selection);
  const strongest = (among: Int32Array): number =>
    among.length > 0
      ? steps.variant[among.reduce((best, row) => (steps.logQ[row] > steps.logQ[best] ? row : best))]
      : -1;
  const variant =
    [selected.variant, strongest(rows.filter((row) => steps.gene[row] === selected.gene)), strongest(rows)].find(
      (choice) => positionIn(variants.variant, choice) >= 0,
    ) ?? variants.variant[0];
  const own = stepsOf(result, variant);
  const gene = selected.gene >= 0 ? selected.gene : steps.gene[own[0]];
  return { variant, gene, row: own.find((row) => steps.gene[row] === gene) };
}

/** `row` is the kept test of this variant and gene, if there is one. */
export function scanFocus(
  { loaded: { catalog }, result: { tests, best } }: Run<'scan'>,
  selection: Selection,
): { variant: number; gene: number; row?: number } | undefined {
  const selected = selectedIn(catalog, selection);
  const gene = [selected.gene, tests.gene[tests.variant.indexOf(selected.variant)], best.gene[0]].find((choice) =>
    best.gene.includes(choice),
  );
  if (gene === undefined) return undefined;
  const variant =
    selected.variant >= 0 && (selected.gene < 0 || selected.gene === gene)
      ? selected.variant
      : best.variant[best.gene.indexOf(gene)];
  const row = tests.gene.findIndex((other, i) => other === gene && tests.variant[i] === variant);
  return { gene, variant, row: row < 0 ? undefined : row };
}

/** A row of the result's sets. */
export function setFocus({ loaded: { catalog }, result }: Run<'sets'>, selection: Selection): number | undefined {
  const { gene, variant } = selectedIn(catalog, selection);
  const { sets, members } = result;
  const own = rowsOfGene(sets, gene >= 0 ? gene : (members.gene[members.variant.indexOf(variant)] ?? -1));
  const holding = own.find((row) => rowsOfSet(result, row).some((member) => members.variant[member] === variant));
  return holding ?? own.at(0) ?? (sets.gene.length > 0 ? 0 : undefined);
}
