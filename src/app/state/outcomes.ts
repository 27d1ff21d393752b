// Finished runs at the present cutoffs, for the screens and the report alike.
import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { ANALYSES } from '../../analyses';
import { remembered } from '../../base/remembered';
import { valuesFor, type AnyValues } from '../../base/setting';
import { methodOf, titleOf, type Analysis, type Outcome } from '../../engine/analysis';
import type { GeneFindings, TraitTrack } from '../../engine/reporting/gene-findings';
import { referencesIn, type Project, type Run } from '../../project/project';
import type { Catalog } from '../../study/genome/catalog';
import { indexOfId } from '../../study/genome/feature-ids';
import { ScopeMap } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Study } from '../../study/study';
import { useOtherRuns } from './other-runs';
import { useReferences } from './references';
import { useRuns } from './runs';
import { useSettings } from './settings';
import { finishedRuns } from './snapshot';
import { changeSince } from './staleness';

export type Work = Pick<Project, 'runs' | 'otherRuns' | 'settings' | 'referenceFiles'>;

// Each keeps its identity until what it is made from changes, so that what is computed from it can be remembered.
export const referencesOf = remembered(referencesIn);
const valuesByAnalysis = remembered((analysis: Analysis) =>
  remembered((run: Run, needed: AnyValues, own: AnyValues) => ({
    ...run.settings,
    ...valuesFor(analysis.cutoffs, { ...needed, ...own }),
  })),
);

/** With the run's own settings, and the cutoffs as they are now. */
export function outcomeOf(analysis: Analysis, run: Run, { settings, referenceFiles }: Work): Outcome {
  return {
    catalog: run.study.catalog,
    variantCount: run.study.sizes.variants,
    result: run.result,
    values: valuesByAnalysis(analysis)(run, settings[methodOf(analysis).name], settings[analysis.name]),
    references: referencesOf(referenceFiles),
  };
}

/** One line of a gene's page. Without `found`, its analysis has not been run. */
export interface GeneLine {
  analysis: Analysis;
  label: string;
  tab?: string;
  found?: GeneFindings;
  /** False if the gene was not in the run's study, or had no variant in its scope. */
  wasTested: boolean;
}

const scopeMapOf = remembered((catalog: Catalog, scope: Scope) => new ScopeMap(catalog, scope));

function wasTested(method: Analysis, outcome: Outcome, geneId: string): boolean {
  const { catalog } = outcome;
  const gene = indexOfId(catalog.genes, geneId);
  return gene >= 0 && scopeMapOf(catalog, method.profile?.(outcome).scope ?? 'all').variantsOf(gene).length > 0;
}

/** What every analysis has found for a gene. */
export function geneLines(work: Work, geneId: string): GeneLine[] {
  return ANALYSES.flatMap((analysis) => {
    const run = work.runs[methodOf(analysis).name];
    const outcome = run && outcomeOf(analysis, run, work);
    return (analysis.aboutGene ?? []).map((section) => ({
      analysis,
      label: section.label ?? titleOf(analysis, run?.result),
      tab: section.tab,
      wasTested: outcome !== undefined && wasTested(methodOf(analysis), outcome, geneId),
      found: outcome && section.find(outcome, indexOfId(outcome.catalog.genes, geneId)),
    }));
  });
}

/** The GWAS that has been added, if any, at a catalog's variants. */
export function traitIn({ referenceFiles }: Work, catalog: Catalog): TraitTrack | undefined {
  return ANALYSES.map((analysis) => analysis.traitTrack?.(catalog, referencesOf(referenceFiles))).find(Boolean);
}

export function useWork(): Work {
  const runs = useRuns(useShallow(finishedRuns));
  const settings = useSettings();
  const referenceFiles = useReferences(({ files }) => files);
  const otherRuns = useOtherRuns((others) => others.runs);
  return useMemo(() => ({ runs, otherRuns, settings, referenceFiles }), [runs, otherRuns, settings, referenceFiles]);
}

/** Why an analysis's result is not that of this study and the present settings, if it is not. */
export function changeIn(analysis: Analysis, study: Study, { runs, settings }: Work): string | undefined {
  const method = methodOf(analysis);
  const run = runs[method.name];
  return run && changeSince(method, run, study, settings[method.name]);
}
