import { listTable, numberColumn, type Table } from '../../base/table';
import { rowsAtLocus } from '../../engine/mediation/mediate';
import {
  calledAt,
  EQTL_LOD_HEADING,
  namesOfRows,
  PLACE_HEADING,
  placeFrom,
  PLACES,
  R_HEADING,
  TARGET_HEADINGS,
} from '../../engine/mediation/report';
import {
  intervalColumns,
  placeColumns,
  placeText,
  supportedColumn,
  variantColumn,
} from '../../engine/reporting/columns';
import { founderEffectsTable, locusAlleleColumn } from '../../engine/reporting/founder-effects';
import { indices } from '../../numerics/arrays/indices';
import { permutationThreshold } from '../../numerics/statistics/false-discovery';
import { firstLocus, type Catalog, type Genes } from '../../study/genome/catalog';
import { withoutVersion } from '../../study/genome/feature-ids';
import { foundersOfLocus, lociOfTrait, significantLoci, type TraitsResult } from './work';

const TRAIT = { name: 'trait', title: 'Trait', help: 'The trait’s name, as in its file.' };
const TRAIT_P = {
  name: 'trait_p',
  title: 'Genome-wide p',
  help: 'The share of the trait’s permutations that reach this LOD anywhere.',
};

export function lociTable(catalog: Catalog, result: TraitsResult, alpha: number): Table {
  const { names, loci, mediation } = result;
  const significant = new Set(significantLoci(result, alpha));
  const [start, end, interval] = intervalColumns(catalog, loci);
  return {
    name: 'trait-loci',
    rows: indices(loci.lod.length),
    columns: [
      { ...TRAIT, kind: 'text', value: (row) => names[loci.target[row]] },
      numberColumn('count', loci.number, TARGET_HEADINGS.locus),
      variantColumn(catalog, loci.variant, 'lead', 'Lead'),
      ...placeColumns(catalog, loci.variant, 'lead').map((column) => ({ ...column, title: undefined })),
      {
        name: 'place',
        title: interval.title && 'Place',
        isScreenOnly: true,
        kind: 'text',
        value: (row) => placeText(catalog, loci.variant[row]),
      },
      start,
      end,
      interval,
      numberColumn('number', loci.lod, {
        name: 'lod',
        title: 'LOD',
        help: 'At the lead. A further locus on a chromosome has its LOD given the stronger ones there.',
      }),
      numberColumn('probability', loci.logP, TRAIT_P),
      supportedColumn((row) => significant.has(row), 'Its genome-wide p is within the cutoff.'),
      numberColumn('number', loci.effect, {
        name: 'effect',
        title: 'Effect',
        help: 'The change for each copy of the effect allele, in the trait’s own units.',
      }),
      numberColumn('number', loci.effectSe, { name: 'effect_se' }),
      locusAlleleColumn(catalog, loci.variant, (row) => foundersOfLocus(result, row)),
      numberColumn('number', loci.rSquared, {
        name: 'r2',
        help: 'The share of the trait’s transformed variance that the locus explains, after the covariates.',
      }),
      {
        name: 'causal',
        title: result.hasExpression ? 'Called causal' : undefined,
        help: 'The genes for which the causal model fits best. They are candidates.',
        kind: 'text',
        value: (row) => namesOfRows(catalog, mediation, calledAt(mediation, row)),
      },
    ],
  };
}

export function foundersTable(catalog: Catalog, result: TraitsResult): Table {
  const { names, loci } = result;
  return founderEffectsTable(
    catalog,
    Array.from(loci.target, (target, row) => ({
      name: names[target],
      number: loci.number[row],
      founders: foundersOfLocus(result, row),
    })),
  );
}

