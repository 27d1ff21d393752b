// A scan's unit, where each test is of the difference between two groups' slopes.
import type { Task } from '../../base/work';
import { ColumnsBuilder } from '../../numerics/columns';
import { rSquaredAt, rSquaredTail } from '../../numerics/distributions';
import { positionsIn, runsOf } from '../../numerics/indices';
import { CENSUS_BINS } from '../../numerics/layouts/scan';
import { WORKSPACES } from '../../numerics/workspace';
import { buffersOf } from '../../study/block';
import { censusBinOf } from '../association/census';
import { TEST_FIELDS, type ScanPart, type ScanShared, type ScanUnit } from '../association/task';
import { Slopes } from './slopes';

/** A test whose approximate R² comes this near to the threshold is worked out exactly. */
const NEAR = 0.95;

export const contrastScanTask: Task<ScanShared, ScanUnit, ScanPart> = {
  name: 'contrast-scan',
  unitBuffers: ({ block }) => buffersOf(block),
  open({ leastLogP, wantsBest }, borrow) {
    const workspace = borrow(WORKSPACES);
    return ({ variants, genes, block, scopes, asked }) => {
      const slopes = new Slopes(block, workspace);
      const least = NEAR * rSquaredAt(rSquaredTail(1, slopes.df), leastLogP);
      const [kept, best, counts] = [
        new ColumnsBuilder(TEST_FIELDS),
        new ColumnsBuilder(TEST_FIELDS),
        new Float64Array(CENSUS_BINS),
      ];
      genes.forEach((gene, own) => {
        const runs = scopes ? runsOf(positionsIn(variants, scopes[own])) : Int32Array.of(0, variants.length);
        const wanted = new Set(positionsIn(variants, asked.get(gene) ?? new Int32Array(0)));
        function record(into: typeof kept, row: number): void {
          const { beta, df, rSquared, logP } = slopes.differenceAt(row);
          if (into === kept && logP < leastLogP && !wanted.has(row)) return;
          into.add([variants[row], gene, slopes.samples, 1, df, rSquared, beta, logP, Number(wanted.has(row))]);
        }
        slopes.fill(own, runs);
        for (let run = 0; run < runs.length; run += 2) {
          for (let row = runs[run]; row < runs[run + 1]; row++) {
            if (!slopes.df1[row]) continue;
            counts[censusBinOf(slopes.rSquared[row])]++;
            if (slopes.rSquared[row] >= least || wanted.has(row)) record(kept, row);
          }
        }
        for (const row of wantsBest ? slopes.strongestIn(runs) : []) record(best, row);
      });
      return { tests: kept.finish(), best: best.finish(), census: { [`1,${slopes.df}`]: counts } };
    };
  },
};
