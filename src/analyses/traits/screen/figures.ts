import { mediatorGroup, scanGroup } from '../../../app/results/mediation';
import { isUnselected } from '../../../app/results/selection';
import { later, type FigureGroup, type ShownOf } from '../../../app/results/shown';
import { remembered } from '../../../base/remembered';
import { calledAt } from '../../../engine/mediation/report';
import { targetNamed, traitsIn } from '../../../engine/mediation/targets';
import { indices, indicesWhere } from '../../../numerics/arrays/indices';
import { expressionByGenotype } from '../../../plot/expression-by-genotype';
import { founderEffectsFigure } from '../../../plot/founder-effects';
import { networkFigures, type NetworkPlan } from '../../../plot/network/figure';
import { GraphBuilder, nodeKey } from '../../../plot/network/graph';
import { variantId, type Catalog } from '../../../study/genome/catalog';
import { isWhole } from '../../../study/study';
import { asGenes } from '../../../study/traits/set';
import type { traits } from '../definition';
import { foundersOfLocus, significantLoci, type TraitsResult } from '../work';
import { traitScanFigure } from './scan-plot';

export type TraitsShown = ShownOf<typeof traits>;

/** The locus that the selection names: by its lead and its trait, by a gene that is a candidate there, or by its trait alone. */
export function focusOf({ result, picked }: TraitsShown): number | undefined {
  const { names, loci, mediation } = result;
  const strongestFirst = indices(loci.lod.length).sort((a, b) => loci.lod[b] - loci.lod[a]);
  const isOfTrait = (locus: number): boolean => names[loci.target[locus]] === picked.part;
  const preferred = (rows: Int32Array): number | undefined => rows.find(isOfTrait) ?? rows.at(0);
  if (isUnselected(picked)) {
    return names.includes(picked.part ?? '') ? strongestFirst.find(isOfTrait) : strongestFirst.at(0);
  }
  const { gene, rank, locus } = mediation.genes;
  const ofGene = indicesWhere(gene.length, (row) => gene[row] === picked.gene && rank[row] > 0)
    .sort((a, b) => rank[a] - rank[b])
    .map((row) => locus[row]);
  return preferred(strongestFirst.filter((own) => loci.variant[own] === picked.variant)) ?? preferred(ofGene);
}

export function lociPicker({ result: { names, loci }, pick }: TraitsShown): (locus: number) => void {
  return (locus) => pick?.({ variant: loci.variant[locus], part: names[loci.target[locus]] });
}

function atFocus(figures: (shown: TraitsShown, locus: number) => FigureGroup): (shown: TraitsShown) => FigureGroup {
  return (shown) => {
    const locus = focusOf(shown);
    return locus === undefined ? [] : figures(shown, locus);
  };
}

function scan(shown: TraitsShown, selected: number): FigureGroup {
  const { catalog, result, values, pick } = shown;
  const trait = result.loci.target[selected];
  return [
    traitScanFigure({ catalog, result, trait, alpha: values.alpha, selected, onPick: pick && lociPicker(shown) }),
  ];
}

function people({ study, result }: TraitsShown, locus: number): FigureGroup {
  const [{ names, loci }, founders] = [result, foundersOfLocus(result, locus)];
  const [name, variant] = [names[loci.target[locus]], loci.variant[locus]];
  return later([study, result, locus], async function* () {
    const effects = founders ? [founderEffectsFigure(study.catalog, name, variant, founders)] : [];
    if (founders) yield effects;
    if (!isWhole(study)) return;
    const { cohort, row, gene } = targetNamed(study, name, '');
    const genes = gene === undefined ? asGenes(traitsIn(study).map((own) => own.name)) : study.catalog.genes;
    yield [
      ...effects,
      await expressionByGenotype({ catalog: { ...study.catalog, genes }, cohort }, row, [variant], founders),
    ];
  });
}

const pathsOf = remembered((catalog: Catalog, result: TraitsResult, alpha: number): NetworkPlan => {
  const [{ names, loci, mediation }, graph] = [result, new GraphBuilder(catalog)];
  for (const locus of significantLoci(result, alpha)) {
    const name = names[loci.target[locus]];
    const [variant, trait] = [
      graph.variant(loci.variant[locus]),
      graph.node({ kind: 'trait', id: name, label: name, detail: '' }),
    ];
    const genes = Array.from(calledAt(mediation, locus), (row) => graph.gene(mediation.genes.gene[row]));
    for (const gene of genes) graph.link('eqtl', variant, gene);
    for (const gene of genes) graph.link('mediates', gene, trait);
    if (genes.length === 0) graph.link('qtl', variant, trait);
  }
  const caption = 'Each significant locus leads to its trait, through any genes that are called causal there.';
  return {
    graph: graph.finish(),
    figure: { name: 'trait-network', title: 'From variants to genes to traits', caption, isWide: true },
  };
});

function network(shown: TraitsShown): FigureGroup {
  const [{ catalog, result, values }, locus] = [shown, focusOf(shown)];
  const selected =
    locus === undefined
      ? []
      : [
          nodeKey('variant', variantId(catalog, result.loci.variant[locus])),
          nodeKey('trait', result.names[result.loci.target[locus]]),
        ];
  return networkFigures(pathsOf(catalog, result, values.alpha), selected);
}

export const TRAIT_FIGURES = {
  scan: atFocus(scan),
  mediation: atFocus((shown, locus) => scanGroup({ shown, locus })),
  mediator: atFocus((shown, locus) => mediatorGroup({ shown, locus })),
  people: atFocus(people),
  network,
};
