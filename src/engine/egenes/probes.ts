import { byName, joinColumns } from '../../numerics/columns';
import { chunks, commonTo, indices, pick, positionsIn, runsOf, union } from '../../numerics/indices';
import { sortByValue } from '../../numerics/order';
import { packRows } from '../../numerics/packed-rows';
import { readBlock } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { modelFor } from '../../study/relatedness/relatedness';
import { genesInAUnit, variantUnits } from '../variant-units';
import type { Runner } from '../runner';
import { SAME_STRENGTH } from './conditional-tests';
import { logGenePOf, type GeneNull } from './gene-null';
import { GenePlan } from './plan';
import {
  PROBE_TEST_FIELDS,
  probeTask,
  type Keeping,
  type ProbePart,
  type ProbeTests,
  type ProbeUnit,
} from './probe-task';

export interface Probe {
  gene: number;
  /** The variants to hold fixed. */
  given: number[];
  /** Gives the variants to test, ascending, if not all of the gene's scope. A genome's lists are too long to hold. */
  only?: () => Int32Array;
  keeps?: Keeping;
}

/** Where those of `list` stand in `chunk`, as runs. Both ascend. */
function runsIn(chunk: Int32Array, list: Int32Array | undefined): Int32Array {
  return runsOf(list ? positionsIn(chunk, list) : new Int32Array(0));
}

/** Hears some of the tests that a probe keeps, in order of their variants. */
type OnKept = (probe: number, kept: ProbeTests) => void;

function byProbe(kept: ProbeTests, onKept: OnKept): void {
  const { probe } = kept;
  for (let first = 0, end = 1; first < probe.length; first = end++) {
    while (probe[end] === probe[first]) end++;
    onKept(
      probe[first],
      byName(PROBE_TEST_FIELDS, (name) => kept[name].subarray(first, end)),
    );
  }
}

/** Tests each probe, and gives the strongest tests. Neighbours in the list should share most of their variants. */
export async function runProbes(
  plan: GenePlan,
  probes: Probe[],
  stage: string,
  run: Runner,
  onKept: OnKept = () => {},
): Promise<ProbeTests> {
  const { catalog, cohort } = plan.subject;
  const { byClass, seed, scope } = plan.request;
  const isShared = scope === 'all' && probes.every(({ only }) => !only);
  const listOf = ({ gene, only }: Probe): Int32Array => only?.() ?? plan.variantsOf(gene);
  const units = chunks(indices(probes.length), genesInAUnit(cohort, isShared)).flatMap((group) =>
    variantUnits(cohort, union(pick(probes, group).map(listOf))).map((variants) => ({ group, variants })),
  );
  // Units with the same variants go together, since a thread keeps its last program.
  if (isShared) units.sort((a, b) => a.variants[0] - b.variants[0]);
  let last: { group: Int32Array; lists: { all: Int32Array; cis?: Int32Array }[] } | undefined;

  async function unit(index: number): Promise<ProbeUnit> {
    const { group, variants } = units[index];
    if (last?.group !== group) {
      last = {
        group,
        lists: pick(probes, group).map((probe) => ({ all: listOf(probe), cis: plan.cisOf(probe.gene) })),
      };
    }
    const everything = Int32Array.of(0, variants.length);
    const present = last.lists.flatMap(({ all, cis }, i) => {
      const runs = isShared ? everything : runsIn(variants, all);
      const { only } = probes[group[i]];
      const near = only && cis ? commonTo(cis, all) : cis;
      return runs.length > 0
        ? [{ ...probes[group[i]], number: group[i], scope: runs, cis: runsIn(variants, near) }]
        : [];
    });
    const given = await Promise.all(
      present.flatMap(({ gene, given: own }) => own.map((variant) => plan.givenGenotypes(gene, variant))),
    );
    let rows = 0;
    return {
      variants: variants.slice(),
      block: await readBlock(
        cohort,
        variants,
        present.map(({ gene }) => gene),
      ),
      given: {
        values: packRows(sampleCount(cohort), given),
        rows: indices(given.length),
        columns: indices(sampleCount(cohort)),
      },
      mixed: modelFor(cohort.relatedness, variants),
      isChained: isShared,
      probes: present.map(({ number, gene, scope: runs, cis, keeps, given: own }, row) => ({
        number,
        gene: row,
        geneId: catalog.genes.ids[gene],
        given: own.map(() => rows++),
        scope: runs,
        cis,
        keeps,
      })),
    };
  }
  const best: ProbeTests[] = [];
  function take(part: ProbePart, index: number): void {
    best[index] = part.best;
    byProbe(part.kept, onKept);
  }
  if (units.length > 0) await run(probeTask, { stage, shared: { byClass, seed }, count: units.length, unit, take });
  return joinColumns(PROBE_TEST_FIELDS, best);
}

/** A probe's strongest test, by what it says of the gene. */
export interface Lead {
  variant: number;
  logGeneP: number;
  lod: number;
}

/** For each probe, unless none of its variants could be tested. Of equals, the first variant leads. */
export function leadsOf(probes: Probe[], best: ProbeTests, nulls: Map<number, GeneNull>): (Lead | undefined)[] {
  const leads = probes.map((): Lead | undefined => undefined);
  const rows = indices(best.probe.length);
  sortByValue(best.variant, rows);
  for (const row of rows) {
    const probe = best.probe[row];
    const own = nulls.get(probes[probe].gene);
    const logGeneP = own ? logGenePOf(own, best.logP[row], best.isCis[row] === 1) : 0;
    const rival = leads[probe];
    if (!rival || logGeneP > rival.logGeneP * SAME_STRENGTH) {
      leads[probe] = { variant: best.variant[row], logGeneP, lod: best.lod[row] };
    }
  }
  return leads;
}
