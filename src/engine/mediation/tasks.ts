import type { Borrow } from '../../base/stock';
import type { Task } from '../../base/work';
import { indices, positionIn } from '../../numerics/arrays/indices';
import { scratchCopy, scratchVector } from '../../numerics/arrays/scratch';
import { ColumnsBuilder, type Columns } from '../../numerics/matrices/columns';
import { readSite, sexGroupsAt } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { readTransformed } from '../../study/expression/read';
import { encode } from '../association/encoding';
import type { NullModel } from '../association/null-model';
import { sweeperFor } from '../association/sweeper';
import { unitBuffers, type SweepUnit } from '../association/units';
import { EVIDENCE_FIELDS, mediatorFrom, TargetAtLocus, type Mediator } from './evidence';
import { DECISIVE } from './models';

export interface Question {
  /** Tells it from the others of its run. */
  locus: number;
  variant: number;
  /** Its transformed values, or its row of the unit's expression. */
  target: Float64Array | number;
  /** Rows of the unit's expression. Without these, they all are. */
  mediators?: Int32Array;
}

export type MediationUnit = SweepUnit & { questions: Question[] };

interface Posed {
  question: Question;
  model: NullModel;
  target: Float64Array;
  columns: Float64Array[];
  /** The next call may write over its values. */
  mediatorAt: (row: number) => Mediator;
}

/** Each question under its variant's null model, which is valid until the next comes. */
function poser(byClass: boolean, borrow: Borrow): (unit: MediationUnit) => Generator<Posed> {
  const sweeper = sweeperFor({ byClass }, borrow);
  return function* (unit) {
    const { block, variants, questions } = unit;
    for (const set of sweeper.setsOf(unit)) {
      const [model, known, reused] = [set.nullModel(), [] as Mediator[], new Float64Array(sampleCount(block))];
      const read = (row: number): Float64Array => readTransformed(block, row, scratchVector(model.samples));
      const mediatorAt = (row: number): Mediator =>
        questions.length > 1
          ? (known[row] ??= mediatorFrom(read(row)))
          : mediatorFrom(readTransformed(block, row, reused));
      for (const question of questions.filter(({ variant }) => positionIn(set.variants, variant) >= 0)) {
        const target = typeof question.target === 'number' ? read(question.target) : scratchCopy(question.target);
        const at = positionIn(variants, question.variant);
        const site = readSite(block, at);
        const dosages = site.dosages.map((call, i) => (Number.isNaN(target[i]) ? NaN : call));
        // As in a scan, genotype classes by least squares leave out the samples with no call.
        if (byClass && model.basis && !site.founders) {
          dosages.forEach((call, i) => Number.isNaN(call) && (target[i] = NaN));
        }
        yield {
          question,
          model,
          target,
          columns: encode({ ...site, dosages }, byClass, sexGroupsAt(block, at)),
          mediatorAt,
        };
      }
    }
  };
}

export const FOUND_FIELDS = ['locus', 'gene', ...EVIDENCE_FIELDS] as const;

/** The evidence on each question's genes, other than its target. */
export const evidenceTask: Task<{ byClass: boolean }, MediationUnit, Columns<(typeof FOUND_FIELDS)[number]>> = {
  name: 'mediation',
  unitBuffers,
  open({ byClass }, borrow) {
    const pose = poser(byClass, borrow);
    return (unit) => {
      const found = new ColumnsBuilder(FOUND_FIELDS);
      for (const { question, model, target, columns, mediatorAt } of pose(unit)) {
        const atLocus = new TargetAtLocus(model, target, columns);
        for (const row of question.mediators ?? indices(unit.genes.length)) {
          const own = row === question.target ? undefined : atLocus.evidenceOn(mediatorAt(row));
          if (!own) continue;
          const { lod, lodGiven, eqtlLod, r, causal, reactive, independent } = own;
          found.add([question.locus, unit.genes[row], lod, lodGiven, eqtlLod, r, causal, reactive, independent]);
        }
      }
      return found.finish();
    };
  },
};

export interface Called {
  /** The locus's LOD, in all the individuals that have expression and the target. */
  lod: number;
  samples: number;
  genes: number[];
}

/**
 * Goes down one question's genes, and calls each that lowers the target's BIC given the locus and the genes called before
 * it. Otherwise every gene that follows the true mediator closely would be called too.
 */
export const callsTask: Task<{ byClass: boolean }, MediationUnit, Called> = {
  name: 'mediator-calls',
  unitBuffers,
  open({ byClass }, borrow) {
    const pose = poser(byClass, borrow);
    return (unit) => {
      const [{ question, model, target, columns, mediatorAt }] = pose(unit);
      let given = new TargetAtLocus(model, target, columns);
      const called: Called = { lod: given.lod, samples: given.samples, genes: [] };
      for (const row of question.mediators ?? []) {
        const mediator = mediatorAt(row);
        // The independent model is the one that leaves the gene out of the target's regression.
        if (!((given.evidenceOn(mediator)?.independent ?? 0) >= DECISIVE)) continue;
        called.genes.push(unit.genes[row]);
        for (const sample of mediator.gaps) target[sample] = NaN;
        columns.push(scratchCopy(mediator.values));
        given = new TargetAtLocus(model, target, columns);
      }
      return called;
    };
  },
};
