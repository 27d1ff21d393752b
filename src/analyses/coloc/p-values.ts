// The −log10 p that the figures draw.
import type { TraitTrack } from '../../engine/reporting/gene-findings';
import type { References } from '../../formats/references/references';
import { rSquaredTail } from '../../numerics/statistics/distributions';
import type { Catalog } from '../../study/genome/catalog';
import type { Study } from '../../study/study';
import { matchGwas } from './match';
import type { ColocResult } from './run';

/** With this many degrees of freedom, t is normal. */
const NORMAL = 1e6;

/** Two-sided, by R² = t² / (t² + df). */
function logPOf(t: number, df: number): number {
  return rSquaredTail(1, df)((t * t) / (t * t + df));
}

export function traitLogP(z: number): number {
  return logPOf(z, NORMAL);
}

export function traitTrackOf(catalog: Catalog, references: References): TraitTrack | undefined {
  const gwas = references.gwas?.[0];
  if (!gwas) return undefined;
  const { beta, se, rows } = matchGwas(gwas, catalog);
  return {
    source: gwas.source,
    idOf: (variant) => gwas.ids[rows[variant]],
    logP: (variant) => (se[variant] > 0 ? traitLogP(beta[variant] / se[variant]) : NaN),
  };
}

/** Of a row of `windows`. Where a stored result lacks its degrees of freedom, they are n − 1 − the covariates' rank. */
export function eqtlLogP({ windows }: ColocResult, row: number, { sizes, cohort, adjustedFor }: Study): number {
  const covariates = cohort?.adjustment.basis.length ?? 1 + adjustedFor.length;
  return logPOf(windows.beta[row] / windows.se[row], windows.df2[row] || sizes.samples - 1 - covariates);
}
