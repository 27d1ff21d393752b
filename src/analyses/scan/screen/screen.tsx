import type { ReactNode } from 'react';
import { screenFor } from '../../../app/results/shown';
import type { Example } from '../../../app/state/examples';
import { scan } from '../definition';
import { SCAN_FIGURES } from './figures';
import { ScanResults } from './results';

const BY_CLASS = 'Each genotype has a mean of its own, so dominant and overdominant effects are found too.';

/** By the kind of scan. */
const TESTS: Record<string, ReactNode> = {
  scan: 'Each gene is regressed on each variant’s dosage, with the study’s covariates, as in tensorQTL and MatrixEQTL.',
  'scan-anova': `Each gene is tested against each variant by ANOVA, with the study’s covariates. ${BY_CLASS}`,
  'scan-lod': `Each gene gets a LOD score at each marker, as in R/qtl’s marker regression. ${BY_CLASS}`,
  'scan-variance':
    'Each gene’s spread is compared between the genotypes of each variant, by the Brown–Forsythe test. A difference can point to an interaction with something that was not measured.',
  'scan-interact':
    'Choose a covariate, such as sex or a treatment. Each variant’s effect on each gene is fitted in both of its groups, and the two effects are compared.',
};

const EXAMPLES: Partial<Record<string, Example[]>> = {
  scan: [
    {
      design: 'families',
      title: 'Related samples',
      about:
        '25 families of eight, in which plain tests find an eQTL for nearly every gene. The mixed model finds only the real ones.',
    },
    {
      design: 'outbred',
      title: 'Eight founders',
      about: '240 Diversity Outbred mice. Each locus shows its founders’ effects, and which of them share an allele.',
    },
    {
      design: 'splicing',
      title: 'Splicing QTLs',
      about: 'Each gene has several transcripts, which are tested as shares of their gene, and counted once for it.',
      settings: () => ({ study: { asShares: true } }),
    },
  ],
  'scan-interact': [
    {
      design: 'haploid',
      title: 'Genotype × treatment',
      about:
        'A cross with half its samples treated. A few eQTLs show only under treatment, and most are the same in both.',
      settings: () => ({ 'scan-interact': { interact: 'treatment' } }),
    },
  ],
};

export const scanScreens = [scan, ...(scan.otherKinds ?? [])].map((kind) =>
  screenFor(kind, {
    about: (
      <>
        <p>{TESTS[kind.name]}</p>
        <p>
          A gene is significant if its best variant is stronger than chance gives among the same variants. Such a gene
          is called an <strong>eGene</strong>, and its independent effects are its <strong>loci</strong>. The scan is
          then repeated on shuffled samples, to show what chance gives at the same thresholds.
        </p>
      </>
    ),
    figures: SCAN_FIGURES,
    Results: ScanResults,
    examples: EXAMPLES[kind.name],
  }),
);
