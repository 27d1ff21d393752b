// The single tests of a scan: each gene, transformed as the user chose, against each variant in its scope.
import type { Borrow } from '../../base/stock';
import type { Task } from '../../base/work';
import { COLLINEAR, projectOut } from '../../numerics/algebra/basis';
import { byName, joinColumns } from '../../numerics/matrices/columns';
import type { Runs } from '../../numerics/arrays/runs';
import { scratchVector } from '../../numerics/arrays/scratch';
import { dot, scale } from '../../numerics/algebra/vectors';
import type { Site } from '../../study/block';
import { readMeasured, readTransformed } from '../../study/expression/read';
import { directionsOf } from '../egenes/normal-gene';
import { hasSlope } from './encoding';
import { fillGaps, gapDirections, gapsIn, mostGapsLeftOut, NO_GAPS } from './expression-gaps';
import type { Histogram } from './histogram';
import type { LeastSquares } from './null-model';
import { search, type FoundTests, type Query } from './search';
import { Strongest, type Floor } from './strongest';
import { TEST_FIELDS, type Asked, type SingleTests } from './tests';
import { unitBuffers, type SweepUnit } from './units';
import { sweeperFor } from './sweeper';
import type { Phenotype, VariantSet } from './variant-set';

export interface ScanShared {
  byClass: boolean;
  /** A test is kept if it has this −log10 p, or the floor's LOD, or was asked for. */
  leastLogP: number;
  wantsBest: boolean;
}

export interface ScanUnit extends SweepUnit {
  /** For each gene. */
  scopes: Runs[];
  asked: Asked;
  /** Tests below it never leave their thread, so they are neither sent nor stored for resuming. */
  floor: Floor;
  /** The genotypes of variants that are held fixed, for every gene. */
  given?: Site[];
}

export interface ScanPart {
  tests: SingleTests;
  /** The unit's own floor, where it had too many tests. */
  floor: number;
  /** Each gene's strongest test. */
  best: SingleTests;
  histogram: Histogram;
}

type GivenUnit = SweepUnit & Pick<ScanUnit, 'given'>;

function phenotypeOf(unit: GivenUnit, gene: number, model: LeastSquares): Phenotype | undefined {
  const { block, relatedness } = unit;
  if (block.contrast) return { values: readMeasured(block, gene), length: 1, given: [] };
  const values = readTransformed(block, gene, scratchVector(model.samples));
  const gaps = gapsIn(values);
  const leftOut = gaps.length <= mostGapsLeftOut(model.samples, relatedness !== undefined) ? gaps : NO_GAPS;
  const given = directionsOf(model, unit.given ?? [], gapDirections(model, leftOut));
  fillGaps(values, gaps, model.basis);
  const total = model.residualise(values);
  projectOut(given, values);
  const squares = given.length > 0 ? dot(values, values) : total;
  scale(values, 1 / Math.sqrt(squares));
  return squares > COLLINEAR * total ? { values, length: Math.sqrt(squares), given, gaps: leftOut.length } : undefined;
}

/** Testable genes of a unit, by their rows in it, and its variants as they are encoded for those genes. */
export interface GeneGroup {
  rows: number[];
  phenotypes: Phenotype[];
  sets: VariantSet[];
}

/** ANOVA cannot leave out both a gene's gaps and a variant's, so for such a gene a missing call takes the classes' frequencies. */
export function geneGrouper(byClass: boolean, borrow: Borrow): (unit: GivenUnit) => GeneGroup[] {
  const sweepers = [true, false].map((leavesOutMissing) => sweeperFor({ byClass, leavesOutMissing }, borrow));
  return (unit) => {
    const model = sweepers[0].leastSquares(unit.block);
    const groups = sweepers.map((): Omit<GeneGroup, 'sets'> => ({ rows: [], phenotypes: [] }));
    for (let row = 0; row < unit.genes.length; row++) {
      const phenotype = phenotypeOf(unit, row, model);
      if (!phenotype) continue;
      const group = groups[byClass && (phenotype.gaps || unit.given) ? 1 : 0];
      group.rows.push(row);
      group.phenotypes.push(phenotype);
    }
    return groups.flatMap((group, i) => (group.rows.length > 0 ? { ...group, sets: sweepers[i].setsOf(unit) } : []));
  };
}

export const scanTask: Task<ScanShared, ScanUnit, ScanPart> = {
  name: 'scan',
  unitBuffers,
  open({ byClass, leastLogP, wantsBest }, borrow) {
    const groupsOf = geneGrouper(byClass, borrow);
    return (unit) => {
      function asTests(found: FoundTests): SingleTests {
        if (!hasSlope(unit.block, byClass)) found.beta.fill(NaN);
        return byName(TEST_FIELDS, (name) => found[name]);
      }
      const { genes, scopes, floor } = unit;
      const strongest = new Strongest(floor, leastLogP);
      const least = Math.max(leastLogP, floor.logP);
      const keptFrom = { cis: least, trans: least };
      const histogram: Histogram = {};
      const keep = (found: FoundTests): void => strongest.add(asTests(found));
      const best = groupsOf(unit).map(({ rows, phenotypes, sets }) => {
        const queries = rows.map((row, i): Query => {
          const [id, bestFrom] = [genes[row], wantsBest ? 0 : undefined];
          const asked = unit.asked.get(id);
          return {
            id,
            phenotype: phenotypes[i],
            scope: scopes[row],
            bestFrom,
            keptFrom,
            leastLod: floor.leastLod,
            asked,
          };
        });
        return asTests(search(sets, queries, { histogram, keep }));
      });
      return {
        tests: strongest.finish(),
        floor: strongest.floor.logP,
        best: joinColumns(TEST_FIELDS, best),
        histogram,
      };
    };
  },
};
