import type { ReactElement } from 'react';
import { METHODS } from '../../../analyses';
import type { Profile } from '../../../engine/association/profile';
import { twoLocusFigures } from '../../../plot/two-loci';
import type { Run } from '../../../project/project';
import { variantId } from '../../../study/genome/catalog';
import { indexOfId } from '../../../study/genome/feature-ids';
import { scanScope } from '../../../study/genome/scope';
import { isWhole, type Study } from '../../../study/study';
import { Figures, LocusFigures } from '../../results/figures';
import { geneTests, scanPeopleFigures } from '../../results/gene-figures';
import { locusGroup, usualLead } from '../../results/locus-group';
import { NoIndividuals } from '../../results/people';
import { later } from '../../results/shown';
import { screenDetails } from '../../state/details';
import { haveSameSet } from '../../state/other-runs';
import { geneLines, outcomeOf, type Work } from '../../state/outcomes';
import { studyChange } from '../../state/staleness';

/** Whether a run was on this very study, or on its markers. */
function isOn(study: Study, { study: own }: Run): boolean {
  return (
    own === study || (own.catalog.cross?.isOnMarkers === true && haveSameSet(own, study) && !studyChange(own, study))
  );
}

/** By the name of each analysis that was run on it, in their order. */
function profilesOn(study: Study, work: Work): Map<string, Profile & { study: Study }> {
  return new Map(
    METHODS.flatMap((method) => {
      const run = work.runs[method.name];
      const profile = run && isOn(study, run) && method.profile?.(outcomeOf(method, run, work));
      return profile ? [[method.name, { ...profile, study: run.study }]] : [];
    }),
  );
}

const isOfMeans = ({ interact, meanLeads }: Profile): boolean => !interact && !meanLeads;

interface Props {
  study: Study;
  work: Work;
  gene: number;
  /** −1 for the gene's strongest. */
  variant: number;
  partner?: number;
}

/** A gene's ordinary eQTL, at its locus and in the individuals. A scan of another kind adds a figure of its own. */
export function GeneFigures({ study, work, gene, variant, partner = -1 }: Props): ReactElement {
  const context = { study, work, details: screenDetails };
  const profiles = profilesOn(study, work);
  const profile = [...profiles.values()].find((own) => own.study === study && isOfMeans(own)) ?? {
    scope: scanScope(study.catalog, null),
  };
  const numberOf = (id: string): number => indexOfId(study.catalog.variants, id);
  const people = later([study, work, gene, variant, partner], async function* () {
    if (!isWhole(study)) return;
    const lines = geneLines(work, study.catalog.genes.ids[gene]).filter(({ analysis }) => profiles.has(analysis.name));
    if (variant >= 0 && partner >= 0) {
      const tested = lines
        .flatMap(({ found }) => found?.pairs ?? [])
        .find(({ a, b, given }) => given && [variant, partner].every((end) => [a, b].map(numberOf).includes(end)));
      yield await twoLocusFigures(study, { gene, a: variant, b: partner, given: tested?.given?.map(numberOf) ?? [] });
      return;
    }
    const tests = variant < 0 ? await geneTests(context, gene, profile) : undefined;
    const shown = tests ? usualLead(study.catalog, profile, gene, tests) : variant;
    const figures = shown === undefined ? [] : await scanPeopleFigures(study, gene, shown, profile);
    for (const { analysis, found } of lines) {
      const [own, leads] = [profiles.get(analysis.name), (found?.loci ?? []).map((locus) => numberOf(locus.variant))];
      const lead = variant < 0 ? leads.at(0) : leads.length > 0 ? variant : undefined;
      const itsLead =
        own && lead !== undefined ? indexOfId(own.study.catalog.variants, variantId(study.catalog, lead)) : -1;
      if (own && !isOfMeans(own) && itsLead >= 0) {
        figures.push(...(await scanPeopleFigures(own.study, gene, itsLead, own)));
      }
    }
    yield figures;
  });
  return (
    <>
      <LocusFigures group={locusGroup(context, gene, variant, profile)} study={study} />
      <Figures group={people} />
      <NoIndividuals study={study} />
    </>
  );
}