export function traitsTable(result: TraitsResult, alpha: number): Table {
  const { names, traits, nullLods, loci } = result;
  const significant = significantLoci(result, alpha);
  const strongest = names.map((_, trait) => lociOfTrait(result, trait).at(0) ?? -1);
  const finite = (value = NaN): number => (Number.isFinite(value) ? value : NaN);
  return listTable(
    'trait-thresholds',
    [...names.keys()],
    [
      [{ ...TRAIT, kind: 'text' }, (trait) => names[trait]],
      [
        { name: 'n', title: 'Individuals', help: 'The individuals in which it was measured.', kind: 'count' },
        (trait) => traits.samples[trait],
      ],
      [
        { name: 'binary', title: 'Two values', help: 'Whether it has only two values.', kind: 'flag' },
        (trait) => traits.isBinary[trait] === 1,
      ],
      [
        {
          name: 'threshold',
          title: 'Threshold',
          help: 'The LOD that a locus of this trait must pass. NA if the individuals or the permutations are too few.',
          kind: 'number',
        },
        (trait) => finite(permutationThreshold(nullLods[trait], alpha)),
      ],
      [
        { name: 'lod', title: 'Highest LOD', help: 'The LOD of its strongest locus.', kind: 'number' },
        (trait) => finite(loci.lod[strongest[trait]]),
      ],
      [{ ...TRAIT_P, kind: 'probability' }, (trait) => finite(loci.logP[strongest[trait]])],
      [
        { name: 'loci', title: 'Loci', help: 'The number of its significant loci.', kind: 'count' },
        (trait) => significant.filter((row) => loci.target[row] === trait).length,
      ],
    ],
  );
}

/** `gene` is −1 for one whose expression was not measured. */
interface GeneAtLocus
  extends Record<'locus' | 'gene' | 'eqtlLod' | 'r', number>, Record<'id' | 'symbol' | 'place', string> {}

/** The genes that have an eQTL at a locus or lie in its interval, from the most correlated with the trait. */
export function genesAtLocus(catalog: Catalog, result: TraitsResult, locus: number): GeneAtLocus[] {
  const { genes } = result.mediation;
  const described = (among: Genes, gene: number): Pick<GeneAtLocus, 'locus' | 'id' | 'symbol' | 'place'> => ({
    locus,
    id: among.ids[gene],
    symbol: among.symbols[gene],
    place: placeFrom(catalog, result, locus, firstLocus(among, gene)),
  });
  const measured = Array.from(rowsAtLocus(result.mediation, locus))
    .flatMap((row) => {
      const own = {
        ...described(catalog.genes, genes.gene[row]),
        gene: genes.gene[row],
        eqtlLod: genes.eqtlLod[row],
        r: genes.r[row],
      };
      return genes.rank[row] > 0 || own.place === PLACES.inside ? own : [];
    })
    .sort((a, b) => Math.abs(b.r) - Math.abs(a.r));
  const listed = new Set(measured.flatMap(({ id, symbol }) => [withoutVersion(id), symbol]).filter(Boolean));
  const others = catalog.landmarks.ids
    .map((_, gene) => ({ ...described(catalog.landmarks, gene), gene: -1, eqtlLod: NaN, r: NaN }))
    .filter(
      ({ id, symbol, place }) => place === PLACES.inside && !listed.has(withoutVersion(id)) && !listed.has(symbol),
    );
  return [...measured, ...others];
}

export function genesTable({ names, loci }: TraitsResult, genes: GeneAtLocus[]): Table {
  return listTable('trait-genes', genes, [
    [{ ...TRAIT, title: undefined, kind: 'text' }, ({ locus }) => names[loci.target[locus]]],
    [{ ...TARGET_HEADINGS.locus, kind: 'count' }, ({ locus }) => loci.number[locus]],
    [{ name: 'gene', kind: 'text' }, ({ id }) => id],
    [{ name: 'name', title: 'Gene', isScreenOnly: true, kind: 'text' }, ({ id, symbol }) => symbol || id],
    [{ name: 'symbol', kind: 'text' }, ({ symbol }) => symbol],
    [{ ...PLACE_HEADING, kind: 'text' }, ({ place }) => place],
    [{ ...EQTL_LOD_HEADING, kind: 'number' }, ({ eqtlLod }) => eqtlLod],
    [{ ...R_HEADING, title: 'r with the trait', kind: 'number' }, ({ r }) => r],
  ]);
}
