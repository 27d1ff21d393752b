// What every method has found for one gene. By ID, since the runs may come from differently filtered studies.
import type { Region } from '../../plot/region';
import type { AllSettings, Loaded, Project, Run } from '../../project/project';
import { choosePairs } from '../../analyses/lasso/select';
import { kindOf, type PairKind } from '../../engine/linkage';
import { chooseEqtls } from '../../analyses/mrmr/eqtls';
import { hitRows } from '../../analyses/scan/run';
import { rowsOfGene, rowsOfSet, supportedBackups } from '../../analyses/sets/run';
import { indices } from '../../numerics/indices';
import { firstLocus } from '../../study/genome/catalog';
import { indexOfId } from './lookup';

export interface FoundPair {
  a: string;
  b: string;
  kind: PairKind | 'backup';
  genotypeR: number;
  logQ: number;
}

export interface FoundVariant {
  variant: string;
  logQ: number;
}

/** Supported findings only, the strongest first. A method that has not been run is undefined. */
export interface GeneFindings {
  pairs?: FoundPair[];
  backups?: FoundPair[];
  /** Each set's members, the likeliest first. */
  sets?: { variant: string; pip: number }[][];
  mrmr?: FoundVariant[];
  scan?: FoundVariant[];
}

export function geneFindings(
  { lasso, sets, mrmr, scan }: Project['runs'],
  settings: AllSettings,
  geneId: string,
): GeneFindings {
  const geneIn = ({ loaded }: Run): number => indexOfId(loaded.catalog.genes, geneId);
  const own = (run: Run, table: { gene: Float64Array }, rows: Int32Array): number[] => {
    const gene = geneIn(run);
    return Array.from(rows).filter((row) => table.gene[row] === gene);
  };
  const pairsIn = (
    run: Run,
    table: Record<'gene' | 'a' | 'b' | 'genotypeR' | 'logQ', Float64Array>,
    rows: Int32Array,
    kind?: 'backup',
  ): FoundPair[] =>
    own(run, table, rows).map((row) => {
      const [a, b] = [table.a[row], table.b[row]].map((variant) => run.loaded.catalog.variants.ids[variant]);
      return {
        a,
        b,
        kind: kind ?? kindOf(table.genotypeR[row]),
        genotypeR: table.genotypeR[row],
        logQ: table.logQ[row],
      };
    });
  const variantsIn = (
    run: Run,
    table: Record<'gene' | 'variant' | 'logQ', Float64Array>,
    rows: Int32Array,
  ): FoundVariant[] =>
    own(run, table, rows)
      .map((row) => ({ variant: run.loaded.catalog.variants.ids[table.variant[row]], logQ: table.logQ[row] }))
      .sort((a, b) => b.logQ - a.logQ);
  return {
    pairs: lasso && pairsIn(lasso, lasso.result.pairs, choosePairs(lasso.result, settings.lasso).supported),
    backups: sets && pairsIn(sets, sets.result.backups, supportedBackups(sets.result, settings.sets.fdr), 'backup'),
    sets:
      sets &&
      Array.from(rowsOfGene(sets.result.sets, geneIn(sets)), (row) => {
        const { variant, pip } = sets.result.members;
        return Array.from(rowsOfSet(sets.result, row), (member) => ({
          variant: sets.loaded.catalog.variants.ids[variant[member]],
          pip: pip[member],
        })).sort((a, b) => b.pip - a.pip);
      }),
    mrmr: mrmr && variantsIn(mrmr, mrmr.result.steps, chooseEqtls(mrmr.result, settings.mrmr).supported),
    scan: scan && variantsIn(scan, scan.result.tests, hitRows(scan.result, settings.scan.fdr)),
  };
}

/** Led by the selected variant if it was tested, and else by the strongest. Undefined if none has a position. */
export function regionOf(
  { catalog, individuals }: Loaded,
  gene: number,
  tests: Region['tests'],
  findings: GeneFindings,
  selected: number,
): Region | undefined {
  const placed = indices(tests.variant.length).filter((row) => firstLocus(catalog.variants, tests.variant[row]));
  if (placed.length === 0) return undefined;
  const lead =
    placed.find((row) => tests.variant[row] === selected) ??
    placed.reduce((best, row) => (tests.logP[row] > tests.logP[best] ? row : best));
  const numberOf = (id: string): number => indexOfId(catalog.variants, id);
  return {
    catalog,
    cohort: individuals?.study.cohort,
    gene,
    tests,
    lead,
    pairs: [...(findings.pairs ?? []), ...(findings.backups ?? [])].map(({ a, b, kind }) => ({
      a: numberOf(a),
      b: numberOf(b),
      kind,
    })),
    sets: (findings.sets ?? []).map((members) => members.map(({ variant }) => numberOf(variant))),
  };
}
