// A cross's study tests positions. The methods that need genotypes take its markers, with their missing calls filled.
import { InputError } from '../../base/input-error';
import { remembered } from '../../base/remembered';
import type { Kept } from '../load/kept';
import { studyFrom, type WholeStudy } from '../study';

function keptMarkers({ markers, traits, ...kept }: Kept): Kept {
  return { ...kept, variants: markers ?? kept.variants, ...(traits && { traits: keptMarkers(traits) }) };
}

export function hasMarkers({ origin }: WholeStudy): boolean {
  return origin.kept.markers?.length !== 0;
}

/** Any other study comes back as it is. */
export const onMarkers = remembered((study: WholeStudy): WholeStudy => {
  const { origin, settings, simulated } = study;
  if (!origin.kept.markers) return study;
  if (!hasMarkers(study)) {
    throw new InputError(
      'This analysis needs the genotypes at markers, and the study has only founder probabilities. Scans, hotspots, traits, mediation and contexts can take those.',
    );
  }
  return { ...studyFrom({ ...origin, kept: keptMarkers(origin.kept) }, settings), simulated };
});

/** For a summary or a check, which any genotypes will serve. */
export function onMarkersIfAny(study: WholeStudy): WholeStudy {
  return hasMarkers(study) ? onMarkers(study) : study;
}
