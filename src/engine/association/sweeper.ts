// Splits a unit's variants by their null model, and readies each set, and any phenotypes, for the sweep.
import { once } from '../../base/once';
import type { Borrow } from '../../base/stock';
import { indicesWhere, sameIndices } from '../../numerics/arrays/indices';
import { hasGaps } from '../../numerics/algebra/vectors';
import { WORKSPACES, type Workspace } from '../../numerics/wasm/workspace';
import { readSite, sexGroupsAt, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { nullModelOf } from '../mixed/choose-model';
import { leaveOut } from './called-samples';
import { contrastSets } from './contrast-sets';
import { encodeVariants } from './encoded-variants';
import { encode } from './encoding';
import { LeastSquares, type NullModel } from './null-model';
import { Sweep } from './sweep';
import type { SweepUnit } from './units';
import { laneUnder, type VariantSet, type Workspaces } from './variant-set';

export interface Encoding {
  byClass: boolean;
  /** Whether ANOVA by least squares leaves out the samples with no call. Otherwise they take each class's frequency. */
  leavesOutMissing?: boolean;
}

function setOf(unit: SweepUnit, key: number, rows: Int32Array, encoding: Encoding, workspaces: Workspaces): VariantSet {
  const { block } = unit;
  const [sexes, mixed] = [sexGroupsAt(block, rows[0]), unit.relatedness?.models.get(key >> 1)];
  const basis = [...block.adjustment.basis, ...(sexes?.directions ?? [])];
  const nullModel = (): NullModel => nullModelOf(basis, mixed, workspaces.model());
  const genotypes = new Float64Array(sampleCount(block));
  const leavesOutMissing = encoding.byClass && encoding.leavesOutMissing && !mixed && !block.genotypes.probabilities;
  const encoded = once(() =>
    encodeVariants(
      rows.length,
      (variant) => {
        const columns = encode(readSite(block, rows[variant], genotypes), encoding.byClass, sexes);
        if (!leavesOutMissing || !hasGaps(genotypes)) return { columns };
        const missing = indicesWhere(genotypes.length, (i) => Number.isNaN(genotypes[i]));
        return { columns, gaps: leaveOut(missing, basis, columns) };
      },
      nullModel(),
      workspaces.sweep(),
    ),
  );
  return {
    key,
    variants: rows.map((row) => unit.variants[row]),
    nullModel,
    lanesOf(phenotypes) {
      const model = (mixed || sexes) && nullModel();
      return phenotypes.map((own) =>
        model
          ? laneUnder(model, own)
          : { vectors: [own.values, ...own.given], gaps: own.gaps, length: own.length, heritability: 0 },
      );
    },
    open: (vectors, layoutOf) => new Sweep(encoded(), vectors, workspaces.sweep(), layoutOf(encoded().groups.length)),
  };
}

/** What a task needs in order to sweep its units. */
export interface Sweeper {
  /** Units in a row that have the same variants get the same sets, which are encoded once. */
  setsOf(unit: SweepUnit): VariantSet[];
  /** Least squares on the study's covariates. Like a set's null model, it ends the use of the last. */
  leastSquares(block: Block): LeastSquares;
}

export function sweeperFor(encoding: Encoding, borrow: Borrow): Sweeper {
  const workspace = (): (() => Workspace) => once(() => borrow(WORKSPACES));
  const workspaces = { model: workspace(), sweep: workspace(), second: workspace() };
  let last: { variants: Int32Array; panel?: string; sets: VariantSet[] } | undefined;
  function setsOf(unit: SweepUnit): VariantSet[] {
    const { block, variants, relatedness } = unit;
    if (block.contrast) return contrastSets(unit, block.contrast, workspaces);
    const keys = variants.map((_, row) => 2 * (relatedness?.groups[row] ?? 0) + (block.sexLinked?.variants[row] ?? 0));
    return Array.from(new Set(keys), (key) =>
      setOf(
        unit,
        key,
        indicesWhere(keys.length, (row) => keys[row] === key),
        encoding,
        workspaces,
      ),
    );
  }
  return {
    setsOf(unit) {
      const { variants, panel } = unit;
      if (!last || last.panel !== panel || !sameIndices(last.variants, variants)) {
        last = { variants, panel, sets: setsOf(unit) };
      }
      return last.sets;
    },
    leastSquares: ({ adjustment }) => new LeastSquares(adjustment.basis, workspaces.model()),
  };
}
