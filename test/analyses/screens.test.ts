import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { describe, expect, test } from 'vitest';
import { manualFiles } from '../../scripts/manual';
import { analysisNamed } from '../../src/analyses';
import { foundIn } from '../../src/analyses/coloc/definition';
import { focusOf as colocFocus } from '../../src/analyses/coloc/screen/figures';
import { partOf } from '../../src/analyses/coloc/words';
import { enrichedIn } from '../../src/analyses/enrich/enrich';
import { focusOf as enrichFocus } from '../../src/analyses/enrich/screen/figures';
import { thresholdOf } from '../../src/analyses/hotspots/finish';
import { focusOf as hotspotFocus } from '../../src/analyses/hotspots/screen/figures';
import { figuresIn, shownOf } from '../../src/app/results/shown';
import { manualFor } from '../../src/app/screen-labels';
import { SCREENS } from '../../src/app/screens/analysis/registry';
import { covariatesText, methodsOf, plainText } from '../../src/app/screens/save/methods-text';
import { geneLines } from '../../src/app/state/outcomes';
import { savedColumns } from '../../src/base/table';
import { sentencesIn } from '../../src/base/words';
import { HERE } from '../../src/base/work';
import { methodOf } from '../../src/engine/analysis';
import { runnerOn } from '../../src/engine/running/runner';
import { meaningOf } from '../../src/engine/reporting/dictionary';
import { pageSize } from '../../src/plot/kit/figure';
import { withLabels } from '../../src/plot/kit/labels';
import { svgFile } from '../../src/plot/kit/svg-file';
import { panelPage } from '../../src/plot/panel-page';
import { FIRST_VIEW } from '../../src/project/project';
import { everyResult } from '../support/every-result';

const project = await everyResult();
const { catalog } = project.study;
const [genes, variants] = [catalog.genes.ids, catalog.variants.ids];
const details = { make: (_kind, _key, work) => work(runnerOn(HERE)) };

function shown(name, selection = {}) {
  const analysis = analysisNamed(name);
  return shownOf(analysis, project.runs[methodOf(analysis).name], project, { ...FIRST_VIEW, selection }, details);
}

async function figuresOf({ analysis, figures }) {
  const all = [];
  for (const group of Object.values(figures)) all.push(...(await figuresIn(group(shown(analysis.name)))));
  return all;
}

