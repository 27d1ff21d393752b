// What an analysis knows of one gene, in shapes that the gene's page and the region plot can show for any analysis.
// Variants go by ID, since the runs may come from differently filtered studies.
import { percent } from '../../base/words';
import type { Columns } from '../../numerics/matrices/columns';
import { textAt } from '../../numerics/arrays/texts';
import { foundersIn, firstLocus, locationOf, variantId, type Catalog } from '../../study/genome/catalog';
import { stretchText } from './columns';
import type { Profile } from '../association/profile';
import type { Description, Units } from '../egenes/describe-leads';
import type { InteractionKind } from '../epistasis/kinds';
import type { PairKind } from '../ld/pair-kinds';

/** How two variants are related, for a figure's key and for a sentence. */
export interface PairWords {
  kind: PairKind | InteractionKind | 'partial';
  /** To follow their two names. */
  verdict: string;
  /** Whole sentences. */
  about: string;
  /** For a test of interaction: the gene's other loci, which it was adjusted for. */
  given?: string[];
}

export interface FoundPair extends PairWords {
  a: string;
  b: string;
  genotypeR: number;
  logQ: number;
}

export interface FoundVariant {
  variant: string;
  /** A few words on its effect or its strength. */
  about: string;
}

export interface FoundLocus {
  variant: string;
  logP: number;
  /** Its place and effect, in words. */
  about: string;
  /** Set for an ordinary eQTL that is not known to be cis. */
  mayBeMediated?: boolean;
}

/** A GWAS, at the study's variants. */
export interface TraitTrack {
  source: string;
  /** Its own name for a variant. */
  idOf: (variant: number) => string | undefined;
  /** −log10 p, or NaN for a variant that it lacks. */
  logP: (variant: number) => number;
}

/** Significant findings only, the strongest first. */
export interface GeneFindings {
  loci?: FoundLocus[];
  variants?: FoundVariant[];
  /** Each completes a sentence that starts "At this variant,". */
  statements?: FoundVariant[];
  /** For the locus figure alone. `set` is 0 for a variant in no credible set. */
  pips?: { variant: string; pip: number; set: number }[];
  /** For the locus figure alone, significant or not: the H4 at each lead, the best first. */
  colocalisations?: FoundVariant[];
  pairs?: FoundPair[];
  /** Variants that can replace each other. */
  groups?: { number: number; variants: string[] }[];
  /** Each set's number in its gene, and its members, the likeliest first. */
  sets?: { number: number; members: { variant: string; pip: number }[] }[];
}

export interface GeneSection<Of> {
  /** Left out for a line that goes by its result's title. */
  label?: string;
  /** The tab of the analysis's screen that lists these. */
  tab?: string;
  find(outcome: Of, gene: number): GeneFindings;
}

/** The gene's pairs among `rows`. */
export function foundPairs(
  { variants: { ids } }: Catalog,
  table: Columns<'gene' | 'a' | 'b' | 'genotypeR' | 'logQ'>,
  rows: Int32Array,
  gene: number,
  describe: (row: number) => PairWords,
): FoundPair[] {
  return Array.from(
    rows.filter((row) => table.gene[row] === gene),
    (row) => ({
      a: textAt(ids, table.a[row]),
      b: textAt(ids, table.b[row]),
      ...describe(row),
      genotypeR: table.genotypeR[row],
      logQ: table.logQ[row],
    }),
  );
}

export function foundLocus(
  catalog: Catalog,
  locus: Description & Record<'gene' | 'variant', number>,
  units: Units | null,
  { interact, meanLeads }: Pick<Profile, 'interact' | 'meanLeads'> = {},
): FoundLocus {
  const { gene, variant, start, end, effect, effectSe, rSquared, logP } = locus;
  const own = firstLocus(catalog.variants, variant);
  const location = locationOf(catalog, variant, gene);
  const place = own
    ? `${location === 'ambiguous' ? '' : `${location}, `}on chromosome ${catalog.chromosomes[own.chromosome]} within ${stretchText(catalog, start, end)}; `
    : '';
  const allele =
    textAt(catalog.variants.alleles, variant) ||
    (foundersIn(catalog) ? 'the founders’ allele that raises it' : 'the allele that your genotypes count');
  const unit = units?.scale.isLog ? 'log2' : 'as given';
  const size = `${effect < 0 ? '−' : '+'}${Math.abs(effect).toPrecision(2)} ± ${effectSe.toPrecision(2)} (${unit})`;
  const about = interact
    ? `the effect of ${allele} differs by ${size} between the two groups of ${interact}`
    : meanLeads
      ? `the samples’ absolute deviation changes by ${size} for each copy of ${allele}`
      : `${size} for each copy of ${allele}; ${percent(rSquared)} of the transformed variance`;
  return {
    variant: variantId(catalog, variant),
    logP,
    about: place + about,
    ...(location !== 'cis' && !interact && !meanLeads && { mayBeMediated: true }),
  };
}
