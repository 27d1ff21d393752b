// Sweeps every phenotype set of some genes over one reading of their variants, and keeps each set's strongest tests.
import { group } from 'd3';
import { once } from '../../base/once';
import type { Task } from '../../base/work';
import { observedMean } from '../../numerics/algebra/vectors';
import { indicesWhere } from '../../numerics/arrays/indices';
import { expandRuns, NO_RUNS, runsWithin, uniteRuns, type Runs } from '../../numerics/arrays/runs';
import { ColumnsBuilder, type Columns } from '../../numerics/matrices/columns';
import { readRow } from '../../numerics/matrices/matrix-view';
import { WORKSPACES, type Workspace } from '../../numerics/wasm/workspace';
import { hasGene } from '../../study/contexts/context';
import { within } from '../../study/covariates/contrast';
import { gapsIn, mostGapsLeftOut } from '../association/expression-gaps';
import { slopeSubtracter } from '../association/main-effects';
import { search, type Query } from '../association/search';
import { sweeperFor, type Sweeper } from '../association/sweeper';
import type { SweepUnit } from '../association/units';
import { normalGene } from '../egenes/normal-gene';
import { FURTHEST } from '../egenes/unit-scanner';
import {
  isLargeEnough,
  narrowPanel,
  unitOfPanel,
  type Design,
  type Panel,
  type PanelModels,
  type TestedSet,
} from './panels';
import {
  buffersOfGenes,
  comparableContexts,
  meansOf,
  spread,
  Totals,
  type ContextGenes,
  type Deriving,
} from './phenotypes';

/** A phenotype that lacks more than this share of its panel is tested in a panel of its own. */
const MOST_GAPS = 0.2;

export const REGIONS = { cis: 0, ownChromosome: 1, elsewhere: 2 };

/** `gene` is the study's number, and `set` a number among the design's sets. */
export const SET_TEST_FIELDS = ['gene', 'set', 'region', 'variant', 'logP'] as const;
export type SetTests = Columns<(typeof SET_TEST_FIELDS)[number]>;

/** A gene's variants: those on its own chromosome, the cis ones among those, and the rest. */
export type Regions = Record<'near' | 'cis' | 'far', Runs>;

export interface SetsUnit extends SweepUnit, ContextGenes {
  /** By gene. The ID keys the breaking of its ties. */
  ids: string[];
  regions: Regions[];
  panelModels?: PanelModels[];
}

export type SetsShared = Deriving & Design & { seed: number };

/** One set of one gene, which is a row of the unit. */
interface Phenotype {
  gene: number;
  set: number;
  values: Float64Array;
}

/** Makes a function that gives a gene's values in a set, for all the individuals. */
function valuesReader(
  shared: SetsShared,
  unit: SetsUnit,
  workspace: Workspace,
): (set: TestedSet, gene: number) => Float64Array | undefined {
  const { contexts, individuals, panels } = shared;
  const { expression, leads } = unit;
  const means = once(() => meansOf(shared, unit, workspace));
  const compared = once(() => {
    const byContext = comparableContexts(shared, unit, workspace);
    for (const values of byContext.flat()) {
      const mean = values ? observedMean(values) : 0;
      for (let i = 0; values && i < individuals; i++) values[i] -= mean;
    }
    return { byContext, totals: new Totals(byContext, leads.length, individuals) };
  });
  const has = (context: number, gene: number): boolean => hasGene({ expression: expression[context] }, gene);
  return ({ kind, context, panel }, gene) => {
    if (kind === 'mean') return contexts.filter((_, own) => has(own, gene)).length > 1 ? means()[gene] : undefined;
    if (!has(context, gene)) return undefined;
    if (kind === 'context') {
      return spread(readRow(expression[context], gene), contexts[context].individuals, individuals);
    }
    const { byContext, totals } = compared();
    const [values, { groups }] = [byContext[context][gene], panels[panel]];
    if (!values || !groups) return values && totals.lessOthers(gene, values);
    return totals.mean(gene).map((mean, i) => (groups[i] === 1 ? values[i] : mean));
  };
}

