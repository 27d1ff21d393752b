// What the user should know where the positions of variants and genes do not fit each other.
import { basesText, someOf } from '../../base/words';
import { pick } from '../../numerics/arrays/indices';
import { distinctIn, type Numbers } from '../../numerics/arrays/numbers';
import { hasPositions, lociOf, type Catalog, type Loci } from './catalog';
import { LocusIndex } from './locus-index';

type Placed = Pick<Catalog, 'variants' | 'genes' | 'chromosomes' | 'unit'>;

const FEWEST_CHROMOSOMES = 5;
/** A chromosome's variants end early if the last is at under this share of its last gene's position, and this many bases before it. */
const EARLY = { share: 0.8, bases: 20e6 };

function lastPositions({ chromosome, start }: Loci, chromosomes: number): Float64Array {
  const last = new Float64Array(chromosomes);
  for (let i = 0; i < start.length; i++) last[chromosome[i]] = Math.max(last[chromosome[i]], start[i]);
  return last;
}

/** The two may be on different scales, as when a map in centimorgans was multiplied by a million. */
function scaleWarnings({ variants, genes, chromosomes }: Placed): string[] {
  const [ofVariants, ofGenes] = [variants, genes].map(({ loci }) => lastPositions(loci, chromosomes.length));
  const shared = [...chromosomes.keys()].filter((own) => ofVariants[own] > 0 && ofGenes[own] > 0);
  const early = shared.filter(
    (own) => ofVariants[own] < Math.min(EARLY.share * ofGenes[own], ofGenes[own] - EARLY.bases),
  );
  if (shared.length < FEWEST_CHROMOSOMES || 2 * early.length < shared.length) return [];
  const [variant, gene] = [ofVariants, ofGenes].map((last) => Math.round(last[early[0]] / 1e6));
  return [
    `On ${early.length} of ${shared.length} chromosomes, the variants end long before the genes do. On chromosome ${chromosomes[early[0]]} they end at ${variant} Mb, and the genes at ${gene} Mb. ` +
      'If the variants’ positions are really from a genetic map, or another genome build, some cis eQTLs will be called trans and may look like a hotspot.',
  ];
}

export function positionWarnings(catalog: Placed, cisDistance: number): string[] {
  const { variants, genes, unit, chromosomes } = catalog;
  if (!hasPositions(variants) || !hasPositions(genes)) return [];
  if (unit === 'cM') {
    return [
      'Variant positions are in centimorgans, so an eQTL on its gene’s own chromosome cannot be called cis or trans.',
    ];
  }
  const index = new LocusIndex(variants);
  const anyCis = genes.ids.some((_, i) => lociOf(genes, i).some((locus) => index.near(locus, cisDistance).length > 0));
  if (anyCis) return scaleWarnings(catalog);
  const named = (used: Numbers): string => someOf(pick(chromosomes, distinctIn(used)));
  return [
    `No variant lies within ${basesText(cisDistance)} of any gene, so nothing can be cis. Check the positions: ` +
      `variants are on ${named(variants.loci.chromosome)}, and genes on ${named(genes.loci.chromosome)}.`,
  ];
}
