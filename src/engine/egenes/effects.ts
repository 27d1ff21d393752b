// What a locus does to its gene, given the covariates and the gene's other leads.
import { positionIn } from '../../numerics/arrays/indices';
import { correlation } from '../../numerics/algebra/vectors';
import { fillCalls, readSite, sexGroupsAt, type Site } from '../../study/block';
import { readMeasured, readTransformed } from '../../study/expression/read';
import { encode, hasSlope } from '../association/encoding';
import { gapsIn, indicatorsOf } from '../association/expression-gaps';
import { fit } from '../association/fit';
import { founderEffects, highAlleleDosages, type FounderEffects } from '../association/founder-effects';
import type { NullModel } from '../association/null-model';
import { search } from '../association/search';
import { standardErrorOf } from '../association/tests';
import type { SweepUnit } from '../association/units';
import type { VariantSet } from '../association/variant-set';
import { scratchCopy, scratchVector } from '../../numerics/arrays/scratch';

/** `beta`, `se` and `logP` are of the transformed gene, as in a scan. `effect` is the slope on the measured scale. Among
 * founders, the slopes are for the allele that seems to raise the gene, and the test is of all the founders. */
export const EFFECT_FIELDS = ['beta', 'se', 'logP', 'rSquared', 'effect', 'effectSe'] as const;
export type Effect = Record<(typeof EFFECT_FIELDS)[number], number> & { founders?: FounderEffects };

export interface LocusToFit {
  /** A row of the unit's expression. */
  row: number;
  variant: number;
  /** The genotypes of the gene's other leads. */
  others: Site[];
  /** Those of the leads that tag the same cause. */
  partners: Site[];
}

/** For genotype × covariate, the effect is the difference between the two groups' slopes. */
function differencesOf({ block }: SweepUnit, sets: VariantSet[], loci: LocusToFit[]): Effect[] {
  const queries = loci.map(({ row, variant }, id) => ({
    id,
    phenotype: { values: readMeasured(block, row), length: 1, given: [] },
    scope: Int32Array.of(variant, variant + 1),
    bestFrom: 0,
  }));
  const { gene: id, beta, rSquared, df2, logP } = search(sets, queries);
  return loci.map((_, locus) => {
    const row = positionIn(id, locus);
    const se = standardErrorOf(beta[row], rSquared[row], df2[row]);
    return {
      beta: beta[row] ?? NaN,
      se,
      logP: logP[row] ?? 0,
      rSquared: rSquared[row] ?? 0,
      effect: beta[row] ?? NaN,
      effectSe: se,
    };
  });
}

/** The additive columns of the gene's other leads, and of those that tag the same cause. */
function heldBy({ others, partners }: LocusToFit, { dosages, founders }: Site, lead: Float64Array): Float64Array[] {
  const held = others.flatMap((site) => encode({ ...site, dosages: scratchCopy(site.dosages) }, false));
  // With x₁ and ±x₂ − x₁ in the model, the slope of x₁ is the sum of the two effects, counted for its allele.
  for (const partner of founders ? [] : partners) {
    const sign = Math.sign(correlation(dosages, partner.dosages));
    held.push(fillCalls(scratchCopy(partner.dosages)).map((dosage, i) => sign * dosage - lead[i]));
  }
  return held;
}

function effectOf(
  { block, variants, relatedness }: SweepUnit,
  model: NullModel,
  locus: LocusToFit,
  byClass: boolean,
): Effect {
  const at = positionIn(variants, locus.variant);
  const [site, sexes] = [readSite(block, at, scratchVector(model.samples)), sexGroupsAt(block, at)];
  const filled = fillCalls(scratchCopy(site.dosages), sexes);
  const others = heldBy(locus, site, filled);
  const transformed = readTransformed(block, locus.row, scratchVector(model.samples));
  if (relatedness) others.push(...indicatorsOf(gapsIn(transformed), model.samples));
  const asMeasured = model.fit(readMeasured(block, locus.row, scratchVector(model.samples)));
  const founders = site.founders && founderEffects(asMeasured, site.founders, others);
  const lead = [site.founders && founders ? highAlleleDosages(site.founders, founders) : filled];
  const [linear, measured] = [fit(model.fit(transformed), lead, others), fit(asMeasured, lead, others)];
  const leavesOutMissing = !relatedness && !founders;
  const called = (value: number, i: number): number =>
    leavesOutMissing && Number.isNaN(site.dosages[i]) ? NaN : value;
  const { logP, rSquared } = hasSlope(block, byClass)
    ? linear
    : fit(model.fit(transformed.map(called)), encode(site, true, sexes), others);
  return { beta: linear.slope, se: linear.se, logP, rSquared, effect: measured.slope, effectSe: measured.se, founders };
}

export function effectsOf(unit: SweepUnit, sets: VariantSet[], loci: LocusToFit[], byClass: boolean): Effect[] {
  if (unit.block.contrast) return differencesOf(unit, sets, loci);
  const effects: Effect[] = Array(loci.length);
  for (const set of sets) {
    const model = set.nullModel();
    loci.forEach((locus, i) => {
      if (positionIn(set.variants, locus.variant) >= 0) effects[i] = effectOf(unit, model, locus, byClass);
    });
  }
  return effects;
}
