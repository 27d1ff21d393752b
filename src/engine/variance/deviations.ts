// The Brown–Forsythe test (1974) as a phenotype: each sample's absolute deviation from the median of its genotype class.
// A variant that is associated with this phenotype changes the gene's spread.
import type { Task } from '../../base/work';
import { projectOut } from '../../numerics/algebra/basis';
import { chunks, indices, pick, positionIn, union } from '../../numerics/arrays/indices';
import { scratchVector } from '../../numerics/arrays/scratch';
import { rowsOfGene, type Columns } from '../../numerics/matrices/columns';
import { genotypeClasses } from '../../numerics/matrices/genotype-classes';
import { RowPacker, type PackedRows } from '../../numerics/matrices/packed-rows';
import { withRow } from '../../numerics/wasm/row-workspace';
import { WORKSPACES } from '../../numerics/wasm/workspace';
import { buffersOf, readBlock, readGenotypes, type Block } from '../../study/block';
import { withDerivedExpression } from '../../study/cohort';
import { readMeasured } from '../../study/expression/read';
import type { Subject } from '../../study/study';
import { fillGaps, gapsIn } from '../association/expression-gaps';
import { LeastSquares } from '../association/null-model';
import { directionsOf } from '../egenes/normal-gene';
import { gather, type Runner } from '../running/runner';

const GENES_IN_A_UNIT = 512;
/** A smaller class keeps its mean, since its median would be one or two of its own values. */
const FEWEST_FOR_A_MEDIAN = 5;

/** The variants that affect each gene's mean, in order of genes. */
export const MEAN_LEAD_FIELDS = ['gene', 'variant', 'logGeneP'] as const;
export type MeanLeads = Columns<(typeof MEAN_LEAD_FIELDS)[number]>;

/** Of the values that are not missing, and the upper one of two in the middle. 0 if there are none. */
function medianOf(values: Float64Array): number {
  const { row, items, order, kernels } = withRow(values);
  const count = kernels.sortRow(row.byteOffset, values.length, items.byteOffset, order.byteOffset);
  return count > 0 ? values[order[count >> 1]] : 0;
}

/** Changes `residuals`, in which a missing value is NaN. */
function centreClasses(residuals: Float64Array, genotypes: Float64Array): void {
  const { classOf, sizes } = genotypeClasses(genotypes);
  sizes.forEach((size, index) => {
    if (size < FEWEST_FOR_A_MEDIAN) return;
    const own = scratchVector(size);
    for (let i = 0, at = 0; at < size; i++) if (classOf[i] === index) own[at++] = residuals[i];
    const median = medianOf(own);
    for (let i = 0; i < residuals.length; i++) if (classOf[i] === index) residuals[i] -= median;
  });
}

/** What the covariates and the `leads` leave of a gene, about the median of each genotype class. Changes `values`. */
function signedDeviations(model: LeastSquares, values: Float64Array, leads: Float64Array[]): Float64Array {
  const gaps = gapsIn(values);
  fillGaps(values, gaps, model.basis);
  model.residualise(values);
  if (leads.length > 0) {
    projectOut(
      directionsOf(
        model,
        leads.map((dosages) => ({ dosages })),
        [],
      ),
      values,
    );
  }
  for (const gap of gaps) values[gap] = NaN;
  const median = medianOf(values);
  for (let i = 0; i < values.length; i++) values[i] -= median;
  for (const genotypes of leads) centreClasses(values, genotypes);
  return values;
}

/** `leads` has each gene's rows of the block's genotypes. */
export const deviationsTask: Task<null, { block: Block; leads: number[][] }, PackedRows> = {
  name: 'deviations',
  unitBuffers: ({ block }) => buffersOf(block),
  partBuffers: ({ bytes }) => [bytes.buffer],
  open(_, borrow) {
    const workspace = borrow(WORKSPACES);
    return ({ block, leads }) => {
      const model = new LeastSquares(block.adjustment.basis, workspace);
      const packer = new RowPacker(model.samples);
      leads.forEach((own, gene) => {
        const genotypes = own.map((row) => readGenotypes(block, row));
        const values = signedDeviations(model, readMeasured(block, gene, scratchVector(model.samples)), genotypes);
        for (let i = 0; i < values.length; i++) values[i] = Math.abs(values[i]);
        packer.add(values);
      });
      return packer.finish();
    };
  },
};

/** The same subject, with the absolute deviations of its shard's genes as their expression. They are always ranked. */
export async function withDeviations(subject: Subject, meanLeads: MeanLeads, run: Runner): Promise<Subject> {
  const { cohort, shard } = subject;
  const genes = shard?.genes ?? indices(cohort.expression.rows.length);
  const groups = chunks(genes, GENES_IN_A_UNIT);
  const parts = await gather(run, deviationsTask, {
    stage: 'Measuring each sample’s deviation',
    shared: null,
    count: groups.length,
    async unit(index) {
      const leads = Array.from(groups[index], (gene) => pick(meanLeads.variant, rowsOfGene(meanLeads, gene)));
      const variants = union([Int32Array.from(leads.flat())]);
      return {
        block: await readBlock(cohort, variants, groups[index]),
        leads: leads.map((own) => own.map((variant) => positionIn(variants, variant))),
      };
    },
  });
  if (parts.length === 0) return subject;
  // Expression PCs describe means, and cannot absorb a hotspot of variance, so cis and trans both keep them.
  const adjustment = { ...cohort.adjustment, withoutPcs: undefined };
  return {
    ...subject,
    cohort: { ...withDerivedExpression(cohort, genes, parts), adjustment, transform: 'rank-normal' },
  };
}
