// A scan's unit under a mixed model. The numerator of each test is the usual sparse product, with a weighted gene; only the
// denominator needs the rotated variant. Every test uses every sample, so a missing call takes the mean.
import type { Task } from '../../base/work';
import { ColumnsBuilder } from '../../numerics/columns';
import { rSquaredAt, rSquaredTail } from '../../numerics/distributions';
import { positionsIn, runsOf, sameIndices } from '../../numerics/indices';
import { CENSUS_BINS } from '../../numerics/layouts/scan';
import { WORKSPACES, type Workspace } from '../../numerics/workspace';
import { buffersOf } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { readExpression } from '../../study/expression/read';
import { censusBinOf, type Census } from '../association/census';
import { lodOf, TEST_FIELDS, type ScanPart, type ScanShared, type ScanUnit } from '../association/task';
import { ConditionalTests } from '../egenes/conditional-tests';
import { chainsOf, compileWhole, type WholeProgram } from '../egenes/program';
import { project, underMixedModel } from '../egenes/project';
import { Rotation } from './rotation';

const SLACK = 1e-9;

function scanUnit(
  unit: ScanUnit,
  program: WholeProgram,
  rotation: Rotation,
  shared: ScanShared,
  workspace: Workspace,
): ScanPart {
  const { variants, genes, block, scopes, asked } = unit;
  const samples = sampleCount(block);
  const byDf = Array.from({ length: program.mostTerms + 1 }, (_, df1) => {
    const df2 = rotation.size - df1;
    if (df1 === 0 || df2 < 1) return undefined;
    const tail = rSquaredTail(df1, df2);
    const least = Math.min(rSquaredAt(tail, shared.leastLogP), 1 - 10 ** ((-2 * shared.leastLod) / samples));
    return { df2, tail, least: least * (1 - SLACK), counts: new Float64Array(CENSUS_BINS) };
  });
  const items = Array.from(genes).flatMap((gene, row) => {
    const vectors = underMixedModel(rotation, readExpression(block, row), []);
    return vectors
      ? [
          {
            ...vectors,
            gene,
            runs: scopes ? runsOf(positionsIn(variants, scopes[row])) : Int32Array.of(0, variants.length),
          },
        ]
      : [];
  });
  const tests = new ConditionalTests(program);
  const { rSquared, df1 } = tests;
  const [kept, best] = [new ColumnsBuilder(TEST_FIELDS), new ColumnsBuilder(TEST_FIELDS)];
  const isAsked = new Uint8Array(variants.length);

  project(items, program, workspace, ({ gene, runs, level, length }, products, lanes) => {
    const gram = program.grams?.[level] ?? [];
    tests.fill(products, lanes, runs, gram);
    isAsked.fill(0);
    for (const row of positionsIn(variants, asked.get(gene) ?? new Int32Array(0))) isAsked[row] = 1;
    function record(into: typeof kept, row: number): void {
      const [group, term] = [byDf[df1[row]], program.firstTerm[row]];
      if (!group) return;
      const logP = group.tail(rSquared[row]);
      if (
        into === kept &&
        logP < shared.leastLogP &&
        lodOf(rSquared[row], samples) < shared.leastLod &&
        !isAsked[row]
      ) {
        return;
      }
      const beta = shared.byClass ? NaN : (products[lanes[0] + term] * length * program.scales[row]) / gram[0][term];
      into.add([variants[row], gene, samples, df1[row], group.df2, rSquared[row], beta, logP, isAsked[row]]);
    }
    for (let run = 0; run < runs.length; run += 2) {
      for (let row = runs[run], end = runs[run + 1]; row < end; row++) {
        const group = byDf[df1[row]];
        if (!group) continue;
        group.counts[censusBinOf(rSquared[row])]++;
        if (rSquared[row] >= group.least || isAsked[row]) record(kept, row);
      }
    }
    for (const row of shared.wantsBest ? tests.strongestIn(runs) : []) record(best, row);
  });
  const census: Census = {};
  byDf.forEach((group, df) => group && (census[`${df},${group.df2}`] = group.counts));
  return { tests: kept.finish(), best: best.finish(), census };
}

export const mixedScanTask: Task<ScanShared, ScanUnit, ScanPart> = {
  name: 'mixed-scan',
  unitBuffers: ({ block }) => buffersOf(block),
  open(shared, borrow) {
    const [workspace, ofRotation] = [borrow(WORKSPACES), borrow(WORKSPACES)];
    let last: { variants: Int32Array; program: WholeProgram } | undefined;
    return (unit) => {
      const { variants, block, scopes, mixed } = unit;
      if (!mixed) throw new Error('A mixed scan was given no model.');
      const rotation = new Rotation(mixed, ofRotation);
      if (!last || !sameIndices(last.variants, variants)) {
        last = {
          variants,
          program: compileWhole(
            block,
            shared.byClass,
            scopes ? () => true : chainsOf(variants),
            workspace,
            last?.program,
            rotation,
          ),
        };
      }
      return scanUnit(unit, last.program, rotation, shared, workspace);
    };
  },
};
