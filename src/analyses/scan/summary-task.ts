// A unit of the summary statistics: it tests some neighbouring variants, writes their rows, and compresses them.
import type { Task } from '../../base/work';
import { hasSlope } from '../../engine/association/encoding';
import { geneGrouper, type GeneGroup } from '../../engine/association/scan-task';
import { mostVectors, tilesOf } from '../../engine/association/sweep';
import { standardErrorOf } from '../../engine/association/tests';
import { unitBuffers, type SweepUnit } from '../../engine/association/units';
import type { Coding } from '../../formats/variants/coding';
import { CellWriter, textCell } from '../../formats/writing/cells';
import { partWriter, type IndexedPart } from '../../formats/writing/tabix';
import { positionIn } from '../../numerics/arrays/indices';
import { readSite } from '../../study/block';
import {
  BETA,
  LOG_P,
  SAMPLES,
  SE,
  SUMMARY_LAYOUTS,
  WIDTH,
  type SummaryGene,
  type SummaryVariant,
} from './summary-layouts';

export interface SummaryUnit extends SweepUnit {
  /** The unit's variants, in the order of the file. */
  listed: SummaryVariant[];
  /** For each of the unit's genes. */
  listedGenes: SummaryGene[];
}

/** For each of the unit's variants, its test with each of its own genes. */
function testsOf(
  { genes, listed, block }: SummaryUnit,
  groups: GeneGroup[],
  byClass: boolean,
): Map<number, Float64Array> {
  const genesOf = new Map(listed.map((own) => [own.variant, own.genes]));
  const tests = new Map(listed.map((own) => [own.variant, new Float64Array(WIDTH * own.genes.length)]));
  for (const { set, rows, phenotypes } of groups.flatMap((group) =>
    group.sets.map((own) => ({ ...group, set: own })),
  )) {
    const tiles = tilesOf(set.lanesOf(phenotypes));
    const sweep = set.open(Math.max(1, ...tiles.map(({ lanes }) => mostVectors(lanes))), () => ({}));
    const scopes = Array.from(set.variants, (variant) => genesOf.get(variant) as Int32Array);
    const stored = Array.from(set.variants, (variant) => tests.get(variant) as Float64Array);
    for (const { members, lanes } of tiles) {
      // Every test is wanted exactly, so the lanes are loaded and no variant is screened.
      sweep.screen(lanes, 0, 0);
      for (let row = 0; row < scopes.length; row++) {
        const [scope, out] = [scopes[row], stored[row]];
        for (let lane = 0; lane < members.length; lane++) {
          const gene = rows[members[lane]];
          const at = WIDTH * (scope.length === genes.length ? gene : positionIn(scope, genes[gene]));
          const test = at < 0 ? undefined : sweep.test(row, lane);
          if (!test) continue;
          const beta = hasSlope(block, byClass) ? test.beta : NaN;
          out[at] = gene;
          out[at + SAMPLES] = test.samples;
          out[at + BETA] = beta;
          out[at + SE] = standardErrorOf(beta, test.rSquared, test.df2);
          out[at + LOG_P] = test.logP;
        }
      }
    }
  }
  return tests;
}

export const summaryTask: Task<{ byClass: boolean; coding: Coding; format: string }, SummaryUnit, IndexedPart> = {
  name: 'summary-statistics',
  unitBuffers,
  partBuffers: ({ bytes }) => [bytes.buffer],
  open({ byClass, coding, format }, borrow) {
    const [groupsOf, writer] = [geneGrouper(byClass, borrow), new CellWriter()];
    return async (unit) => {
      const part = await partWriter(writer);
      const tests = testsOf(unit, groupsOf(unit), byClass);
      const writeRows = SUMMARY_LAYOUTS[format].rowWriter(writer, unit.listedGenes, coding);
      for (const own of unit.listed) {
        part.moveTo(textCell(own.chromosomeName), own.locus.start);
        const { dosages, founders } = readSite(unit.block, positionIn(unit.variants, own.variant));
        // Founders have no one allele to count.
        writeRows(own, founders ? dosages.fill(NaN) : dosages, tests.get(own.variant) as Float64Array);
      }
      return part.finish();
    };
  },
};
