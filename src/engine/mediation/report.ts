// The tables and the words of a mediation scan, for a trait's loci and for a gene's.
import { numberColumn, type Column, type Table } from '../../base/table';
import { counted, listOf } from '../../base/words';
import { pick } from '../../numerics/arrays/indices';
import { rowAt, type Columns } from '../../numerics/matrices/columns';
import { chromosomeOf, firstLocus, geneName, type Catalog, type Locus } from '../../study/genome/catalog';
import { indexOfId } from '../../study/genome/feature-ids';
import { geneColumn, symbolColumn } from '../reporting/columns';
import { bestModelOf, MEDIATION_LIMIT, rowsAtLocus, type Mediation } from './mediate';
import { DECISIVE, explainedBy, leastEqtlLod, marginOf } from './models';

const MOST_NAMED = 5;
/** With fewer, a model seldom leads by enough to be chosen. */
const FEW_INDIVIDUALS = 100;

/** `target` is a number among the names, and `number` counts a target's loci from 1. `start` and `end` bound the interval. */
export interface Mediated {
  names: string[];
  loci: Columns<'target' | 'number' | 'variant' | 'start' | 'end'>;
  mediation: Mediation;
}

export const MEDIATION_CAVEAT =
  'These genes are candidates, and are not shown to be causes. Something unmeasured that moves both a gene and the target can make that gene look causal, and noise in a true mediator can hide it.';

export const MEDIATION_CITATIONS = [
  'Chick, Munger, Simecek and others (2016). Defining the consequences of genetic variation on a proteome-wide scale. Nature 534, 500–505.',
  'Schadt, Lamb, Yang and others (2005). An integrative genomics approach to infer causal associations between gene expression and disease. Nature Genetics 37, 710–717.',
];

export const mediationMethod = (catalog: Catalog): string =>
  `For mediation, each gene’s expression was added in turn as a covariate at the locus, and the LOD with and without it was computed in the same individuals (Chick and others, 2016). Genes with a LOD of at least ${leastEqtlLod(catalog)} at the locus were candidates, for which the causal, reactive and independent models were compared by BIC (Schadt and others, 2005). Going down the candidates, a gene was called causal if that model led by at least ${DECISIVE}, the locus’s LOD fell by at least 1.3, and the gene lowered the target’s BIC by ${DECISIVE} given the locus and the genes already called.`;

/** A gene goes by its symbol. */
export function targetName(catalog: Catalog, { names, loci }: Mediated, locus: number): string {
  const name = names[loci.target[locus]];
  return catalog.genes.symbols[indexOfId(catalog.genes, name)] || name;
}

export const PLACES = { inside: 'in the interval', linked: 'same chromosome', apart: 'another chromosome' };

/** Where a gene is from a locus. An interval in centimorgans cannot be compared with a gene's bases. */
export function placeFrom(catalog: Catalog, { loci }: Mediated, locus: number, gene: Locus | undefined): string {
  const chromosome = chromosomeOf(catalog.variants, loci.variant[locus]);
  if (!gene || chromosome < 0) return '';
  if (gene.chromosome !== chromosome) return PLACES.apart;
  const isInside = catalog.unit === 'bp' && gene.start <= loci.end[locus] && gene.end >= loci.start[locus];
  return isInside ? PLACES.inside : PLACES.linked;
}

export const PLACE_HEADING = {
  name: 'place',
  title: 'Lies',
  help: 'Where the gene is from the locus. A gene on another chromosome can only act further downstream.',
};
export const EQTL_LOD_HEADING = {
  name: 'eqtl_lod',
  title: 'eQTL LOD',
  help: 'The LOD of the locus for the gene’s own expression.',
};
export const R_HEADING = {
  name: 'r',
  title: 'r',
  help: 'The correlation of the gene with the target, given the covariates.',
};

/** These two are in files alone, since a screen shows one locus at a time. */
export const TARGET_HEADINGS = {
  trait: { name: 'trait', help: 'The trait, or the gene that is the target.' },
  locus: { name: 'locus', help: 'The locus’s number within its trait, from the strongest.' },
};

