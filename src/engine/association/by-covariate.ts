// Turns a study into one whose every test is of genotype × covariate.
import { InputError } from '../../base/input-error';
import { remembered } from '../../base/remembered';
import { counted, quoted } from '../../base/words';
import type { Basis } from '../../numerics/algebra/basis';
import { chunks, commonTo, evenlySpaced, indicesWhere, pick } from '../../numerics/arrays/indices';
import { withBasis, type Cohort } from '../../study/cohort';
import { areStandardisedApart, comparableAbove, type Comparison } from '../../study/covariates/comparable';
import { basisWithin, contrastBy, sidesOf } from '../../study/covariates/contrast';
import { measuredOverview, scalesToTry } from '../../study/expression/overview';
import type { ContrastScale } from '../../study/expression/pseudocount';
import { ScopeMap } from '../../study/genome/scope';
import { kinshipAmong, type Relatedness } from '../../study/relatedness/relatedness';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { mixedModelsOf } from '../mixed/models';
import { named, type Runner } from '../running/runner';
import { COMPARABLE_TEXT } from './comparison';
import { mainEffects } from './main-effects';
import { everyTest } from './profile';

/** The scale is chosen on stretches of neighbouring genes, so that a shard need read only a little more of the genome. */
const SAMPLED = { stretches: 10, genes: 100 };
/** A difference counts by its −log10 p, up to this, so that a few large and real ones do not choose the scale. */
const MOST_WEIGHT = 6;
/** The measured scale is kept unless another saves this much, which is one difference at p = 0.01. */
const LEAST_SAVING = 2;
/** A background must leave this share of the genes above it. Log ratios and z-scores have none, and would lose them all. */
export const LEAST_SHARE_LEFT = 0.7;

/** Each group's kinship. Models are kept by these objects, which change only with the samples or the chromosomes left out. */
const kinshipSources = remembered(
  (source: Relatedness['source'], _chromosomeGroups: Uint8Array, groups: Uint8Array): Relatedness['source'][] =>
    sidesOf(groups).map((samples) => kinshipAmong(samples, source)),
);

const groupsOf = remembered(
  (covariates: NonNullable<Cohort['covariates']>, name: string): Uint8Array => contrastBy({ covariates }, name).groups,
);

export async function withSideModels(cohort: Cohort, groups: Uint8Array, run: Runner): Promise<Cohort> {
  const { relatedness } = cohort;
  if (!relatedness) return cohort;
  const sources = kinshipSources(relatedness.source, relatedness.groups, groups);
  const sideModels = [];
  for (const [side, samples] of sidesOf(groups).entries()) {
    const adjustment = { ...cohort.adjustment, basis: basisWithin(samples, cohort) };
    sideModels.push(
      await mixedModelsOf(
        { ...cohort, adjustment, sexLinked: undefined },
        { ...relatedness, source: sources[side] },
        named(run, `mixed models of group ${side + 1}`),
      ),
    );
  }
  return { ...cohort, relatedness: { ...relatedness, sideModels } };
}

/** The same study, with every test one of genotype × this covariate on this scale. */
export async function interactingWith(
  subject: Subject,
  covariate: string,
  scale: ContrastScale,
  run: Runner,
): Promise<Subject> {
  const groups = groupsOf(subject.cohort.covariates ?? [], covariate);
  return {
    ...subject,
    cohort: { ...(await withSideModels(subject.cohort, groups, run)), contrast: { groups, scale } },
  };
}

/** Makes the mixed models again, for other covariates. It reads no expression, so the null phenotypes keep their heritabilities. */
export async function withContrastBasis(subject: Subject, basis: Basis, run: Runner): Promise<Subject> {
  const cohort = withBasis(subject.cohort, basis);
  if (!cohort.relatedness || !cohort.contrast) return { ...subject, cohort };
  const relatedness = {
    ...cohort.relatedness,
    geneHeritabilities: subject.cohort.relatedness?.geneHeritabilities,
    models: await mixedModelsOf(cohort, cohort.relatedness, run),
  };
  return { ...subject, cohort: await withSideModels({ ...cohort, relatedness }, cohort.contrast.groups, run) };
}

