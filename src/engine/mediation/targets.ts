// What can be mapped as a trait, or mediated: the study's traits, and any of its genes.
import { InputError } from '../../base/input-error';
import { counted, quoted, someOf } from '../../base/words';
import { rankNormalise } from '../../numerics/statistics/rank-normal';
import { readRow } from '../../numerics/matrices/matrix-view';
import { sampleCount, type Cohort } from '../../study/cohort';
import { TRAITS } from '../../study/contexts/names';
import { geneName } from '../../study/genome/catalog';
import { geneFinder, indexOfId } from '../../study/genome/feature-ids';
import type { Subject } from '../../study/study';

export interface Target {
  name: string;
  /** The cohort in which it was measured, and its row of that cohort's expression. */
  cohort: Cohort;
  row: number;
  /** Set for one of the study's genes. */
  gene?: number;
}

export function hasExpression({ setName }: Cohort): boolean {
  return setName !== TRAITS;
}

export function traitsIn({ catalog, cohort }: Subject): Target[] {
  const { names = [], cohort: own = cohort } = hasExpression(cohort)
    ? (cohort.traits ?? {})
    : { names: catalog.genes.ids };
  return names.map((name, row) => ({ name, cohort: own, row }));
}

/** A trait comes before a gene of the same name. `asker` names the setting, for the message. */
export function targetNamed(subject: Subject, name: string, asker: string): Target {
  const { catalog, cohort } = subject;
  const traits = traitsIn(subject);
  const trait =
    traits.find((own) => own.name === name) ?? traits.find((own) => own.name.toLowerCase() === name.toLowerCase());
  if (trait) return trait;
  const exact = indexOfId(catalog.genes, name);
  const genes = exact >= 0 ? [exact] : geneFinder(catalog.genes)(name);
  if (genes.length === 1) return { name: catalog.genes.ids[genes[0]], cohort, row: genes[0], gene: genes[0] };
  if (genes.length > 1) {
    const ids = genes.map((gene) => catalog.genes.ids[gene]);
    throw new InputError(
      `${counted(ids.length, 'gene')} are named ${quoted(geneName(catalog, genes[0]))}: ${someOf(ids)}. Give one of those under ${asker}.`,
    );
  }
  const known =
    traits.length > 0
      ? ` Its traits are ${someOf(
          traits.map((own) => own.name),
          8,
        )}.`
      : '';
  throw new InputError(`The study has no trait or gene named ${quoted(name)}, which ${asker} asks for.${known}`);
}

/** As measured, in the samples of the cohort with expression, and NaN where missing. */
function measuredBeside(cohort: Cohort, target: Target): Float64Array {
  const values = readRow(target.cohort.expression, target.row);
  if (target.gene !== undefined) return values;
  return new Float64Array(sampleCount(cohort)).map(
    (_, sample) => values[cohort.traits?.individuals[sample] ?? -1] ?? NaN,
  );
}

/** The same, as it is tested. Ties share their rank, so a trait with two values stays as it is, but for its scale. */
export function transformedBeside(cohort: Cohort, target: Target): Float64Array {
  const values = measuredBeside(cohort, target);
  if (cohort.transform === 'rank-normal') rankNormalise(values);
  return values;
}
