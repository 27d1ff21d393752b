// What needs all the genes: q-values, and the shrinkage of the effects.
import { remembered } from '../../base/remembered';
import { finishEGenes, joinFounders, type EGenes } from '../../engine/egenes/egenes';
import { LOCUS_FIELDS as MODEL_FIELDS } from '../../engine/egenes/locus-models';
import { LEAD_FIELDS } from '../../engine/egenes/stepwise';
import { significanceAt } from '../../engine/egenes/thresholds';
import { founderRowsOf } from '../../engine/reporting/founder-effects';
import { indices, indicesWhere } from '../../numerics/arrays/indices';
import { errorCorrelation } from '../../numerics/mash/prior';
import type { Estimates } from '../../numerics/mash/model';
import { rowsOfTests, shrink } from '../../numerics/mash/shrink';
import { columnsFromRows, joinColumns, takeRows, type Columns } from '../../numerics/matrices/columns';
import type { Catalog } from '../../study/genome/catalog';
import { ESTIMATE_FIELDS, type ContextEstimates } from './effects-task';
import { LOCUS_FIELDS, type ContextLoci, type ContextsPart, type Tests } from './work';

/** The prior is learnt from the loci at this FDR, so that moving the slider changes no estimate. */
const LEARNING_FDR = 0.05;
/** An effect's sign is called at this local false sign rate. */
export const CALLED_LFSR = 0.05;
const SHARED_WITHIN = 2;

export const RAW_FIELDS = ['effect', 'effectSe'] as const;
export const EFFECT_FIELDS = [...RAW_FIELDS, 'samples', 'posterior', 'posteriorSd', 'lfsr'] as const;

export interface ContextsResult extends Pick<
  ContextsPart,
  'scope' | 'contexts' | 'isStandardised' | 'loci' | 'founders' | 'random'
> {
  joint: EGenes;
  differing: EGenes;
  /** A row for each locus and context, with a locus's contexts together. */
  effects: Columns<(typeof EFFECT_FIELDS)[number]>;
  /** The same, for the random tests. */
  randomEffects: Columns<(typeof RAW_FIELDS)[number]>;
  /** Of the contexts' errors, row after row. */
  correlation: Float64Array;
}

/** In order of genes, whichever shard had them. */
function joinTests<Name extends string>(
  names: readonly (Name | 'gene')[],
  tests: Columns<Name | 'gene'>[],
  estimates: ContextEstimates[],
  contexts: number,
): [Columns<Name | 'gene'>, ContextEstimates] {
  const joined = joinColumns(names, tests);
  const order = indices(joined.gene.length).sort((a, b) => joined.gene[a] - joined.gene[b] || a - b);
  return [takeRows(joined, order), takeRows(joinColumns(ESTIMATE_FIELDS, estimates), rowsOfTests(order, contexts))];
}

function estimatesIn({ effect, effectSe }: ContextEstimates): Estimates {
  return { effects: effect, errors: effectSe };
}

function jointRows(joint: EGenes, { gene, logJointP, isCis }: ContextLoci, fdr: number): Int32Array {
  const significance = significanceAt(joint, fdr);
  return indicesWhere(gene.length, (row) => significance.passes(gene[row], logJointP[row], isCis[row]));
}