describe.each(SCREENS)('$analysis.name', (screen) => {
  const { analysis, Results } = screen;
  const draw = (selection) => renderToStaticMarkup(createElement(Results, { shown: shown(analysis.name, selection) }));
  const tabs = [...draw({}).matchAll(/id="tab-([\w-]+)"/g)].map(([, name]) => name);

  test('asked for a gene or a variant, it shows that one, or says why not', () => {
    const asked = fc.oneof(
      fc.record({ gene: fc.constantFrom(...genes) }),
      fc.record({ variant: fc.constantFrom(...variants) }),
      fc.record({ gene: fc.constantFrom(...genes), variant: fc.constantFrom(...variants) }),
      fc.constantFrom({ gene: 'filtered-gene' }, { variant: 'filtered-variant' }),
    );
    // These tabs have figures of the whole study, and no detail of a selection.
    const withDetail = tabs.filter((tab) => analysis.name !== 'lasso' || !['cutoffs', 'network'].includes(tab));
    const property = fc.property(asked, fc.constantFrom(undefined, ...withDetail), (selection, tab) => {
      // Outside a browser, a store gives its first state.
      FIRST_VIEW.tabs[analysis.name] = tab;
      const [, detail] = draw(selection).split('aria-label="Selection"');
      const words = detail.replaceAll(/<div[^>]*role="grid".*?<\/section>|<[^>]*>/g, ' ').split(/[\s,:.()]+/);
      expect(words).toContain(selection.gene ?? selection.variant);
      const heading = detail.split('</div>')[0].split(/[\s,:<>]+/);
      expect(heading.filter((word) => selection.gene && word !== selection.gene && genes.includes(word))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
    delete FIRST_VIEW.tabs[analysis.name];
  });

  test('its figures are drawn as stored', async () => {
    // The other kinds of scan differ from the linear one only in their figures of one gene.
    const figures = (await figuresOf(screen)).filter(({ name }) => !analysis.command || /-by-|profile/.test(name));
    const page = panelPage(figures);
    expect(figures.length).toBeGreaterThan(1);
    await expect(svgFile(page, pageSize(page))).toMatchFileSnapshot(`snapshots/${analysis.name}.svg`);
  });

  test('the data dictionary explains each of its columns', () => {
    const unexplained = analysis
      .tables(shown(analysis.name))
      .flatMap((table) =>
        savedColumns(table.columns).flatMap((own) => (meaningOf(table, own) ? [] : `${table.name}.${own.name}`)),
      );
    expect(unexplained.join(' ')).toBe('');
  });

  test('its link leads to a section of the manual', () => {
    const [page, anchor] = manualFor(analysis.name).replace('manual/', '').split('#');
    expect(manualFiles().get(page)).toContain(`id="${anchor}"`);
  });
});

test('every link in the manual leads to a page and a heading', () => {
  const files = manualFiles();
  const links = [...files].flatMap(([name, html]) =>
    [...html.matchAll(/<a href="(?!http)([^"#]*)#?([^"]*)"/g)].map(([, page, anchor]) => [name, page || name, anchor]),
  );
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(([, page, anchor]) => !files.get(page)?.includes(anchor && `id="${anchor}"`))).toEqual([]);
});

test('every row of Colocalisation and of Enrichment can be selected, though several share a gene and a variant', () => {
  const found = foundIn(shown('coloc'));
  expect(new Set(found.map(({ gene, lead }) => `${gene} ${lead}`)).size).toBeLessThan(found.length);
  found.forEach((own, row) => {
    expect(colocFocus(shown('coloc', { gene: genes[own.gene], variant: variants[own.lead], part: partOf(own) }))).toBe(
      row,
    );
  });
  const tests = enrichedIn(shown('enrich')).found;
  expect(new Set(tests.map(({ variant }) => variant)).size).toBeLessThan(tests.length);
  tests.forEach(({ variant, shared, set }, row) => {
    expect(
      enrichFocus(shown('enrich', { gene: genes[shared[0]], variant: variants[variant], part: set.name })).row,
    ).toBe(row);
  });
});

test('a peak above the hotspots’ threshold opens a hotspot on its own chromosome', () => {
  const { counts, hotspots } = project.runs.hotspots.result;
  const peaks = counts.variant.filter((_, row) => counts.genes[row] >= thresholdOf(project.runs.hotspots.result, 0.05));
  expect(peaks.length).toBeGreaterThan(0);
  const { chromosome } = catalog.variants.loci;
  for (const peak of peaks) {
    const { hotspot } = hotspotFocus(shown('hotspots', { variant: variants[peak] }));
    expect(chromosome[hotspots.lead[hotspot]]).toBe(chromosome[peak]);
  }
});

test('a gene’s page keeps an interaction apart from its ordinary eQTL, and has every analysis', () => {
  const gene = genes[project.runs['scan-interact'].result.best.gene[0]];
  const lines = new Map(geneLines(project, gene).map(({ label, found }) => [label, found]));
  expect(lines.get('Genotype × treatment').loci[0].about).toMatch(/differs by .* between the two groups of treatment$/);
  expect(lines.get('Linear scan').loci[0].about).toContain('of the transformed variance');
  expect([...lines.keys()]).toEqual(expect.arrayContaining(['Trans hotspots', 'Colocalisation', 'Variance scan']));
});

test('the methods text says each thing once, and lists just the works that it cites', () => {
  const { references } = methodsOf(project.study, project);
  // Contexts were run on other files, which have a passage of their own.
  const { contexts: _contexts, ...ofOneStudy } = project.runs;
  const { paragraphs } = methodsOf(project.study, { ...project, runs: ofOneStudy });
  const later = paragraphs.flatMap(({ text }) => sentencesIn(text).slice(1));
  expect(later.filter((sentence, i) => later.indexOf(sentence) < i)).toEqual([]);
  expect(references.map((reference) => /^\w+/.exec(reference)[0]).join(' ')).toBe(
    'Benjamini Brown Chick Churchill Giambartolomei Huang Ongen Peng Schadt Simes Urbut Wang Wang',
  );
  const ofScan = plainText(methodsOf(project.study, { ...project, runs: { scan: project.runs.scan } }));
  expect(ofScan).toMatch(/adjusted for treatment.*called cis/);
  expect(ofScan).not.toMatch(/Brown and Forsythe|SuSiE/);
});

test('the methods text speaks of cis only where a locus can be placed', () => {
  const unplaced = { ...catalog.genes, loci: { ...catalog.genes.loci, start: [] } };
  const study = { ...project.study, catalog: { ...catalog, genes: unplaced } };
  expect(plainText(methodsOf(study, { ...project, runs: {} }))).not.toContain('cis');
});

test('many covariates are named by their range, without their paths', () => {
  const pcs = Array.from({ length: 50 }, (_, i) => `/data/run_2/genes.bed_1_1_svd_PC${i + 1}`);
  expect(covariatesText([...pcs, 'sex', 'E1', 'E3', 'E4'])).toBe('PC1 to PC50, sex and 3 covariates such as E1');
});

test('a saved figure has the labels that were typed, as text, and not those that they replace', async () => {
  const [figure] = await figuresIn(SCREENS[0].figures.region(shown('scan')));
  const edits = new Map([
    [figure.title, '<b>Mine</b>'],
    ['eQTL, −log10 p', 'Evidence'],
  ]);
  const svg = svgFile(withLabels(figure, edits), pageSize(figure));
  expect(svg).toMatch(/>Evidence<.*&lt;b&gt;Mine/);
  expect(svg).not.toMatch(/eQTL, −log10 p| around /);
});
