import { type Features, type Locus, buildLoci, hasPositions, lociOf } from './catalog';
import { chromosomeName, plinkChromosomes, sortChromosomes } from '../../formats/chromosomes';
import type { Matrix, Note, Positions, StudyContents } from '../../formats/contents';
import type { Dataset } from '../load/dataset';
import { distinctIds, withoutVersion } from './feature-ids';
import { InputError } from '../../base/input-error';
import { LocusIndex } from './locus-index';
import { stackPositions } from '../load/stack';
import { counted, someOf } from '../../base/words';

/** A table of positions, and the rows of it that belong to each feature. */
interface Placement {
  table: Positions;
  rowsOf: (feature: number) => number[];
}

function groupRows(keys: string[]): Map<string, number[]> {
  const rows = new Map<string, number[]>();
  keys.forEach((key, row) => {
    const group = rows.get(key);
    if (group) group.push(row);
    else rows.set(key, [row]);
  });
  return rows;
}

/** A position file wins over the positions inside the matrix's own file. */
function place(matrix: Matrix, tables: Positions[], noun: string): Placement {
  const table = stackPositions(tables);
  const { ids, positions } = matrix;
  const own: Placement | undefined = positions && { table: positions, rowsOf: (feature) => [feature] };
  if (tables.length === 0) return own ?? { table, rowsOf: () => [] };

  const lookups = [table.ids, table.ids.map(withoutVersion), table.symbols].map(groupRows);
  const rowsOf = (feature: number): number[] =>
    lookups[0].get(ids[feature]) ?? lookups[1].get(withoutVersion(ids[feature])) ?? lookups[2].get(ids[feature]) ?? [];
  if (!ids.some((_, feature) => rowsOf(feature).length > 0)) {
    if (own) return own;
    throw new InputError(
      `${table.source} has a position for none of the ${noun}s in ${matrix.source}. ` +
        `It names ${someOf(table.ids)}, where the ${noun}s are ${someOf(ids)}.`,
    );
  }
  if (!own || own.table.unit !== table.unit) return { table, rowsOf };
  return {
    table: stackPositions([table, own.table]),
    rowsOf: (feature) => (rowsOf(feature).length > 0 ? rowsOf(feature) : [table.ids.length + feature]),
  };
}

function namesIn({ chromosomes }: Positions): string[] {
  return [...new Set(chromosomes)].filter(Boolean);
}

function featuresFrom(
  ids: string[],
  { table, rowsOf }: Placement,
  indexOf: Map<string, number>,
  symbols?: string[],
): Features {
  const locusAt = (row: number): Locus => ({
    chromosome: indexOf.get(table.chromosomes[row]) ?? -1,
    start: table.starts[row],
    end: table.ends[row],
  });
  return {
    ids,
    symbols: ids.map((_, i) => symbols?.[i] || (table.symbols[rowsOf(i)[0]] ?? '')),
    loci: buildLoci(ids.length, (i) =>
      rowsOf(i)
        .map(locusAt)
        .filter(({ chromosome }) => chromosome >= 0),
    ),
  };
}

/** A position file wins here too, but one with bases alone leaves the matrix's own map standing. */
function geneticMap({ ids, positions }: Matrix, { table, rowsOf }: Placement): Float64Array | undefined {
  const [given, own] = [table.centimorgans, positions?.centimorgans];
  if (!given && !own) return undefined;
  const map = Float64Array.from(ids, (_, variant) => {
    const places = given ? rowsOf(variant).map((row) => given[row]) : [];
    return places.find(Number.isFinite) ?? own?.[variant] ?? NaN;
  });
  return map.some(Number.isFinite) ? map : undefined;
}

function nameOverlappedGenes(variants: Features, landmarks: Features): void {
  const index = new LocusIndex(landmarks);
  variants.symbols.forEach((given, variant) => {
    const overlapped = lociOf(variants, variant).flatMap((locus) => [...index.near(locus, 0)]);
    const names = new Set(overlapped.map((gene) => landmarks.symbols[gene] || landmarks.ids[gene]));
    variants.symbols[variant] = given || [...names].slice(0, 3).join(', ') + (names.size > 3 ? ', …' : '');
  });
}

function noteUnplaced({ ids, loci }: Features, source: string, noun: string, notes: Note[]): void {
  const unplaced = ids.filter((_, i) => loci.first[i] === loci.first[i + 1]);
  if (unplaced.length === 0 || unplaced.length === ids.length) return;
  notes.push({ source, text: `No position for ${counted(unplaced.length, noun)}: ${someOf(unplaced)}.` });
}

/** Gives variants and genes their names, positions and symbols. */
export function annotate(
  genotypes: Matrix,
  expression: Matrix,
  contents: StudyContents,
  notes: Note[],
): Dataset['catalog'] {
  const ofVariants = place(genotypes, contents.variantPositions, 'variant');
  const ofGenes = place(expression, contents.genePositions, 'gene');
  const known = contents.genePositions.length > 0 ? stackPositions(contents.genePositions) : ofGenes.table;

  const geneNames = new Map([...namesIn(ofGenes.table), ...namesIn(known)].map((text) => [text, chromosomeName(text)]));
  const fromPlink = plinkChromosomes(new Set(geneNames.values()));
  const variantNames = new Map(
    namesIn(ofVariants.table).map((text) => [text, fromPlink.get(chromosomeName(text)) ?? chromosomeName(text)]),
  );
  const chromosomes = sortChromosomes(new Set([...geneNames.values(), ...variantNames.values()]));
  const indexOfName = new Map(chromosomes.map((name, i) => [name, i]));
  const indexOf = (names: Map<string, string>): Map<string, number> =>
    new Map([...names].map(([text, name]) => [text, indexOfName.get(name) ?? -1]));

  const variants = featuresFrom(distinctIds(genotypes, notes), ofVariants, indexOf(variantNames));
  const genes = featuresFrom(distinctIds(expression, notes), ofGenes, indexOf(geneNames), expression.symbols);
  const landmarks = featuresFrom(known.ids, { table: known, rowsOf: (row) => [row] }, indexOf(geneNames));
  const { unit } = ofVariants.table;
  if (unit === 'bp' && hasPositions(landmarks)) nameOverlappedGenes(variants, landmarks);
  noteUnplaced(variants, ofVariants.table.source, 'variant', notes);
  noteUnplaced(genes, ofGenes.table.source, 'gene', notes);

  const alleles = genotypes.alleles ?? variants.ids.map(() => '');
  const { otherAlleles } = genotypes;
  const centimorgans = geneticMap(genotypes, ofVariants);
  return {
    variants: {
      ...variants,
      alleles,
      ...(otherAlleles?.some(Boolean) && { otherAlleles }),
      ...(centimorgans && { centimorgans }),
    },
    genes,
    landmarks,
    chromosomes,
    unit,
  };
}
