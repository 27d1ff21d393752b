// Positions of variants and genes that seem to be on different scales, as when a map in centimorgans was multiplied by a million.
import type { Catalog, Loci } from './catalog';

const FEWEST_CHROMOSOMES = 5;
/** A chromosome's variants end early if the last is at under this share of its last gene's position, and this many bases before it. */
const EARLY = { share: 0.8, bases: 20e6 };

function lastPositions({ chromosome, start }: Loci, chromosomes: number): Float64Array {
  const last = new Float64Array(chromosomes);
  for (let i = 0; i < start.length; i++) last[chromosome[i]] = Math.max(last[chromosome[i]], start[i]);
  return last;
}

export function coverageWarnings({
  variants,
  genes,
  chromosomes,
  unit,
}: Pick<Catalog, 'variants' | 'genes' | 'chromosomes' | 'unit'>): string[] {
  if (unit !== 'bp') return [];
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
