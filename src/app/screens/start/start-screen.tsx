import { useEffect, type ReactElement } from 'react';
import type { Analysis } from '../../../engine/analysis';
import { FileButton } from '../../controls/file-button';
import { openFiles } from '../../open-files';
import { openExample, type Example } from '../../state/examples';
import { readyThreads } from '../../state/loading';
import { useStudy } from '../../state/study';
import { SCREENS } from '../analysis/registry';
import { SavedAnalyses } from '../save/saved-analyses';
import { LoadStatus } from '../study/load-status';

/** Without an analysis, an example opens on the overview of the usual analyses. */
type Offer = { analysis?: Analysis; example: Example };

const OF_SCREENS = SCREENS.flatMap(({ analysis, examples = [] }) => examples.map((example) => ({ analysis, example })));

const LEADING: Offer[] = [
  ...OF_SCREENS.filter(({ example }) => example.isLeading),
  {
    example: {
      design: 'trait',
      title: 'A human cis study',
      about: '300 people with dense SNPs and a GWAS. It finds eGenes, fine-maps them, and names the trait’s gene.',
    },
  },
  {
    example: {
      design: 'haploid',
      title: 'A cross',
      about:
        '160 segregants, as in yeast. It finds cis and trans eQTLs, a hotspot’s regulator, and loci that interact.',
    },
  },
];

function Examples({ offers }: { offers: Offer[] }): ReactElement {
  return (
    <div className="examples pairs">
      {offers.map(({ analysis, example }) => (
        <button key={example.title} type="button" onClick={() => void openExample(example, analysis)}>
          <strong>{example.title}</strong>
          <span>{example.about}</span>
        </button>
      ))}
    </div>
  );
}

export function StartScreen(): ReactElement {
  // The threads start while the user looks for the files.
  useEffect(() => {
    if (!useStudy.getState().activity) readyThreads();
  }, []);
  return (
    <main className="start">
      <h1>Which variants drive which genes, and which variants can replace each other?</h1>
      <p className="lead">
        alteqtl maps eQTLs in this browser tab, and shows beside each result what chance alone would give. Your files
        never leave your computer.
      </p>
      <LoadStatus />
      <SavedAnalyses onlyIfAny />
      <section className="drop-zone">
        <h2>Drop your files here, all at once</h2>
        <p>
          You need genotypes (VCF, BCF, PLINK, HapMap, R/qtl or a matrix) and expression (BED, GCT, GEO or a matrix).
          Add positions, a GTF, covariates and a GWAS if you have them. Tables may be TSV, CSV or Excel, and may be
          gzipped. A saved project opens here too.
        </p>
        <FileButton label="Choose files" look="primary" onFiles={openFiles} />
      </section>
      <h2>Or open a simulated example</h2>
      <Examples offers={LEADING} />
      <details className="more-examples">
        <summary>More examples</summary>
        <Examples offers={OF_SCREENS.filter(({ example }) => !example.isLeading)} />
      </details>
    </main>
  );
}
