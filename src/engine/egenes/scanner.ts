// What the search for a gene's loci asks of the genotypes. One thread can answer it all where a gene's whole scope fits in
// a unit (unit-scanner.ts). Otherwise each question is spread over the threads (threaded-scanner.ts), with the same answers.
import type { Runs } from '../../numerics/arrays/runs';
import type { Site } from '../../study/block';
import type { Locus } from '../../study/genome/catalog';
import { LD_R_SQUARED } from '../../study/genome/cis';
import type { FoundTests, Query } from '../association/search';
import { beats, lodOf } from '../association/tests';
import type { Effect } from './effects';
import { logGenePOf, type GeneNull } from './gene-null';

/** A gene, with the variants to hold fixed. */
export interface GeneGiven {
  gene: number;
  given: number[];
  /** The genotypes of those variants, and then of any partners, where the unit does not hold them. */
  genotypes?: Site[];
  /** With those: the chromosome of each given variant. */
  chromosomes?: number[];
}

/** A conditional scan of one gene, made normal. It gives its strongest tests, unless it asks for those above a LOD. */
export interface GeneScan extends GeneGiven, Pick<Query, 'keptFrom' | 'leastLod'> {
  /** Narrows the gene's scope. */
  within?: Runs;
  /** Set to scan the one given variant's genotypes, in place of the gene, against the gene's cis variants. */
  measuresLd?: boolean;
}

/** A scan's strongest test, by what it says of the gene. */
export interface Lead {
  variant: number;
  logGeneP: number;
  lod: number;
  /** 1 or 0: whether it is among the gene's cis variants; and whether it is in the cis family, which LD can put it in too. */
  isInCisSpan: number;
  isCis: number;
}

/** The strongest test outside cis, and in it. */
export type ByRegion = [Lead | undefined, Lead | undefined];

/** A lead, with the others that it was tested beside. */
export interface GivenLead extends Pick<Lead, 'variant' | 'lod'>, GeneGiven {
  /** Where several leads tag one cause: all of them. Their effects are summed. */
  partners?: number[];
}

export interface Scanner {
  /** In the tests, `gene` holds the scan's place in the list. Neighbours in it should share most of their variants. */
  scan(scans: GeneScan[], stage: string, keep?: (tests: FoundTests) => void): Promise<FoundTests>;
  effects(leads: GivenLead[]): Promise<Effect[]>;
  /** Of the given variants, with their gaps filled from their neighbours in the gene's scope. */
  genotypesOf(of: GeneGiven): Promise<Site[]>;
  /** A stretch, widened to the next variant on each side. */
  widened(stretch: Locus): Locus;
  placeOf(variant: number): Locus | undefined;
  variantsOn(chromosome: number): Runs;
}

/** For each scan. Of equals, the first variant leads. */
export function leadsOf(scans: GeneGiven[], best: FoundTests, nulls: Map<number, GeneNull>): ByRegion[] {
  const { gene: scan, variant, logP, isCis } = best;
  const rows = new Int32Array(2 * scans.length).fill(-1);
  for (let row = 0; row < scan.length; row++) {
    const rival = rows[2 * scan[row] + isCis[row]];
    if (rival < 0 || beats(logP[row], variant[row], logP[rival], variant[rival])) {
      rows[2 * scan[row] + isCis[row]] = row;
    }
  }
  function leadAt(row: number, gene: number): Lead | undefined {
    if (row < 0) return undefined;
    const own = nulls.get(gene);
    const logGeneP = own ? logGenePOf(own, logP[row], isCis[row]) : 0;
    const lod = lodOf(best.rSquared[row], best.samples[row]);
    return { variant: variant[row], logGeneP, lod, isInCisSpan: isCis[row], isCis: isCis[row] };
  }
  return scans.map(({ gene }, i) => [leadAt(rows[2 * i], gene), leadAt(rows[2 * i + 1], gene)]);
}

/** Moves to the cis family each lead that is in LD with one of its gene's cis variants, on the same chromosome. */
export async function joinCisByLd(scanner: Scanner, leads: { gene: number; lead: Lead }[]): Promise<void> {
  const outside = leads.flatMap(({ gene, lead }) => {
    const place = !lead.isCis && scanner.placeOf(lead.variant);
    const within = place && scanner.variantsOn(place.chromosome);
    return within ? [{ lead, scan: { gene, given: [lead.variant], within, measuresLd: true } }] : [];
  });
  const scans = outside.map(({ scan }) => scan);
  const { gene: scan, rSquared } = await scanner.scan(scans, 'Measuring each lead’s LD with cis');
  rSquared.forEach((own, row) => own >= LD_R_SQUARED && (outside[scan[row]].lead.isCis = 1));
}
