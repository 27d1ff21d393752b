// Readies variants and phenotypes for genotype × covariate. Each of its two groups is a null model on its own samples.
import { once } from '../../base/once';
import { indicesWhere } from '../../numerics/arrays/indices';
import { tallyOf } from '../../numerics/matrices/tally';
import { centre, scale } from '../../numerics/algebra/vectors';
import { fillCalls, readGenotypes, type Block } from '../../study/block';
import type { Contrast } from '../../study/cohort';
import { basisWithin, sidesOf, within } from '../../study/covariates/contrast';
import { onContrastScale } from '../../study/expression/pseudocount';
import type { MixedModel } from '../../study/relatedness/relatedness';
import { nullModelOf } from '../mixed/choose-model';
import { encodeVariants, type EncodedVariants } from './encoded-variants';
import { fillGaps, gapDirections, gapsIn, mostGapsLeftOut } from './expression-gaps';
import { LeastSquares, type NullModel } from './null-model';
import type { SweepUnit } from './units';
import { laneUnder, type Phenotype, type VariantSet, type Workspaces } from './variant-set';
import { FEWEST_CARRIERS_IN_A_GROUP, WelchSweep } from './welch';

/** What the covariates leave of one group's values, drawn in to `furthest` SDs if that is given. Changes the values. */
function adjusted(values: Float64Array, model: LeastSquares, mostGaps: number, furthest?: number): Phenotype {
  const gaps = gapsIn(values);
  fillGaps(values, gaps, model.basis);
  centre(values);
  const squares = model.residualise(values);
  if (furthest) {
    const bound = furthest * Math.sqrt(squares / (values.length - gaps.length));
    for (let i = 0; i < values.length; i++) values[i] = Math.max(-bound, Math.min(bound, values[i]));
  }
  const length = Math.sqrt(squares);
  scale(values, 1 / length);
  if (gaps.length > mostGaps) return { values, length, given: [] };
  return { values, length, given: gapDirections(model, gaps), gaps: gaps.length };
}

/** One of the two groups of samples, with some of a block's variants. */
interface Side {
  nullModel: () => NullModel;
  encoded: () => EncodedVariants;
  lanesOf: VariantSet['lanesOf'];
}

function sideOf(
  block: Block,
  rows: Int32Array,
  samples: Int32Array,
  mixed: MixedModel | undefined,
  workspaces: Workspaces,
): Side {
  const basis = basisWithin(samples, block);
  const nullModel = (): NullModel => nullModelOf(basis, mixed, workspaces.model());
  function columnsOf(variant: number): { columns: Float64Array[] } {
    const genotypes = within(samples, readGenotypes(block, rows[variant]));
    const isTestable = tallyOf(genotypes).carriers >= FEWEST_CARRIERS_IN_A_GROUP;
    return { columns: isTestable ? [fillCalls(genotypes)] : [] };
  }
  return {
    nullModel,
    encoded: once(() => encodeVariants(rows.length, columnsOf, nullModel(), workspaces.sweep())),
    lanesOf(phenotypes) {
      const leastSquares = new LeastSquares(basis, workspaces.model());
      const mostGaps = mostGapsLeftOut(samples.length, mixed !== undefined);
      const own = phenotypes.map(({ values, furthest }) =>
        adjusted(within(samples, values), leastSquares, mostGaps, furthest),
      );
      const model = mixed ? nullModel() : leastSquares;
      return own.map((phenotype) => (phenotype.length > 0 ? laneUnder(model, phenotype) : undefined));
    },
  };
}

/** One set or, under a mixed model, a set for each group of chromosomes that its kinship leaves out. */
export function contrastSets(
  { block, variants, relatedness, sideModels }: SweepUnit,
  contrast: Contrast,
  workspaces: Workspaces,
): VariantSet[] {
  const keys = relatedness?.groups ?? new Uint8Array(variants.length);
  return Array.from(new Set(keys), (key) => {
    const rows = indicesWhere(keys.length, (row) => keys[row] === key);
    const sides = sidesOf(contrast.groups).map((samples, side) =>
      sideOf(block, rows, samples, sideModels?.[side].get(key), workspaces),
    );
    return {
      key,
      variants: rows.map((row) => variants[row]),
      nullModel: sides[0].nullModel,
      lanesOf(phenotypes) {
        const rescaled = phenotypes.map((own) => ({ ...own, values: onContrastScale(own.values, contrast.scale) }));
        const [first, second] = sides.map((side) => side.lanesOf(rescaled));
        return first.map((lane, i) => lane && second[i] && { ...lane, partner: second[i] });
      },
      open: (vectors, layoutOf) =>
        new WelchSweep(
          sides.map((side) => side.encoded()),
          vectors,
          [workspaces.sweep(), workspaces.second()],
          layoutOf(1),
        ),
    };
  });
}
