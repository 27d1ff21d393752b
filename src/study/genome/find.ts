// One box finds a gene, a variant or a place.
import { least } from 'd3';
import { parseBases } from '../../base/setting';
import { chromosomeName } from '../../formats/variants/chromosomes';
import { indicesWhere } from '../../numerics/arrays/indices';
import { findText } from '../../numerics/arrays/texts';
import { chromosomeOf, firstLocus, type Catalog } from './catalog';
import { geneFinder, indexOfId } from './feature-ids';
import { LocusIndex } from './locus-index';

export type Found = { gene: number } | { variant: number };

function nearestOnMap({ variants, unit }: Catalog, chromosome: number, centimorgans: number): number | undefined {
  const at = (variant: number): number =>
    (unit === 'cM' ? firstLocus(variants, variant)?.start : variants.centimorgans?.[variant]) ?? NaN;
  const onIt = indicesWhere(variants.ids.length, (variant) => chromosomeOf(variants, variant) === chromosome);
  return least(onIt, (variant) => Math.abs(at(variant) - centimorgans));
}

/** The variant nearest to a place such as chr3:201,000, 3:201kb, 3:100-200kb or 3:20-40cM. A bare number is in the map's unit. */
function atPlace(catalog: Catalog, text: string): number | undefined {
  const [, name, from, to = from] = /^(\S+?)[: ]\s*([\d.,]+\s*[a-z]*)(?:\s*[-–]\s*(.+))?$/i.exec(text) ?? [];
  const chromosome = name ? catalog.chromosomes.indexOf(chromosomeName(name)) : -1;
  if (chromosome < 0) return undefined;
  const lastUnit = /[a-z]+$/i.exec(to)?.[0] ?? '';
  if (/^cm$/i.test(lastUnit || catalog.unit)) {
    return nearestOnMap(catalog, chromosome, (parseFloat(from) + parseFloat(to)) / 2);
  }
  const middle = (parseBases(/\d$/.test(from) ? from + lastUnit : from) + parseBases(to)) / 2;
  return Number.isNaN(middle) || catalog.unit === 'cM'
    ? undefined
    : new LocusIndex(catalog.variants).nearest({ chromosome, start: middle, end: middle });
}

/** A variant by its ID or by its place. */
export function variantNamed(catalog: Catalog, text: string): number | undefined {
  const exact = indexOfId(catalog.variants, text);
  return exact >= 0 ? exact : atPlace(catalog, text);
}

/** An exact name comes first, then one in another case, and then a place. The start of a name finds nothing: POL3 is not POL30. */
export function findIn(catalog: Catalog, typed: string): Found | undefined {
  const { genes, variants } = catalog;
  const [text, lower] = [typed.trim(), typed.trim().toLowerCase()];
  const tries: ['gene' | 'variant', () => number | undefined][] = [
    ['gene', () => genes.ids.findIndex((id, gene) => id === text || genes.symbols[gene] === text)],
    ['variant', () => indexOfId(variants, text)],
    ['gene', () => geneFinder(genes)(text).at(0)],
    ['variant', () => Math.max(indexOfId(variants, lower), indexOfId(variants, text.toUpperCase()))],
    ['variant', () => atPlace(catalog, text)],
    ['variant', () => findText(variants.ids, (id) => id.toLowerCase() === lower)],
  ];
  for (const [kind, find] of text ? tries : []) {
    const number = find() ?? -1;
    if (number >= 0) return kind === 'gene' ? { gene: number } : { variant: number };
  }
  return undefined;
}

const MOST_SUGGESTIONS = 12;

/** The names of the first genes that start with what has been typed, for the user to choose from. */
export function suggestGenes({ genes: { ids, symbols } }: Catalog, typed: string): string[] {
  const start = typed.trim().toLowerCase();
  const names = start ? [...symbols, ...ids].filter((name) => name.toLowerCase().startsWith(start)) : [];
  return [...new Set(names)].slice(0, MOST_SUGGESTIONS);
}
