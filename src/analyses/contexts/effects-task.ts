// A variant's effect on a gene in each context, on the scale on which the contexts are compared.
import type { Task } from '../../base/work';
import { gapsIn, indicatorsOf } from '../../engine/association/expression-gaps';
import { fit } from '../../engine/association/fit';
import { highAlleleDosages } from '../../engine/association/founder-effects';
import { sweeperFor } from '../../engine/association/sweeper';
import type { SweepUnit } from '../../engine/association/units';
import { unitOfPanel, type Design, type PanelModels } from '../../engine/contexts/panels';
import { buffersOfGenes, type ContextGenes, type ContextModel } from '../../engine/contexts/phenotypes';
import { dot } from '../../numerics/algebra/vectors';
import { indices, positionIn } from '../../numerics/arrays/indices';
import { byName, type Columns } from '../../numerics/matrices/columns';
import { tallyOf } from '../../numerics/matrices/tally';
import { permutation, randomStream, type StreamKey } from '../../numerics/statistics/random';
import { fillCalls, readSite, sexGroupsAt, type Site } from '../../study/block';
import { hasGene } from '../../study/contexts/context';
import { onContrastScale } from '../../study/expression/pseudocount';
import { readMeasured } from '../../study/expression/read';

/** With fewer individuals outside the commonest genotype, a slope is that of an outlier or two. */
const FEWEST_CARRIERS = 3;

/**
 * A row for each test and context, with a test's contexts together. `nullScore` is the gene's score against a made-up
 * variant, which is one for all the contexts; so their correlation is that of the errors.
 */
export const ESTIMATE_FIELDS = ['samples', 'effect', 'effectSe', 'nullScore'] as const;
export type ContextEstimates = Columns<(typeof ESTIMATE_FIELDS)[number]>;

export interface EffectsUnit extends SweepUnit, ContextGenes {
  /** Each test's variant, and the ID of its gene. Its gene has the test's own row. */
  tested: Int32Array;
  ids: string[];
  /** For each lead among founders: which of them carry the allele that raises the gene's mean. */
  splits?: boolean[][];
  panelModels?: PanelModels[];
}

/** Among founders, a test with no split of its own is of an allele that a random half of them carry. */
function alleleAt({ dosages, founders }: Site, split: boolean[] | undefined, key: StreamKey): Float64Array {
  if (!founders) return dosages;
  const isHigh =
    split ?? Array.from(permutation(founders.length, randomStream(key)), (rank) => 2 * rank < founders.length);
  return highAlleleDosages(founders, { isHigh });
}

export const contextEffectsTask: Task<
  Design & { contexts: ContextModel[]; seed: number },
  EffectsUnit,
  ContextEstimates
> = {
  name: 'context-effects',
  unitBuffers: buffersOfGenes,
  open({ contexts, sets, panels, seed }, borrow) {
    const sweeper = sweeperFor({ byClass: false }, borrow);
    return (whole) => {
      const { tested, ids, expression } = whole;
      const estimates = byName(ESTIMATE_FIELDS, () => new Float64Array(tested.length * contexts.length).fill(NaN));
      const madeUp = ids.map((id, test) => {
        const random = randomStream([seed, 'null test', id, tested[test]]);
        return new Float64Array(whole.block.genotypes.columns.length).map(() => random() - 0.5);
      });
      for (const { context, panel: number } of sets) {
        const [panel, { scale, comparedOn }] = [panels[number], contexts[context]];
        const unit = unitOfPanel(
          whole,
          indices(whole.variants.length),
          panel,
          String(number),
          whole.panelModels?.[number],
        );
        const [from, { individuals }] = [{ expression: expression[context], scale }, panel];
        for (const set of sweeper.setsOf(unit)) {
          const model = set.nullModel();
          tested.forEach((variant, test) => {
            if (!hasGene(from, test) || positionIn(set.variants, variant) < 0) return;
            const [row, at] = [positionIn(unit.variants, variant), test * contexts.length + context];
            const [values, calls] = [
              onContrastScale(readMeasured(from, test), comparedOn),
              alleleAt(readSite(unit.block, row), whole.splits?.[test], [seed, 'allele', ids[test], variant]),
            ];
            const gaps = gapsIn(values);
            estimates.samples[at] = values.length - gaps.length;
            if (tallyOf(calls).carriers < FEWEST_CARRIERS) return;
            const nullFit = model.fit(values);
            const others = unit.relatedness ? indicatorsOf(gaps, values.length) : [];
            const { slope, se } = fit(nullFit, [fillCalls(calls, sexGroupsAt(unit.block, row))], others);
            if (!(se > 0)) return;
            const weights = nullFit.asWeights(nullFit.residuals);
            let score = 0;
            for (let i = 0; i < weights.length; i++) score += weights[i] * madeUp[test][individuals[i]];
            [estimates.effect[at], estimates.effectSe[at]] = [slope, se];
            estimates.nullScore[at] = score / Math.sqrt(dot(weights, weights));
          });
        }
      }
      return estimates;
    };
  },
};
