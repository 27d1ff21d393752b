import { unpackList } from '../../formats/disk/variant-list';
import type { VariantList } from '../../formats/disk/file-index';
import { indicesWhere } from '../../numerics/arrays/indices';
import { distinctIn } from '../../numerics/arrays/numbers';
import { asStrings, codeTexts, selectTexts, textAt } from '../../numerics/arrays/texts';
import { buildLoci, hasPositions, lociOf, type Features, type Genes, type Locus, type Variants } from './catalog';
import { chromosomeAliases, extentsOf } from './aliases';
import { extentsIn, lociIn } from './listed-variants';
import { withSpelledPlaces } from './spelled-places';
import { chromosomeName, isOutsidePrimaryAssembly, sortChromosomes } from '../../formats/variants/chromosomes';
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

/** Of a feature's copies, those on the primary assembly decide. Y's copy of a pseudoautosomal gene is X's. */
function primaryRows({ chromosomes }: Positions, rows: number[]): number[] {
  if (rows.length < 2) return rows;
  const names = rows.map((row) => chromosomeName(chromosomes[row]));
  const primary = rows.filter(
    (_, i) => !isOutsidePrimaryAssembly(names[i]) && !(names[i] === 'Y' && names.includes('X')),
  );
  return primary.length > 0 ? primary : rows;
}

function finder(table: Positions, ids: string[]): Placement['rowsOf'] {
  const lookups = [table.ids, table.ids.map(withoutVersion), table.symbols].map(groupRows);
  return (feature) =>
    primaryRows(
      table,
      lookups[0].get(ids[feature]) ??
        lookups[1].get(withoutVersion(ids[feature])) ??
        lookups[2].get(ids[feature]) ??
        [],
    );
}