/** Some of these genes, ascending. No shard has a say in which. */
export function sampleOf({ catalog }: Subject, genes: Int32Array, scope: Scope): Int32Array {
  const stretches = chunks(new ScopeMap(catalog, scope, { genes }).genesInOrder(), SAMPLED.genes);
  return Int32Array.from(
    pick(stretches, evenlySpaced(stretches.length, SAMPLED.stretches)).flatMap((own) => [...own]),
  ).sort();
}

/**
 * The scale on which slopes differ least at the genes' main effects, which is where a wrong scale makes differences.
 * `differencesOn` gives the −log10 p of each of those.
 */
export async function leastDifferent<Scale extends Pick<ContrastScale, 'name'>>(
  scales: Scale[],
  differencesOn: (scale: Scale) => Promise<Float64Array>,
): Promise<Scale> {
  const weights = [];
  for (const scale of scales) {
    // Summed in order of size, which does not depend on how the work was cut.
    const weight = (await differencesOn(scale)).sort().reduce((sum, own) => sum + Math.min(MOST_WEIGHT, own), 0);
    weights.push(scale.name === 'measured' ? weight - LEAST_SAVING : weight);
  }
  return scales[weights.indexOf(Math.min(...weights))];
}

async function chooseScale(
  subject: Subject,
  covariate: string,
  scales: ContrastScale[],
  among: Int32Array,
  scope: Scope,
  run: Runner,
): Promise<ContrastScale> {
  const leadOf = await mainEffects(subject, sampleOf(subject, among, scope), scope, run);
  const [genes, leads] = [Int32Array.from(leadOf.keys()), [...leadOf.values()]];
  const variants = Int32Array.from(new Set(leads)).sort();
  const scopes = Array.from(leads, (lead) => Int32Array.of(lead, lead + 1));
  return leastDifferent(scales, async (scale) => {
    const tried = await interactingWith(subject, covariate, scale, run);
    return (await everyTest(tried, genes, variants, false, 'Choosing the scale', run, scopes)).logP;
  });
}

/** Whether a scan on this scale compared the gene, or found it too faint. */
export function isCompared({ cohort }: Subject, covariate: string, { floor }: ContrastScale, gene: number): boolean {
  return comparableAbove(cohort, sidesOf(groupsOf(cohort.covariates ?? [], covariate)), floor)(gene);
}

function refuseSmallGroups(cohort: Cohort, groups: Uint8Array, covariate: string): void {
  const small = sidesOf(groups).find((samples) => basisWithin(samples, cohort).length + 2 >= samples.length);
  if (!small) return;
  throw new InputError(
    `Each group of ${quoted(covariate)} has its own covariate effects, and one has only ${counted(small.length, 'sample')}, which is too few to fit them and a slope. Adjust for fewer covariates.`,
  );
}

/** Chooses the genes and the scale of genotype × covariate, if that was asked for. The subject must be `ready`. */
export async function comparing(
  subject: Subject,
  covariate: string | null,
  scope: Scope,
  run: Runner,
): Promise<{ subject: Subject; comparison?: Comparison }> {
  if (!covariate) return { subject };
  const { catalog, cohort, shard } = subject;
  const groups = groupsOf(cohort.covariates ?? [], covariate);
  refuseSmallGroups(cohort, groups, covariate);
  const { least } = measuredOverview(cohort);
  const genesAbove = (floor: number): Int32Array =>
    indicesWhere(catalog.genes.ids.length, comparableAbove(cohort, sidesOf(groups), floor));
  const expressed = genesAbove(least);
  if (expressed.length === 0) {
    throw new InputError(`No gene is expressed enough in both groups of ${quoted(covariate)}. ${COMPARABLE_TEXT}`);
  }
  const isStandardised = areStandardisedApart(cohort, sidesOf(groups));
  const scales = scalesToTry(cohort).filter(
    ({ floor }) => floor === least || genesAbove(floor).length >= LEAST_SHARE_LEFT * expressed.length,
  );
  const scale = isStandardised ? scales[0] : await chooseScale(subject, covariate, scales, expressed, scope, run);
  const genes = scale.floor === least ? expressed : genesAbove(scale.floor);
  const own = { ...subject, shard: { ...shard, genes: commonTo(genes, shard?.genes ?? genes) } };
  return {
    subject: await interactingWith(own, covariate, scale, run),
    comparison: { scale, isStandardised, faintGenes: catalog.genes.ids.length - genes.length },
  };
}