export function mediationTable(catalog: Catalog, of: Mediated, shown: Iterable<number>): Table {
  const { names, loci, mediation } = of;
  const { genes } = mediation;
  const bic = (model: 'reactive' | 'independent'): Column => ({
    name: `bic_${model}`,
    help: `The BIC of the ${model} model, less that of the causal one.`,
    kind: 'number',
    value: (row) => genes[model][row] - genes.causal[row],
  });
  return {
    name: 'mediation',
    rows: Int32Array.from(Array.from(shown, (locus) => Array.from(rowsAtLocus(mediation, locus))).flat()),
    columns: [
      { ...TARGET_HEADINGS.trait, kind: 'text', value: (row) => names[loci.target[genes.locus[row]]] },
      { ...TARGET_HEADINGS.locus, kind: 'count', value: (row) => loci.number[genes.locus[row]] },
      geneColumn(catalog, genes.gene),
      numberColumn('count', genes.rank, {
        name: 'rank',
        title: 'Rank',
        help: `Among the candidates, which have an eQTL LOD of at least ${leastEqtlLod(catalog)} here, by their margin.`,
      }),
      numberColumn('number', genes.lod, {
        name: 'lod',
        title: 'LOD',
        help: 'The LOD of the locus for the target, in the individuals that have this gene measured too.',
      }),
      numberColumn('number', genes.lodGiven, {
        name: 'lod_given',
        title: 'Given it',
        help: 'The same LOD, with this gene’s expression as a covariate.',
      }),
      {
        name: 'explained',
        title: 'Explained',
        help: 'The share of the LOD that goes.',
        kind: 'number',
        value: (row) => explainedBy({ lod: genes.lod[row], lodGiven: genes.lodGiven[row] }),
      },
      numberColumn('number', genes.eqtlLod, EQTL_LOD_HEADING),
      {
        name: 'best_model',
        title: 'Model',
        help: `Causal, reactive or independent, where that model leads by ${DECISIVE} in BIC, and otherwise undecided. A gene that adds nothing to those called causal above it is undecided too.`,
        kind: 'text',
        value: (row) => bestModelOf(mediation, row),
      },
      {
        name: 'margin',
        title: 'Margin',
        help: 'The BIC of the better of the reactive and independent models, less that of the causal one.',
        kind: 'number',
        value: (row) => marginOf(rowAt(genes, row)),
      },
      bic('reactive'),
      bic('independent'),
      numberColumn('number', genes.r, R_HEADING),
      {
        ...PLACE_HEADING,
        kind: 'text',
        value: (row) => placeFrom(catalog, of, genes.locus[row], firstLocus(catalog.genes, genes.gene[row])),
      },
      symbolColumn(catalog, genes.gene),
    ],
  };
}

/** The rows of the genes that lower a locus's LOD most, candidates or not. */
export function largestDrops(mediation: Mediation, locus: number, count: number): Int32Array {
  const drop = (row: number): number => mediation.genes.lod[row] - mediation.genes.lodGiven[row];
  return rowsAtLocus(mediation, locus)
    .sort((a, b) => drop(b) - drop(a))
    .subarray(0, count);
}

export function calledAt(mediation: Mediation, locus: number): Int32Array {
  return rowsAtLocus(mediation, locus).filter((row) => mediation.genes.isCalled[row] === 1);
}

export function namesOfRows(catalog: Catalog, { genes }: Mediation, rows: Int32Array): string {
  const names = pick(genes.gene, rows.subarray(0, MOST_NAMED)).map((gene) => geneName(catalog, gene));
  return listOf(rows.length > MOST_NAMED ? [...names, counted(rows.length - MOST_NAMED, 'other')] : names);
}

/** What the scan of one locus found, in a few sentences. */
export function mediationText(catalog: Catalog, of: Mediated, locus: number): string {
  const [{ mediation }, { genes }] = [of, of.mediation];
  const candidates = rowsAtLocus(mediation, locus).filter((row) => genes.rank[row] > 0).length;
  const called = calledAt(mediation, locus);
  const drops = Array.from(
    largestDrops(mediation, locus, 2),
    (row) =>
      `from ${genes.lod[row].toFixed(1)} to ${genes.lodGiven[row].toFixed(1)} given ${geneName(catalog, genes.gene[row])}`,
  );
  if (drops.length === 0) return 'No gene could be tested here, since too few individuals have both it and the target.';
  const verdict =
    called.length > 0
      ? `The causal model fits ${namesOfRows(catalog, mediation, called)} best, of ${counted(candidates, 'gene')} with an eQTL here.`
      : candidates > 0
        ? `No gene is called causal, of ${counted(candidates, 'gene')} with an eQTL here.`
        : 'No gene has an eQTL here, so none is a candidate.';
  const apart = called.filter(
    (row) => placeFrom(catalog, of, locus, firstLocus(catalog.genes, genes.gene[row])) === PLACES.apart,
  );
  const downstream =
    apart.length > 0
      ? ` From another chromosome, ${namesOfRows(catalog, mediation, apart)} can only act further downstream.`
      : '';
  return `${verdict}${downstream} The LOD falls most ${listOf(drops)}. ${powerText(mediation, [locus])}`.trim();
}

/** Empty unless some of these loci had few individuals. */
export function powerText({ loci: { samples } }: Mediation, loci: Iterable<number>): string {
  const fewest = Math.min(...Array.from(loci, (locus) => samples[locus] || Infinity));
  return fewest < FEW_INDIVIDUALS
    ? `As few as ${fewest} individuals have both expression and the target, so a mediator could well be missed.`
    : '';
}

export function cutText({ isCut }: Mediation): string {
  return isCut
    ? `Every gene at every locus would be more than ${counted(MEDIATION_LIMIT.rows, 'row')}, so only the candidates and the genes that halve a LOD were kept. Name fewer traits to keep them all.`
    : '';
}
