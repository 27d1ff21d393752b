import { narrow } from '../../numerics/matrices/matrix-view';
import { settingsWithin } from '../../study/contexts/sets';
import { filterVariants } from '../../study/load/filter-variants';
import { filterGenes } from '../../study/load/filters';
import type { StudySettings } from '../../study/settings';
import { studyFrom, type Subject, type WholeStudy } from '../../study/study';

export function isNarrowed({ region, variants, genes }: StudySettings): boolean {
  return region !== null || variants.length + genes.length > 0;
}

/**
 * The study's samples and covariates, without its region or its lists of variants and genes. Outside the region, a file
 * that was read in part still has its background: a random draw of variants from the whole genome.
 */
export async function wholeGenomeOf({ origin, settings: given }: WholeStudy): Promise<Subject> {
  const { dataset, kept, shelf } = origin;
  const settings = { ...settingsWithin(dataset, given), region: null, variants: [], genes: [] };
  const passing = await filterVariants(dataset, shelf, kept.samples, settings, []);
  const variants = kept.markers ? passing.variants : (passing.markers ?? passing.variants);
  const expression = narrow(dataset.expression, kept.samples);
  const genes = filterGenes(dataset.catalog.genes, expression, settings, [], kept.libraries !== undefined);
  return studyFrom(
    { ...origin, kept: { ...kept, variants, genes, cisSpans: undefined, relatedness: undefined } },
    settings,
  );
}