/** Bases win over centimorgans; and then a position file over the positions inside the matrix's own file. */
function place(matrix: Matrix, given: Positions[], noun: string): Placement {
  const hasBases = [...given, matrix.positions].some(
    (table) => table?.unit === 'bp' && table.chromosomes.some(Boolean),
  );
  const tables = given.filter(({ unit }) => !hasBases || unit === 'bp');
  const table = stackPositions(tables);
  const { ids, groups, positions } = matrix;
  const own: Placement | undefined = positions && { table: positions, rowsOf: (feature) => [feature] };
  if (tables.length === 0 || ids.length === 0) return own ?? { table, rowsOf: () => [] };

  const [byId, byGroup] = [finder(table, ids), groups && finder(table, groups)];
  // A phenotype with no position of its own takes its group's.
  const rowsOf = (feature: number): number[] =>
    byGroup && groups?.[feature] && byId(feature).length === 0 && !positions?.chromosomes[feature]
      ? byGroup(feature)
      : byId(feature);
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
): Genes {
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

/** With the strand and the exons of each gene's first row. */
function genesFrom(...[ids, placement, ...rest]: Parameters<typeof featuresFrom>): Genes {
  const { strands, exons } = placement.table;
  const rows = strands || exons ? ids.map((_, gene) => placement.rowsOf(gene)[0]) : [];
  return {
    ...featuresFrom(ids, placement, ...rest),
    ...(strands && { strands: rows.map((row) => strands[row] ?? 0) }),
    ...(exons && { exons: rows.map((row) => exons[row] ?? []) }),
  };
}

/** A position file wins here too, but one with bases alone leaves the matrix's own map standing. */
function geneticMap({ ids, positions }: Matrix, tables: Positions[]): Float64Array | undefined {
  const table = stackPositions(tables.filter(({ centimorgans }) => centimorgans));
  const [given, own] = [table.centimorgans, positions?.centimorgans];
  if (!given && !own) return undefined;
  const rowsOf = finder(table, ids);
  const map = Float64Array.from(ids, (_, variant) => {
    const places = given ? rowsOf(variant).map((row) => given[row]) : [];
    return places.find(Number.isFinite) ?? own?.[variant] ?? NaN;
  });
  return map.some(Number.isFinite) ? map : undefined;
}

/** A variant's own symbol, or else the genes that it lies in. */
function withOverlappedGenes(variants: Variants, landmarks: Genes): Variants {
  const index = new LocusIndex(landmarks);
  const nameOf = (gene: number): string => landmarks.symbols[gene] || landmarks.ids[gene];
  const symbols = codeTexts(variants.ids.length, (variant) => {
    const given = textAt(variants.symbols, variant);
    if (given) return given;
    const names: string[] = [];
    for (const locus of lociOf(variants, variant)) {
      for (const gene of index.near(locus, 0)) if (!names.includes(nameOf(gene))) names.push(nameOf(gene));
    }
    return names.length === 1 ? names[0] : names.slice(0, 3).join(', ') + (names.length > 3 ? ', …' : '');
  });
  return { ...variants, symbols: Array.isArray(variants.ids) ? asStrings(symbols) : symbols };
}

function noteUnplaced({ ids, loci }: Features, source: string, noun: string, notes: Note[]): void {
  const unplaced = indicesWhere(ids.length, (i) => loci.first[i] === loci.first[i + 1]);
  if (unplaced.length === 0 || unplaced.length === ids.length) return;
  const names = asStrings(selectTexts(ids, unplaced));
  notes.push({ source, text: `No position for ${counted(unplaced.length, noun)}: ${someOf(names)}.` });
}

/** Genes in centimorgans cannot be set beside variants in bases. */
function comparable(ofGenes: Placement, { table }: Placement, notes: Note[]): Placement {
  if (ofGenes.table.unit === 'bp' || table.unit === 'cM') return ofGenes;
  const { source, chromosomes } = ofGenes.table;
  notes.push({
    source,
    text: 'The genes’ positions are in centimorgans and the variants’ in bases, so the genes’ are not used.',
  });
  return { ...ofGenes, table: { ...ofGenes.table, chromosomes: chromosomes.map(() => '') } };
}

function namesOf(tables: Positions[], aliases: Map<string, string>, notes: Note[]): Map<string, string> {
  if (aliases.size > 0) {
    const pairs = Array.from(aliases, ([from, to]) => `${from} as ${to}`);
    notes.push({
      source: tables[0].source,
      text: `To match the other positions, chromosomes are read by other names: ${pairs.slice(0, 4).join(', ')}${pairs.length > 4 ? ' and so on' : ''}.`,
    });
  }
  return new Map(
    tables.flatMap(namesIn).map((text) => [text, aliases.get(chromosomeName(text)) ?? chromosomeName(text)]),
  );
}

/** The chromosomes that only the variants have, or only the genes. */
function unsharedChromosomes(
  variants: Features,
  genes: Features,
  landmarks: Features,
  chromosomes: string[],
  source: string,
  notes: Note[],
): number[] {
  const [withVariants, withGenes] = [
    new Set(distinctIn(variants.loci.chromosome)),
    new Set([...genes.loci.chromosome, ...landmarks.loci.chromosome]),
  ];
  const barren = [...new Set(genes.loci.chromosome)]
    .filter((chromosome) => !withVariants.has(chromosome))
    .sort((a, b) => a - b);
  if (barren.length > 0 && withVariants.size > 0) {
    const text = `${counted(barren.length, 'chromosome has', 'chromosomes have')} genes and no variants: ${someOf(
      barren.map((index) => chromosomes[index]),
      5,
    )}.`;
    notes.push({ source, text });
  }
  return [...chromosomes.keys()].filter((chromosome) => withVariants.has(chromosome) !== withGenes.has(chromosome));
}

function heldVariants(genotypes: Matrix, features: Features, tables: Positions[]): Variants {
  const { ids, alleles = ids.map(() => ''), otherAlleles } = genotypes;
  const centimorgans = geneticMap(genotypes, tables);
  return {
    ...features,
    alleles,
    ...(otherAlleles?.some(Boolean) && { otherAlleles }),
    ...(centimorgans && { centimorgans }),
  };
}

function listedVariants(list: VariantList, source: string, numberOf: Map<string, number>, notes: Note[]): Variants {
  const { ids, alleles, otherAlleles, centimorgans } = list;
  return {
    ids: distinctIds({ source, ids }, notes),
    symbols: codeTexts(ids.length, () => ''),
    loci: lociIn(list, numberOf),
    alleles,
    ...(otherAlleles.from.some(Boolean) && { otherAlleles }),
    ...(centimorgans && { centimorgans }),
  };
}

/** Gives variants and genes their names, positions and symbols. Where there is a `list`, it has the variants. */
export function annotate(
  read: Matrix,
  expression: Matrix,
  contents: StudyContents,
  notes: Note[],
  list?: VariantList,
): Dataset['catalog'] {
  // Places that come from elsewhere are looked up by name.
  if (list && (contents.variantPositions.length > 0 || !list.chromosomes.from.some(Boolean))) {
    return annotate({ ...read, ...unpackList(list, read.source) }, expression, contents, notes);
  }
  const genotypes = list
    ? { ...read, positions: extentsIn(list, read.source) }
    : contents.variantPositions.length > 0
      ? read
      : withSpelledPlaces(read, notes);
  const ofVariants = place(genotypes, contents.variantPositions, 'variant');
  const ofGenes = comparable(place(expression, contents.genePositions, 'gene'), ofVariants, notes);
  const listed = contents.genePositions.filter(({ unit }) => unit === 'bp');
  const known = listed.length > 0 ? stackPositions(listed) : ofGenes.table;

  const aliases = chromosomeAliases(extentsOf([ofVariants.table]), extentsOf([ofGenes.table, known]));
  const geneNames = namesOf([ofGenes.table, known], aliases.genes, notes);
  const variantNames = namesOf([ofVariants.table], aliases.variants, notes);
  const chromosomes = sortChromosomes(new Set([...geneNames.values(), ...variantNames.values()]));
  const indexOfName = new Map(chromosomes.map((name, i) => [name, i]));
  const indexOf = (names: Map<string, string>): Map<string, number> =>
    new Map([...names].map(([text, name]) => [text, indexOfName.get(name) ?? -1]));

  const numberOf = indexOf(variantNames);
  const variants = list
    ? listedVariants(list, read.source, numberOf, notes)
    : heldVariants(
        genotypes,
        featuresFrom(distinctIds(genotypes, notes), ofVariants, numberOf),
        contents.variantPositions,
      );
  const { symbols, groups } = expression;
  const genes = {
    ...genesFrom(distinctIds(expression, notes), ofGenes, indexOf(geneNames), symbols),
    ...(groups && { groups }),
  };
  const landmarks = genesFrom(known.ids, { table: known, rowsOf: (row) => [row] }, indexOf(geneNames));
  const { unit } = ofVariants.table;
  noteUnplaced(variants, ofVariants.table.source, 'variant', notes);
  noteUnplaced(genes, ofGenes.table.source, 'gene', notes);

  return {
    variants: unit === 'bp' && hasPositions(landmarks) ? withOverlappedGenes(variants, landmarks) : variants,
    genes,
    landmarks,
    chromosomes,
    unshared: unsharedChromosomes(variants, genes, landmarks, chromosomes, ofGenes.table.source, notes),
    unit,
  };
}