function sweepPanel(
  sweeper: Sweeper,
  seed: number,
  whole: SetsUnit,
  panel: Panel,
  key: string,
  phenotypes: Phenotype[],
  found: ColumnsBuilder<keyof SetTests>,
  models?: PanelModels,
): void {
  const runs = phenotypes.reduce(
    (all, { gene }) => uniteRuns(uniteRuns(all, whole.regions[gene].near), whole.regions[gene].far),
    NO_RUNS,
  );
  const unit = unitOfPanel(whole, expandRuns(runsWithin(whole.variants, runs)), panel, key, models);
  const { block } = unit;
  const [model, subtract] = [sweeper.leastSquares(block), panel.groups && slopeSubtracter(block, panel.groups)];
  const queries = phenotypes.flatMap(({ gene, values: all }, index): Query[] => {
    const [values, lead, { near, cis, far }] = [within(panel.individuals, all), whole.leads[gene], whole.regions[gene]];
    if (lead) subtract?.(values, within(panel.individuals, lead));
    const phenotype = subtract
      ? { values, length: 1, given: [], furthest: FURTHEST }
      : normalGene(model, values, [], [seed, 'ties', whole.ids[gene]], models !== undefined);
    if (!phenotype) return [];
    return [
      { id: 2 * index, phenotype, scope: near, cis, bestFrom: 0 },
      { id: 2 * index + 1, phenotype, scope: far, bestFrom: 0 },
    ];
  });
  // A tile of phenotypes is swept over all their variants, so those of one chromosome go together, apart from the rest.
  queries.sort((a, b) => (a.id & 1) - (b.id & 1) || (a.scope[0] ?? 0) - (b.scope[0] ?? 0));
  const { gene: ids, variant, logP, isCis } = search(sweeper.setsOf(unit), queries);
  ids.forEach((id, row) => {
    const { gene, set } = phenotypes[id >> 1];
    const region = id & 1 ? REGIONS.elsewhere : isCis[row] ? REGIONS.cis : REGIONS.ownChromosome;
    found.add([whole.genes[gene], set, region, variant[row], logP[row]]);
  });
}

export const setsTask: Task<SetsShared, SetsUnit, SetTests> = {
  name: 'context-sets',
  unitBuffers: buffersOfGenes,
  open(shared, borrow) {
    const [sweeper, workspace] = [sweeperFor({ byClass: false }, borrow), borrow(WORKSPACES)];
    const { sets, panels, seed } = shared;
    return (unit) => {
      const [valuesOf, found] = [valuesReader(shared, unit, workspace), new ColumnsBuilder(SET_TEST_FIELDS)];
      panels.forEach((panel, number) => {
        const [size, models] = [panel.individuals.length, unit.panelModels?.[number]];
        const phenotypes = sets.flatMap((own, set) =>
          own.panel === number
            ? unit.ids.flatMap((_, gene) => {
                const values = valuesOf(own, gene);
                return values ? { gene, set, values } : [];
              })
            : [],
        );
        const mostGaps = Math.min(models ? size : MOST_GAPS * size, mostGapsLeftOut(size, models !== undefined));
        const byGaps = group(phenotypes, ({ values }) => {
          const gaps = gapsIn(within(panel.individuals, values));
          // A few gaps that cannot be left out are filled, as in any scan.
          return gaps.length > mostGaps && (!models || gaps.length > MOST_GAPS * size) ? gaps.join() : '';
        });
        for (const [gaps, own] of byGaps) {
          // A mixed model cannot be made again for each gene.
          if (gaps && models) continue;
          const isMeasured = (member: number): boolean => !Number.isNaN(own[0].values[panel.individuals[member]]);
          const tested = gaps ? narrowPanel(panel, indicesWhere(size, isMeasured)) : panel;
          if (isLargeEnough(tested)) sweepPanel(sweeper, seed, unit, tested, `${number} ${gaps}`, own, found, models);
        }
      });
      return found.finish();
    };
  },
};
