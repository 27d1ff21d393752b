// What a method that fits all of a gene's variants together is given: gaps filled, X adjusted for sex, and under a mixed
// model everything whitened at the gene's own heritability.
import { once } from '../base/once';
import type { Borrow } from '../base/stock';
import type { Basis } from '../numerics/basis';
import { positionsIn, sameIndices } from '../numerics/indices';
import { fillWithMean } from '../numerics/vectors';
import { WORKSPACES } from '../numerics/workspace';
import { asDosages, readGenotypes } from '../study/block';
import { readExpression } from '../study/expression/read';
import { linkedFiller } from '../study/genotypes/fill';
import type { GeneUnit } from './gene-units';
import { asSamples, interceptFor, Rotation } from './mixed/rotation';

/** Variants are numbered along the gene's scope. */
export interface Design {
  variants: number;
  read: (variant: number, out: Float64Array) => void;
  basis: Basis;
}

/** Makes a function that gives a unit's gene with its design. Genes in a row that have the same design get one object. */
export function designer(
  borrow: Borrow,
): (unit: GeneUnit, gene: number) => { design: Design; expression: Float64Array } {
  const workspace = once(() => borrow(WORKSPACES));
  let last:
    { scope: Int32Array; rotation?: Rotation; rotated: Float64Array[]; level: number; design?: Design } | undefined;
  return ({ genes, variants, chromosomes, block }, gene) => {
    const { scope, mixed } = genes[gene];
    if (!last || !sameIndices(last.scope, scope)) {
      last = { scope, rotation: mixed && new Rotation(mixed, workspace()), rotated: [], level: 0 };
    }
    const { rotation, rotated } = last;
    const values = readExpression(block, gene);
    const z = rotation?.rotate(values) ?? values;
    const level = rotation?.levelOf(z) ?? 0;
    if (!last.design || last.level !== level) {
      const rows = positionsIn(variants, scope);
      const asRead = (variant: number): Float64Array => readGenotypes(block, rows[variant]);
      const filled =
        block.fillsFromLinkage && linkedFiller(rows.length, asRead, (variant) => chromosomes[rows[variant]]);
      // An array for each variant would be a hundred megabytes of garbage on every thread.
      const dosagesOf = (variant: number, out?: Float64Array): Float64Array => {
        const genotypes = readGenotypes(block, rows[variant], out);
        if (filled && genotypes.includes(NaN)) genotypes.set(filled(variant));
        return asDosages(block, rows[variant], genotypes);
      };
      last.level = level;
      last.design = rotation
        ? whitenedDesign(rotation, level, rows.length, dosagesOf, rotated)
        : { variants: rows.length, read: dosagesOf, basis: block.adjustment.basis };
    }
    return { design: last.design, expression: rotation ? asSamples(rotation.whiten(z, level)) : values };
  };
}

/** `rotated` keeps the variants for the next gene with this scope, whatever its level. */
function whitenedDesign(
  rotation: Rotation,
  level: number,
  variants: number,
  dosagesOf: (variant: number) => Float64Array,
  rotated: Float64Array[],
): Design {
  function rotate(values: Float64Array): Float64Array {
    fillWithMean(values);
    return rotation.rotate(values);
  }
  return {
    variants,
    read: (variant, out) =>
      out.set(asSamples(rotation.whiten((rotated[variant] ??= rotate(dosagesOf(variant))), level))),
    basis: interceptFor(rotation),
  };
}
