import { InputError } from '../../base/input-error';
import { counted, quoted, thousands } from '../../base/words';
import type { Task } from '../../base/work';
import { indices, union } from '../../numerics/arrays/indices';
import { countInRuns } from '../../numerics/arrays/runs';
import { readBlock, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { describeScope, jointScope, ScopeMap } from '../../study/genome/scope';
import { modelFor, type MixedModel } from '../../study/relatedness/relatedness';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { timeTrial, type Forecast } from '../running/forecast';
import { gather, type Runner } from '../running/runner';

/** A gene's variants are held as doubles while it is fitted: 400 MB at this limit. */
const MOST_CALLS_FOR_A_GENE = 50_000_000;
const CALLS_IN_A_UNIT = 300_000;
const MOST_GENES_IN_A_UNIT = 12;

/** Neighbouring genes, with all that is needed to fit each against the variants in its scope. */
export interface GeneUnit {
  genes: { gene: number; id: string; scope: Int32Array; mixed?: MixedModel }[];
  /** The study's numbers for the block's variants, ascending. */
  variants: Int32Array;
  /** For each of those, its chromosome; −1 if it has none, or several places. */
  chromosomes: Int32Array;
  block: Block;
}

/** Cuts a study into units for a method that fits all of a gene's variants together. */
export function geneUnits(
  { catalog, cohort, shard }: Subject,
  scope: Scope,
): { count: number; unit(index: number): Promise<GeneUnit> } {
  const scopeMap = new ScopeMap(catalog, scope, shard);
  const groups: number[][] = [];
  let calls = Infinity;
  for (const gene of scopeMap.genesInOrder()) {
    const variants = countInRuns(scopeMap.runsOf(gene));
    if (variants === 0) continue;
    if (variants * sampleCount(cohort) > MOST_CALLS_FOR_A_GENE) {
      throw new InputError(
        `The gene ${quoted(catalog.genes.ids[gene])} has ${counted(variants, 'variant')} to test, and with these samples ` +
          `the limit is ${thousands(Math.floor(MOST_CALLS_FOR_A_GENE / sampleCount(cohort)))}. Choose a narrower window.`,
      );
    }
    if (calls >= CALLS_IN_A_UNIT || groups[groups.length - 1].length === MOST_GENES_IN_A_UNIT) {
      groups.push([]);
      calls = 0;
    }
    groups[groups.length - 1].push(gene);
    calls += variants * sampleCount(cohort);
  }
  if (groups.length === 0 && !shard) throw new InputError(`No gene has anything to fit among ${describeScope(scope)}.`);

  return {
    count: groups.length,
    async unit(index) {
      const genes = groups[index].map((gene) => ({
        gene,
        id: catalog.genes.ids[gene],
        scope: scopeMap.variantsOf(gene),
        mixed: modelFor(cohort.relatedness, scopeMap.variantsOf(gene)),
      }));
      const variants = union(genes.map((gene) => gene.scope));
      const { first, chromosome } = catalog.variants.loci;
      const chromosomes = variants.map((variant) =>
        first[variant + 1] - first[variant] === 1 ? chromosome[first[variant]] : -1,
      );
      return { genes, variants, chromosomes, block: await readBlock(cohort, variants, groups[index]) };
    },
  };
}

export const FITTING = 'Fitting genes';

/** The trial of a method that fits each gene with `task`. */
export function trialOfFits<Shared extends { scope: Scope | null }>(task: Task<Shared, GeneUnit, unknown>) {
  return (subject: Subject, shared: Shared, run: Runner, threads: number): Promise<Forecast['own']> => {
    const scope = jointScope(subject.catalog, shared.scope);
    return timeTrial(indices(subject.catalog.genes.ids.length), run, threads, (genes, timed) =>
      gather(timed, task, { stage: FITTING, shared, ...geneUnits({ ...subject, shard: { genes } }, scope) }),
    );
  };
}
