import type { Task } from '../../base/work';
import { designer, type Design } from '../../engine/joint/design';
import type { GeneUnit } from '../../engine/joint/gene-units';
import { fitGene, solverFor } from '../../engine/lasso/gene-fit';
import type { LassoSolver } from '../../engine/lasso/solver';
import { kindOf } from '../../engine/ld/pair-kinds';
import { columnsFromRows, type Columns } from '../../numerics/matrices/columns';
import { positionIn, positionsIn } from '../../numerics/arrays/indices';
import { correlation } from '../../numerics/algebra/vectors';
import { WORKSPACES } from '../../numerics/wasm/workspace';
import { buffersOf, readGenotypes } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { emptyHistograms, type LassoHistograms } from './histograms';
import { TAG_FIELDS, TAGGING_R_SQUARED } from './redundancy';
import { testRelation } from './relation';
import type { LassoSettings } from './settings';
import { weightPairs } from './weight-pairs';

/** `relation` is one of `TESTED`, and NaN in a result from before version 3. */
export const PAIR_FIELDS = ['gene', 'a', 'b', 'weightR', 'shareA', 'shareB', 'genotypeR', 'relation'] as const;
export type PairField = (typeof PAIR_FIELDS)[number];

/** λ and R² are NaN for a gene with no model. */
export const GENE_FIELDS = ['gene', 'variants', 'lambda', 'cvRSquared', 'unconverged'] as const;
export type GeneField = (typeof GENE_FIELDS)[number];

/** For a variant in a pair, each other that has the same genotypes. Several such share their weight, and so make no pair. */
export const COPY_FIELDS = ['gene', 'variant', 'copy'] as const;
type CopyField = (typeof COPY_FIELDS)[number];

type TagField = (typeof TAG_FIELDS)[number];

/** `leads` has, for each gene, those that were tested for an interaction. */
export type LassoUnit = GeneUnit & { leads?: number[][] };

export interface GeneFits {
  copies: Columns<CopyField>;
  tags: Columns<TagField>;
  pairs: Columns<PairField>;
  genes: Columns<GeneField>;
  histograms: LassoHistograms;
}

export const lassoTask: Task<LassoSettings, LassoUnit, GeneFits> = {
  name: 'lasso',
  unitBuffers: ({ block }) => buffersOf(block),
  open(settings, borrow) {
    const workspace = borrow(WORKSPACES);
    const designOf = designer(borrow);
    let last: { design: Design; solver: LassoSolver } | undefined;

    return (unit) => {
      const { block } = unit;
      const histograms = emptyHistograms();
      const pairs: Record<PairField, number>[] = [];
      const copies: Record<CopyField, number>[] = [];
      const tags: Record<TagField, number>[] = [];
      const df = sampleCount(block) - block.adjustment.basis.length;
      const genes = unit.genes.map(({ gene, id, scope }, row) => {
        const rows = positionsIn(unit.variants, scope);
        const { design, expression } = designOf(unit, row);
        if (last?.design !== design) last = { design, solver: solverFor(workspace, design) };
        const { solver } = last;
        const fit = fitGene(solver, expression, id, settings);
        const summary = { gene, variants: scope.length, lambda: NaN, cvRSquared: NaN, unconverged: 0 };
        if (!fit) return summary;

        const genotypes: Float64Array[] = [];
        const genotypesOf = (i: number): Float64Array => (genotypes[i] ??= readGenotypes(block, rows[fit.variants[i]]));
        const found = weightPairs(fit.weights, settings.models, histograms);
        const strengths = Array.from(fit.variants, (variant) => Math.abs(solver.correlationOf(variant)));
        const leads = (unit.leads?.[row] ?? []).map((lead) => ({
          lead,
          calls: readGenotypes(block, positionIn(unit.variants, lead)),
        }));
        for (const own of new Set(found.flatMap(({ a, b }) => [a, b]))) {
          for (const { lead, calls } of leads) {
            if (correlation(genotypesOf(own), calls) ** 2 >= TAGGING_R_SQUARED) {
              tags.push({ gene, variant: scope[fit.variants[own]], lead });
            }
          }
          strengths.forEach((strength, other) => {
            const isCopy =
              other !== own &&
              Math.abs(strength - strengths[own]) < 1e-9 &&
              kindOf(correlation(genotypesOf(own), genotypesOf(other)), false) === 'identical';
            if (isCopy) copies.push({ gene, variant: scope[fit.variants[own]], copy: scope[fit.variants[other]] });
          });
        }
        for (const { a, b, weightR, shareA, shareB } of found) {
          const genotypeR = correlation(genotypesOf(a), genotypesOf(b));
          const [first, second] = [fit.variants[a], fit.variants[b]];
          const relation = testRelation(
            solver.correlationOf(first),
            solver.correlationOf(second),
            solver.correlationBetween(first, second),
            df,
          );
          pairs.push({ gene, a: scope[first], b: scope[second], relation, weightR, shareA, shareB, genotypeR });
        }
        const cvRSquared = fit.validation ? 1 - fit.validation.errors[fit.validation.best] : NaN;
        return { ...summary, lambda: fit.lambda * fit.deviation, cvRSquared, unconverged: fit.unconverged };
      });
      return {
        pairs: columnsFromRows(PAIR_FIELDS, pairs),
        genes: columnsFromRows(GENE_FIELDS, genes),
        copies: columnsFromRows(COPY_FIELDS, copies),
        tags: columnsFromRows(TAG_FIELDS, tags),
        histograms,
      };
    };
  },
};
