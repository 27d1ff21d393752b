import { useEffect, type ReactElement } from 'react';
import { FileButton } from '../../controls/file-button';
import { openFiles } from '../../open-files';
import { openExample } from '../../state/examples';
import { readyThreads } from '../../state/loading';
import { useStudy } from '../../state/study';
import { SCREENS } from '../analysis/registry';
import { SavedAnalyses } from '../save/saved-analyses';
import { LoadStatus } from '../study/load-status';

const EXAMPLES = SCREENS.flatMap(({ analysis, examples = [] }) => examples.map((example) => ({ analysis, example })));

export function StartScreen(): ReactElement {
  // The threads start while the user looks for the files.
  useEffect(() => {
    if (!useStudy.getState().activity) readyThreads();
  }, []);
  return (
    <main className="start">
      <h1>Which variants drive which genes, and which can stand in for each other?</h1>
      <p className="lead">
        alteqtl maps eQTLs in this browser tab, and shows beside each result what chance alone would give. Your files
        never leave your computer.
      </p>
      <LoadStatus />
      <SavedAnalyses onlyIfAny />
      <section className="drop-zone">
        <h2>Drop your files here, all at once</h2>
        <p>
          Genotypes (VCF, BCF, PLINK, HapMap, R/qtl, or a matrix of numbers or letters) and expression (BED, GCT, GEO or
          a matrix), with positions, a GTF and covariates if you have them. Tables may be TSV, CSV or Excel; text may be
          gzipped. A saved project opens here too.
        </p>
        <FileButton label="Choose files" look="primary" onFiles={openFiles} />
      </section>
      <h2>Or open a simulated example</h2>
      <div className="examples">
        {EXAMPLES.map(({ analysis, example }) => (
          <button key={example.title} type="button" onClick={() => void openExample(analysis, example)}>
            <strong>{example.title}</strong>
            <span>{example.about}</span>
          </button>
        ))}
      </div>
    </main>
  );
}
