import { group } from 'd3';
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import type { FounderEffects } from '../../engine/association/founder-effects';
import { mediate } from '../../engine/mediation/mediate';
import type { Mediated } from '../../engine/mediation/report';
import { hasExpression, targetNamed, traitsIn, transformedBeside, type Target } from '../../engine/mediation/targets';
import { ready } from '../../engine/mixed/ready';
import { founderEffectsAt, founderRowsOf, type FounderRows } from '../../engine/reporting/founder-effects';
import { named, type Runner } from '../../engine/running/runner';
import { among, measuredFor } from '../../engine/traits/measured';
import { observed } from '../../numerics/algebra/vectors';
import { indicesWhere, pick } from '../../numerics/arrays/indices';
import { columnsFromRows, type Columns } from '../../numerics/matrices/columns';
import { readRow } from '../../numerics/matrices/matrix-view';
import { toLog } from '../../numerics/statistics/false-discovery';
import { foundersIn } from '../../study/genome/catalog';
import type { Subject } from '../../study/study';
import { asGenes, NO_TRAITS } from '../../study/traits/set';
import { LOCUS_FIELDS, mapTraits, type TraitMap } from './loci';
import { LARGEST_P, TRAIT_SETTINGS, type TraitSettings } from './settings';

/** A `target` is a trait's number among the names. */
export const TRAIT_TABLES = {
  traits: ['samples', 'isBinary'],
  /** By trait, and then from the strongest. */
  loci: ['target', 'number', ...LOCUS_FIELDS],
  profiles: ['target', 'variant', 'lod'],
} as const;

export type TraitsResult = Mediated & {
  [Name in keyof typeof TRAIT_TABLES]: Columns<(typeof TRAIT_TABLES)[Name][number]>;
} & {
  /** By trait: each permutation's highest LOD, ascending. Empty for one with too few individuals for the covariates. */
  nullLods: Float64Array[];
  hasExpression: boolean;
  /** For a multi-parent population. A locus's `size` is its number. */
  founders?: FounderRows;
};

function targetsOf(subject: Subject, { trait }: Pick<TraitSettings, 'trait'>): Target[] {
  const asked = trait.map((name) => targetNamed(subject, name, mention(TRAIT_SETTINGS, 'trait')));
  const targets = trait.length > 0 ? [...new Map(asked.map((own) => [own.name, own])).values()] : traitsIn(subject);
  if (targets.length === 0) throw new InputError(NO_TRAITS);
  return targets;
}

/** Each trait is fitted on the individuals measured for it. Traits that have the same individuals go together. */
async function mapAll(
  { catalog }: Subject,
  targets: Target[],
  settings: TraitSettings,
  run: Runner,
): Promise<TraitMap[]> {
  const measured = targets.map(({ cohort, row }) => measuredFor(cohort, row));
  const alike = group(targets.keys(), (i) => `${targets[i].gene === undefined} ${measured[i].join()}`).values();
  const maps = targets.map((): TraitMap => ({ nullLods: new Float64Array(0), loci: [], profile: [] }));
  for (const numbers of alike) {
    const own = pick(targets, numbers);
    const cohort = among(
      own[0].cohort,
      Int32Array.from(own, ({ row }) => row),
      measured[numbers[0]],
    );
    if (!cohort) continue;
    const ofGroup = named(run, `traits from ${numbers[0]}`);
    const genes = asGenes(own.map(({ name }) => name));
    const subject = await ready({ catalog: { ...catalog, genes, cisSpans: undefined }, cohort }, ofGroup);
    (await mapTraits(subject, settings, ofGroup)).forEach((map, i) => (maps[numbers[i]] = map));
  }
  return maps;
}

export async function workTraits(subject: Subject, settings: TraitSettings, run: Runner): Promise<TraitsResult> {
  const targets = targetsOf(subject, settings);
  const maps = await mapAll(subject, targets, settings, run);
  const loci = maps.flatMap((map, target) => map.loci.map((locus, i) => ({ ...locus, target, number: i + 1 })));
  const asked = loci.flatMap(({ target, variant, logP }, locus) =>
    hasExpression(subject.cohort) && logP >= toLog(LARGEST_P)
      ? { locus, variant, target: transformedBeside(subject.cohort, targets[target]), gene: targets[target].gene }
      : [],
  );
  const traits = targets.map(({ cohort, row }) => {
    const values = observed(readRow(cohort.expression, row));
    return { samples: values.length, isBinary: Number(new Set(values).size === 2) };
  });
  return {
    names: targets.map(({ name }) => name),
    traits: columnsFromRows(TRAIT_TABLES.traits, traits),
    nullLods: maps.map(({ nullLods }) => nullLods),
    loci: columnsFromRows(TRAIT_TABLES.loci, loci),
    profiles: columnsFromRows(
      TRAIT_TABLES.profiles,
      maps.flatMap(({ profile }, target) => profile.map((point) => ({ ...point, target }))),
    ),
    mediation: await mediate(subject, asked, loci.length, settings.model === 'anova', run),
    hasExpression: hasExpression(subject.cohort),
    ...(foundersIn(subject.catalog) && {
      founders: founderRowsOf(loci.map((locus) => ({ ...locus, gene: locus.target, size: locus.number }))),
    }),
  };
}

export function foundersOfLocus({ loci, founders }: TraitsResult, row: number): FounderEffects | undefined {
  return founderEffectsAt(founders, { gene: loci.target[row], size: loci.number[row], variant: loci.variant[row] });
}

export function significantLoci({ loci: { logP } }: TraitsResult, alpha: number): Int32Array {
  return indicesWhere(logP.length, (row) => logP[row] >= toLog(alpha) - 1e-12);
}

/** From the strongest. */
export function lociOfTrait({ loci: { target } }: TraitsResult, trait: number): Int32Array {
  return indicesWhere(target.length, (row) => target[row] === trait);
}
