import { useState, type ReactElement, type ReactNode } from 'react';
import { METHODS } from '../../../analyses';
import { explain } from '../../../base/input-error';
import type { Analysis } from '../../../engine/analysis';
import { writeProject } from '../../../project/file';
import { resultsOnly, type Project } from '../../../project/project';
import { Notice } from '../../controls/notice';
import { download } from '../../results/download';
import { filesOnDisk } from '../../state/at-hand';
import { useReferences } from '../../state/references';
import { useRuns } from '../../state/runs';
import { useSettings } from '../../state/settings';
import { currentProject } from '../../state/snapshot';
import { changeSince } from '../../state/staleness';
import { pendingText, useStudy } from '../../state/study';
import { sampleIdsInReport, unfinishedText } from './cautions';
import { MethodsCard } from './methods-card';
import { PanelsCard } from './panels-card';
import { SavedAnalyses } from './saved-analyses';

function projectFile(project: Project): Promise<Blob> {
  return new Response(writeProject(project)).blob();
}

export function SaveScreen(): ReactElement {
  const study = useStudy((state) => state.study);
  const [runs, settings] = [useRuns(), useSettings()];
  const isStale = (method: Analysis): boolean => {
    const { run } = runs[method.name];
    return run !== undefined && changeSince(method, run, study, settings[method.name]) !== undefined;
  };
  const stale = METHODS.filter(isStale).map(({ title }) => title);
  const pending = useStudy(pendingText);
  // `currentProject` reads the reference files too, so the screen must follow them.
  useReferences(({ files }) => files);
  const now = currentProject();
  const unfinished = now && unfinishedText(now);
  const sampleIds = now && sampleIdsInReport(now);
  const [state, setState] = useState<{ making?: string; problem?: string }>({});

  function offer(
    label: string,
    name: string,
    make: (project: Project) => Promise<Blob>,
    about: ReactNode,
  ): ReactElement {
    async function save(): Promise<void> {
      const project = currentProject();
      if (!project || state.making) return;
      setState({ making: name });
      try {
        download(name, await make(project));
        setState({});
      } catch (error) {
        setState({ problem: `${name} could not be made. ${explain(error)}` });
      }
    }
    return (
      <li>
        <p>{about}</p>
        <button type="button" aria-disabled={state.making !== undefined} onClick={() => void save()}>
          {state.making === name ? 'Working…' : label}
        </button>
      </li>
    );
  }

  return (
    <main className="page narrow">
      <h1>Save and publish</h1>
      {stale.length > 0 && (
        <Notice kind="warning">
          Out of date: {stale.join(', ')}. Each is saved and reported with the settings that made it, unless you run it
          again.
        </Notice>
      )}
      {unfinished && <Notice kind="warning">{unfinished} To include it, save after it has finished.</Notice>}
      {pending && <Notice kind="warning">{pending} What you save here has the study as it was last loaded.</Notice>}
      {state.problem && <Notice kind="error">{state.problem}</Notice>}
      <PanelsCard />
      <section className="card">
        <div className="card-head">
          <h2>To reopen, or send to a colleague</h2>
        </div>
        <ul className="offers">
          {study?.cohort &&
            offer(
              'Save the project',
              'analysis.alteqtl',
              projectFile,
              <>
                The study, settings, results, cutoffs and selection.{' '}
                <strong>It holds each individual’s genotypes and expression</strong>: share it only as you would the
                data.
                {filesOnDisk(study).length > 0 &&
                  ' Most of this study’s genotypes stay in their own files, which must go with it.'}
              </>,
            )}
          {offer(
            'Save results only',
            'results.alteqtl',
            (project) => projectFile(resultsOnly(project)),
            'The same, with no sample’s name, genotypes, expression or covariates. It opens every table, and each figure that needs no samples. It says how many samples were left out or re-paired, but not which.',
          )}
        </ul>
      </section>
      <section className="card">
        <div className="card-head">
          <h2>For a paper</h2>
        </div>
        <ul className="offers">
          {offer(
            'Save everything as zip',
            'analysis.zip',
            async (project) => (await import('./publish')).archiveOf(project),
            <>
              Every table as TSV and every figure as SVG, at the current cutoffs and selection. It also has the report,
              the methods text, and a dictionary of every column.
              {sampleIds && <strong> The report in it holds sample IDs.</strong>}
            </>,
          )}
          {offer(
            'Save the report',
            'report.html',
            async (project) => (await import('./publish')).reportOf(project),
            <>
              One page with the findings, figures, the methods text, input checksums and the commands that repeat each
              run. Its plots show single samples as dots, without their names.
              {sampleIds && (
                <>
                  {' '}
                  <strong>It holds sample IDs</strong>, in {sampleIds}. For a report without them, save results only,
                  open that file, and save its report.
                </>
              )}
            </>,
          )}
        </ul>
      </section>
      {study && <MethodsCard study={study} />}
      <SavedAnalyses />
    </main>
  );
}
