// Turns the tests of a gene's mean, contexts and contrasts into two p-values: that it has an eQTL, and that an eQTL differs.
import { beats } from '../../engine/association/tests';
import type { TestedSet } from '../../engine/contexts/panels';
import { REGIONS, type SetTests } from '../../engine/contexts/sweep-task';
import { logGenePOf } from '../../engine/egenes/gene-null';
import { GENE_FIELDS, logGenePFrom, type EGenesPart } from '../../engine/egenes/stepwise';
import { positionIn } from '../../numerics/arrays/indices';
import { columnsFromRows, rowAt } from '../../numerics/matrices/columns';
import { simes } from '../../numerics/statistics/false-discovery';

type Genes = EGenesPart['genes'];

const TWICE = Math.log10(2);
const REGION_COUNT = Object.keys(REGIONS).length;

/** `logP` is −log10 of a gene-level p-value. */
interface Evidence {
  logP: number;
  variant: number;
}

/** The strongest test of each gene, set and region, over all the units that had a part of them. */
export class StrongestTests {
  private readonly logPs: Float64Array;
  private readonly variants: Int32Array;
  private readonly sets: number;

  constructor(genes: Genes, sets: number, { gene, set, region, variant, logP }: SetTests) {
    this.sets = sets;
    this.logPs = new Float64Array(genes.gene.length * sets * REGION_COUNT).fill(-1);
    this.variants = new Int32Array(this.logPs.length).fill(-1);
    for (let test = 0; test < gene.length; test++) {
      const at = (positionIn(genes.gene, gene[test]) * sets + set[test]) * REGION_COUNT + region[test];
      if (this.variants[at] >= 0 && !beats(logP[test], variant[test], this.logPs[at], this.variants[at])) continue;
      [this.logPs[at], this.variants[at]] = [logP[test], variant[test]];
    }
  }

  /**
   * A strong cis eQTL shows far along its chromosome in a cross, so a test there counts as trans only if it beats every
   * cis test. Undefined if the set was not tested. `row` is among the genes.
   */
  inFamily(row: number, set: number, isCis: number): Evidence | undefined {
    const { logPs, variants } = this;
    const first = (row * this.sets + set) * REGION_COUNT;
    const [cis, own, other] = [REGIONS.cis, REGIONS.ownChromosome, REGIONS.elsewhere].map((region) => first + region);
    if (variants[cis] < 0 && variants[own] < 0 && variants[other] < 0) return undefined;
    const at = isCis ? cis : logPs[own] > Math.max(logPs[cis], logPs[other]) ? own : other;
    return { logP: Math.max(0, logPs[at]), variant: variants[at] };
  }
}

function bySimes(tests: Evidence[]): Evidence | undefined {
  const [best] = tests.toSorted((a, b) => b.logP - a.logP);
  return best && { logP: simes(tests.map(({ logP }) => logP)), variant: best.variant };
}

/** The mean has the power for a weak effect that the contexts share, and the contexts for one that few have. */
function jointOf(mean: Evidence | undefined, contexts: Evidence | undefined): Evidence | undefined {
  if (!mean || !contexts) return contexts;
  const { logP, variant } = contexts.logP > mean.logP ? contexts : mean;
  return { logP: Math.max(0, logP - TWICE), variant };
}

/** A family of a gene's variants, with the lead of each of its two tests. */
export interface Family {
  gene: number;
  isCis: number;
  joint?: Evidence;
  differs?: Evidence;
}

export interface Combined {
  joint: Genes;
  differing: Genes;
  families: Family[];
}

/** `genes` are the mean's, whose nulls serve every set. Trans is taken from `forTrans`, which may lack the expression PCs. */
export function combine(genes: Genes, sets: TestedSet[], tests: StrongestTests, forTrans: StrongestTests): Combined {
  const rows: Record<'joint' | 'differs', Record<keyof Genes, number>[]> = { joint: [], differs: [] };
  const families = Array.from(genes.gene, (gene, row) => {
    const own = rowAt(genes, row);
    const [hasCis, hasTrans] = [own.logCisP, own.logTransP].map((logP) => !Number.isNaN(logP));
    function familyOf(isCis: number): Family {
      const from = !isCis && hasTrans ? forTrans : tests;
      const ofKind = (kind: TestedSet['kind']): Evidence[] =>
        sets.flatMap((set, number) => {
          const test = set.kind === kind && from.inFamily(row, number, isCis);
          return test ? { ...test, logP: logGenePOf(own, test.logP, isCis) } : [];
        });
      return {
        gene,
        isCis,
        joint: jointOf(ofKind('mean')[0], bySimes(ofKind('context'))),
        differs: bySimes(ofKind('contrast')),
      };
    }
    const [cis, other] = [hasCis ? familyOf(1) : undefined, hasTrans || !hasCis ? familyOf(0) : undefined];
    for (const test of ['joint', 'differs'] as const) {
      const [logCisP, logOtherP] = [cis, other].map((family) => family?.[test]?.logP ?? NaN);
      const logGeneP = logGenePFrom(logCisP, logOtherP);
      if (!Number.isNaN(logGeneP)) {
        rows[test].push({ ...own, logGeneP, logCisP, logTransP: hasTrans ? logOtherP : NaN });
      }
    }
    return [cis ?? [], other ?? []].flat();
  });
  return {
    joint: columnsFromRows(GENE_FIELDS, rows.joint),
    differing: columnsFromRows(GENE_FIELDS, rows.differs),
    families: families.flat(),
  };
}
