import { InputError } from '../base/input-error';
import { numberSetting, type Setting, type Settings, type Values } from '../base/setting';
import { thousands } from '../base/words';
import { ANALYSIS_SETTINGS } from '../study/settings';
import { simulateCholesterol } from './cholesterol';
import { simulateDense } from './dense';
import { simulateF2 } from './f2';
import { simulateFamilies } from './families';
import { simulateHaploid } from './haploid';
import { simulateNetwork } from './network';
import { simulateOutbred } from './outbred';
import { simulatePairs } from './pairs';
import { simulatePaper } from './paper';
import { simulateRedundant } from './redundant';
import { simulateShapes } from './shapes';
import type { Simulation } from './simulation';
import { simulateSplicing, simulateTissues } from './tissues';
import { simulateTrait } from './trait';

const MOST_CELLS = 100_000_000;

export interface Design<S extends Settings = Settings> {
  description: string;
  settings: S;
  simulate(values: Values<S>): Simulation;
}

function size(label: string, usual: number, least: number, most = 1_000_000): Setting<number> {
  return numberSetting({
    label,
    help: `How many ${label}.`,
    default: usual,
    range: { min: least, max: most, whole: true },
  });
}

function design<S extends Record<string, Setting<number>>>(
  description: string,
  sizes: S,
  simulate: (sizes: Values<S>, seed: number) => Simulation,
): Design<S & { seed: Setting<number> }> {
  return {
    description,
    settings: { ...sizes, seed: ANALYSIS_SETTINGS.seed },
    simulate(values) {
      const { samples = 0, genes = 0, variants = genes, seed } = values as Record<string, number>;
      if (samples * (variants + genes) > MOST_CELLS) {
        throw new InputError(
          `A simulation may have at most ${thousands(MOST_CELLS)} values: samples × (variants + genes).`,
        );
      }
      return simulate(values, seed);
    },
  };
}

function sizesOf(
  samples: number,
  variants: number,
  genes: number,
): Record<'samples' | 'variants' | 'genes', Setting<number>> {
  return {
    samples: size('samples', samples, 10),
    variants: size('variants', variants, 20),
    genes: size('genes', genes, 1),
  };
}

export const DESIGNS = {
  paper: design(
    'the Lasso paper’s own: one gene, and twenty variants of which two are interchangeable',
    {},
    (_, seed) => simulatePaper(seed),
  ),
  pairs: design('copy-number variants with planted alternative pairs', sizesOf(51, 139, 379), simulatePairs),
  redundant: design(
    'haploids in which one of two or three unlinked variants is enough',
    sizesOf(200, 100, 100),
    simulateRedundant,
  ),
  dense: design('dense SNPs, with single, additive and redundant causes', sizesOf(300, 600, 60), simulateDense),
  trait: design('dense SNPs, with a GWAS that shares its cause with one gene', sizesOf(300, 600, 20), simulateTrait),
  f2: design(
    'an F2 cross with sex, cis effects, a trans hotspot and overdominance',
    sizesOf(150, 190, 1500),
    simulateF2,
  ),
  shapes: design(
    'an F2 cross with additive, dominant, overdominant and variance effects',
    sizesOf(250, 80, 400),
    simulateShapes,
  ),
  haploid: design(
    'a haploid cross with redundant loci, a hotspot and its regulator, and a treatment',
    sizesOf(160, 360, 600),
    simulateHaploid,
  ),
  tissues: design(
    'an F2 cross with four tissues, whose eQTLs are shared by all, by two or by none',
    sizesOf(150, 200, 600),
    simulateTissues,
  ),
  splicing: design(
    'an F2 cross with several transcripts of each gene, and splicing QTLs',
    sizesOf(150, 200, 200),
    simulateSplicing,
  ),
  cholesterol: design(
    'an F2 cross with three traits, and a gene that carries the locus for one of them',
    sizesOf(250, 150, 600),
    simulateCholesterol,
  ),
  families: design(
    'sibships whose genes are heritable, one in five with a cis eQTL',
    {
      ...sizesOf(200, 2000, 200),
      sibs: size('children a family has', 8, 1, 100),
      populations: size('populations', 1, 1, 10),
    },
    (sizes, seed) => simulateFamilies({ ...sizes, plantEvery: 5 }, seed),
  ),
  outbred: design(
    'Diversity Outbred mice from eight founders, in R/qtl2’s files, with a trait and one bad sample',
    { ...sizesOf(240, 900, 400), chromosomes: size('chromosomes', 6, 2, 40) },
    simulateOutbred,
  ),
  network: design(
    'inbred lines with a regulatory network, as in the mRMR paper',
    {
      samples: size('lines', 250, 10),
      genes: size('genes, each with a marker', 1000, 20),
      degree: size('links a gene has, on average', 10, 2, 18),
    },
    simulateNetwork,
  ),
};
