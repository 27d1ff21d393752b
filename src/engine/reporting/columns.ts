// The columns that name variants and genes, for any table.
import { numberColumn, type Column } from '../../base/table';
import { thousands } from '../../base/words';
import type { Columns } from '../../numerics/matrices/columns';
import { textAt } from '../../numerics/arrays/texts';
import { describeScale } from '../../study/expression/scale';
import { firstLocus, geneName, hasPositions, locationOf, type Catalog, type Locus } from '../../study/genome/catalog';
import type { Units } from '../egenes/describe-leads';
import { areNearby, NEARBY_MEANING } from '../epistasis/pairs';

type Lookup = ArrayLike<number>;

export function geneColumn(catalog: Catalog, gene: Lookup): Column {
  return {
    name: 'gene',
    title: 'Gene',
    kind: 'text',
    feature: gene,
    value: (row) => catalog.genes.ids[gene[row]],
    label: (row) => geneName(catalog, gene[row]),
  };
}

export function symbolColumn({ genes }: Catalog, gene: Lookup): Column {
  return { name: 'symbol', kind: 'text', feature: gene, value: (row) => genes.symbols[gene[row]] };
}

export function variantColumn({ variants }: Catalog, variant: Lookup, name = 'variant', title = 'Variant'): Column {
  return { name, title, kind: 'text', feature: variant, value: (row) => textAt(variants.ids, variant[row]) };
}

export function alleleColumn({ variants }: Catalog, variant: Lookup, name = 'effect_allele'): Column {
  return { name, kind: 'text', feature: variant, value: (row) => textAt(variants.alleles, variant[row]) };
}

export function locationColumn(
  catalog: Catalog,
  variant: Lookup,
  gene: Lookup,
  name = 'location',
): Column & { kind: 'text' } {
  return {
    name,
    title: 'Location',
    help: 'cis: near the gene, or in LD with it. trans: elsewhere. ambiguous: a position is missing, or several disagree.',
    kind: 'text',
    value: (row) => locationOf(catalog, variant[row], gene[row]),
  };
}

/** `chr` and `pos` in files, and one column on screen, which follows the variant's. */
export function placeColumns(
  { variants, chromosomes, unit }: Catalog,
  variant: Lookup,
  after = 'variant',
  suffix = '',
): Column[] {
  const locusAt = (row: number): Locus | undefined => firstLocus(variants, variant[row]);
  const chromosomeAt = (row: number): string => chromosomes[locusAt(row)?.chromosome ?? -1] ?? '';
  return [
    {
      name: `chr${suffix}`,
      title: hasPositions(variants) ? `Chr:${unit === 'bp' ? 'position' : 'cM'}` : undefined,
      after,
      kind: 'text',
      feature: variant,
      value: chromosomeAt,
      label: (row) => chromosomeAt(row) && `${chromosomeAt(row)}:${Number(locusAt(row)?.start.toFixed(2))}`,
    },
    { name: `pos${suffix}`, kind: 'count', value: (row) => locusAt(row)?.start ?? NaN },
  ];
}

export function supportedColumn(value: (row: number) => boolean, help: string, after?: string): Column {
  return { name: 'supported', title: 'Significant', help, after, kind: 'flag', value };
}

/** The unit of a slope on transformed expression. A result from version 1 does not record it. */
export function slopeUnit(units: Units | null): string {
  return units ? { 'rank-normal': ' (SD)', none: ' (as given)' }[units.transform] : '';
}

/** A stretch of a chromosome, in the unit that suits it. */
export function stretchText({ unit }: Catalog, start: number, end: number): string {
  if (Number.isNaN(start)) return '';
  const [name, per] = unit === 'cM' ? ['cM', 1] : end < 2e6 ? ['kb', 1e3] : ['Mb', 1e6];
  if (start === end) return `${Number((start / per).toPrecision(5))} ${name}`;
  const decimals = Math.max(0, Math.min(3, 1 - Math.floor(Math.log10((end - start) / per))));
  return `${(start / per).toFixed(decimals)}–${(end / per).toFixed(decimals)} ${name}`;
}

/** `start` and `end` in files, and one column on screen. */
export function intervalColumns(catalog: Catalog, { start, end }: Columns<'start' | 'end'>, after?: string): Column[] {
  const shown: Column = {
    name: 'interval',
    title: hasPositions(catalog.variants) ? 'Interval' : undefined,
    help: 'Within 1.5 LOD of the lead, widened to the next variant on each side.',
    after,
    isScreenOnly: true,
    kind: 'text',
    value: (row) => stretchText(catalog, start[row], end[row]),
  };
  return [numberColumn('count', start, { name: 'start' }), numberColumn('count', end, { name: 'end' }), shown];
}

export function effectColumns({ effect, effectSe }: Columns<'effect' | 'effectSe'>, units: Units | null): Column[] {
  const help = units ? `The change for each copy of the effect allele, in ${describeScale(units.scale)}.` : undefined;
  return [
    numberColumn('number', effect, {
      name: 'effect',
      title: units ? `Effect (${units.scale.isLog ? 'log2' : 'as given'})` : undefined,
      help,
    }),
    numberColumn('number', effectSe, { name: 'effect_se', title: units ? 'SE' : undefined }),
  ];
}

export function explainedColumn(rSquared: Float64Array): Column {
  return numberColumn('number', rSquared, {
    name: 'r2',
    title: 'r²',
    help: 'The share of the gene’s transformed variance that it adds to the other loci, after the covariates.',
  });
}

export function nearbyColumn(catalog: Catalog, { a, b }: Columns<'a' | 'b'>): Column {
  return {
    name: 'nearby',
    title: 'Nearby',
    help: NEARBY_MEANING,
    kind: 'flag',
    value: (row) => areNearby(catalog, a[row], b[row]),
  };
}

/** Where a variant is, as people say it; or its ID, if it has no position. */
export function placeText({ variants, chromosomes, unit }: Catalog, variant: number): string {
  const locus = firstLocus(variants, variant);
  if (!locus) return textAt(variants.ids, variant);
  const { chromosome, start } = locus;
  const along =
    unit === 'cM'
      ? `${start.toFixed(1)} cM`
      : start < 2e6
        ? `${thousands(Math.round(start / 1e3))} kb`
        : `${(start / 1e6).toFixed(2)} Mb`;
  return `${chromosomes[chromosome].length <= 4 ? 'chr' : ''}${chromosomes[chromosome]} ${along}`;
}

/** Where some leads of one locus are: the stretch that they span or, for a single one, its place and any gene that it overlaps. */
export function locusText(catalog: Catalog, leads: number[]): string {
  const loci = [...new Set(leads)].flatMap((lead) => firstLocus(catalog.variants, lead) ?? []);
  const [place, symbol] = [placeText(catalog, leads[0]), textAt(catalog.variants.symbols, leads[0])];
  if (loci.length < 2) return symbol ? `${place} (${symbol})` : place;
  const starts = loci.map(({ start }) => start);
  return `${place.split(' ')[0]} ${stretchText(catalog, Math.min(...starts), Math.max(...starts))}`;
}