export function finishContexts(_catalog: Catalog, parts: ContextsPart[]): ContextsResult {
  const [{ scope, contexts, isStandardised, transLacksPcs }] = parts;
  const of = <Key extends keyof ContextsPart>(key: Key): ContextsPart[Key][] => parts.map((part) => part[key]);
  const empty = {
    leads: columnsFromRows(LEAD_FIELDS, []),
    loci: columnsFromRows(MODEL_FIELDS, []),
    founders: founderRowsOf([]),
    strong: [],
    transLacksPcs,
  };
  const [joint, differing] = [of('joint'), of('differing')].map((own) =>
    finishEGenes(own.map((genes) => ({ ...empty, genes }))),
  );
  const [loci, ofLoci] = joinTests(LOCUS_FIELDS, of('loci'), of('ofLoci'), contexts.length);
  const [random, ofRandom] = joinTests<keyof Tests>(['gene', 'variant'], of('random'), of('ofRandom'), contexts.length);
  const correlation = errorCorrelation(ofRandom.nullScore, contexts.length);
  const { means, deviations, lfsr } = shrink({
    contexts: contexts.length,
    correlation,
    leads: estimatesIn(ofLoci),
    strong: jointRows(joint, loci, LEARNING_FDR),
    random: estimatesIn(ofRandom),
    tests: joint.genes.variants.reduce((sum, variants) => sum + variants, 0),
  });
  const { samples, effect, effectSe } = ofLoci;
  return {
    scope,
    contexts,
    isStandardised,
    joint,
    differing,
    loci,
    ...(parts[0].founders && { founders: joinFounders(parts.map(({ founders = empty.founders }) => ({ founders }))) }),
    random,
    randomEffects: { effect: ofRandom.effect, effectSe: ofRandom.effectSe },
    effects: { samples, effect, effectSe, posterior: means, posteriorSd: deviations, lfsr },
    correlation,
  };
}

export interface Findings {
  isJoint(gene: number): boolean;
  differs(gene: number): boolean;
  jointGenes: number;
  differingGenes: number;
  /** Rows of the loci: those that pass either test, the strongest first; and those of them that differ. */
  loci: Int32Array;
  differingLoci: Int32Array;
}

/** A shuffled control is held to the thresholds of the `real` run. */
export const findingsAt = remembered((result: ContextsResult, fdr: number, real?: ContextsResult): Findings => {
  const { gene, isCis, logJointP, logDiffersP } = result.loci;
  const [joint, differing] = (['joint', 'differing'] as const).map((test) =>
    significanceAt(result[test], fdr, real?.[test] ?? null),
  );
  const differs = (row: number): boolean => differing.passes(gene[row], logDiffersP[row], isCis[row]);
  const strength = (row: number): number => Math.max(logJointP[row] || 0, logDiffersP[row] || 0);
  const loci = indicesWhere(
    gene.length,
    (row) => joint.passes(gene[row], logJointP[row], isCis[row]) || differs(row),
  ).sort((a, b) => strength(b) - strength(a) || a - b);
  return {
    isJoint: (own) => joint.isEGene(own),
    differs: (own) => differing.isEGene(own),
    jointGenes: result.joint.genes.gene.filter((own) => joint.isEGene(own)).length,
    differingGenes: result.differing.genes.gene.filter((own) => differing.isEGene(own)).length,
    loci,
    differingLoci: loci.filter(differs).sort((a, b) => logDiffersP[b] - logDiffersP[a] || a - b),
  };
});

/** For each pair of contexts, row after row: the loci whose sign is called in either, and the share of them that the two share. */
export const sharingAt = remembered((result: ContextsResult, fdr: number): Columns<'loci' | 'shared'> => {
  const [size, { posterior, lfsr }, findings] = [result.contexts.length, result.effects, findingsAt(result, fdr)];
  const [loci, shared] = [0, 1].map(() => new Float64Array(size * size));
  for (const locus of findings.loci.filter((row) => findings.isJoint(result.loci.gene[row]))) {
    for (let a = 0, first = locus * size; a < size; a++) {
      for (let b = 0; b < size; b++) {
        // The minimum is NaN where either context lacks the gene.
        if (!(Math.min(lfsr[first + a], lfsr[first + b]) <= CALLED_LFSR)) continue;
        const ratio = posterior[first + a] / posterior[first + b];
        loci[a * size + b]++;
        if (ratio > 1 / SHARED_WITHIN && ratio < SHARED_WITHIN) shared[a * size + b]++;
      }
    }
  }
  return { loci, shared: shared.map((count, at) => count / loci[at]) };
});
