// A main effect shows at every variant in LD with its cause. That LD differs between two groups of samples, most of all
// between families and for rare alleles, so those variants' slopes differ too. Genotype × covariate therefore judges a gene
// with its main effects subtracted. The same slope is taken from both groups, which leaves their difference at the cause.
import type { Task } from '../../base/work';
import { projectOut } from '../../numerics/algebra/basis';
import { chunks, indicesWhere, positionIn } from '../../numerics/arrays/indices';
import { packRows, type PackedRows } from '../../numerics/matrices/packed-rows';
import { centre, dot } from '../../numerics/algebra/vectors';
import { buffersOf, fillCalls, readBlock, readGenotypes, type Block } from '../../study/block';
import { withDerivedExpression, sampleCount, type Contrast } from '../../study/cohort';
import { basisWithin, sidesOf, within } from '../../study/covariates/contrast';
import { AS_MEASURED, onContrastScale } from '../../study/expression/pseudocount';
import { readMeasured } from '../../study/expression/read';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { gather, type Runner } from '../running/runner';
import { strongestTests } from './collect';
import { fillGaps, gapsIn } from './expression-gaps';

const LEAST_LOG_P = 4;
const MOST_EFFECTS = 3;
const GENES_IN_A_UNIT = 256;
/** A lead with a sum of squares below this does not vary within the groups. */
const NO_VARIANCE = 1e-8;

/** Those of these genes that have a main effect, ascending, each with its lead variant. */
export async function mainEffects(
  { catalog, cohort }: Subject,
  genes: Int32Array,
  scope: Scope,
  run: Runner,
): Promise<Map<number, number>> {
  const plain = { catalog, cohort: { ...cohort, contrast: undefined }, shard: { genes } };
  const { gene, variant, logP } = await strongestTests(plain, scope, run);
  const rows = indicesWhere(gene.length, (row) => logP[row] >= LEAST_LOG_P).sort((a, b) => gene[a] - gene[b]);
  return new Map(Array.from(rows, (row) => [gene[row], variant[row]]));
}

/** Makes a function that takes from some values the slope on these genotypes that the two groups have in common. */
export function slopeSubtracter(
  block: Block,
  groups: Uint8Array,
): (values: Float64Array, genotypes: Float64Array) => void {
  const sides = sidesOf(groups).map((samples) => ({ samples, basis: basisWithin(samples, block) }));
  return (values, genotypes) => {
    const dosages = sides.map(({ samples }) => fillCalls(within(samples, genotypes)));
    let [xy, xx] = [0, 0];
    sides.forEach(({ samples, basis }, side) => {
      const [x, y] = [dosages[side].slice(), within(samples, values)];
      const gaps = gapsIn(y);
      for (const column of [x, y]) fillGaps(column, gaps, basis);
      for (const column of [x, y, dosages[side]]) centre(column);
      projectOut(basis, x);
      [xy, xx] = [xy + dot(x, y), xx + dot(x, x)];
    });
    const slope = xx > NO_VARIANCE ? xy / xx : 0;
    sides.forEach(({ samples }, side) => samples.forEach((sample, i) => (values[sample] -= slope * dosages[side][i])));
  };
}

/** `leads` has each gene's row of the block's genotypes, or −1 if it has no main effect. */
export const subtractTask: Task<Contrast, { block: Block; leads: Int32Array }, PackedRows> = {
  name: 'subtract-main-effects',
  unitBuffers: ({ block }) => buffersOf(block),
  partBuffers: ({ bytes }) => [bytes.buffer],
  open({ groups, scale }) {
    return ({ block, leads }) => {
      const subtract = slopeSubtracter(block, groups);
      const rows = Array.from(leads, (lead, gene) => {
        const values = onContrastScale(readMeasured(block, gene), scale);
        if (lead >= 0) subtract(values, readGenotypes(block, lead));
        return values;
      });
      return packRows(sampleCount(block), rows);
    };
  },
};

async function subtracted(
  subject: Subject,
  genes: Int32Array,
  leadOf: Map<number, number>,
  run: Runner,
): Promise<Subject> {
  const { cohort } = subject;
  const contrast = cohort.contrast as Contrast;
  const groups = chunks(genes, GENES_IN_A_UNIT);
  const parts = await gather(run, subtractTask, {
    stage: 'Subtracting main effects',
    shared: contrast,
    count: groups.length,
    async unit(index) {
      const leads = groups[index].map((gene) => leadOf.get(gene) ?? -1);
      const variants = Int32Array.from(new Set(leads.filter((lead) => lead >= 0))).sort();
      return {
        block: await readBlock(cohort, variants, groups[index]),
        leads: leads.map((lead) => positionIn(variants, lead)),
      };
    },
  });
  return {
    ...subject,
    cohort: { ...withDerivedExpression(cohort, genes, parts), contrast: { ...contrast, scale: AS_MEASURED } },
  };
}

/** For genotype × covariate, the subject with only its shard's genes, less their main effects. Any other comes back as it is. */
export async function withoutMainEffects(subject: Subject, scope: Scope, run: Runner): Promise<Subject> {
  const genes = subject.shard?.genes;
  if (!subject.cohort.contrast || !genes) return subject;
  for (let effect = 0, left = genes; effect < MOST_EFFECTS && left.length > 0; effect++) {
    const leadOf = await mainEffects(subject, left, scope, run);
    if (leadOf.size > 0) subject = await subtracted(subject, genes, leadOf, run);
    left = Int32Array.from(leadOf.keys());
  }
  return subject;
}
