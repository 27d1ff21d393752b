// A mediation scan of 20,000 genes in 500 individuals: beside a loop over lm.fit, and in the tab.
import { join } from 'node:path';
import { randomLcg, randomNormal, range } from 'd3';
import { add, goTo, inExplorer, saved, secondsOf, shown } from './browser.js';
import { cached, scratch } from './cache.js';
import { alteqtl, measure, readTable } from './measure.js';
import { beside, COVARIATES, writeRows } from './studies/common.js';
import { simulated } from './studies/crosses.js';
import { rPackage } from './tools.js';

const ASKED = { target: 'SIM8', at: 'm76' };

async function withCovariates(count) {
  const files = await simulated('cholesterol', { samples: 500, variants: 300, genes: 20_000 });
  const folder = await cached(`mediation-covariates-${count}`, (out) => {
    const [draw, samples] = [randomNormal.source(randomLcg(0.5))(), readTable(beside(files, 'traits.tsv'))];
    writeRows(out, 'covariates.tsv', [
      ['id', ...range(count).map((k) => `c${k}`)],
      ...samples.map(({ sample }) => [sample, ...range(count).map(() => draw().toFixed(4))]),
    ]);
  });
  return { ...files, covariates: join(folder, 'covariates.tsv') };
}

const lmFit = {
  ...rPackage('stats'),
  name: 'lm.fit, R',
  time(path, { genotypes, expression, covariates }) {
    const words = [
      path,
      'bench/peers/mediation.R',
      scratch('lm.tsv'),
      genotypes,
      expression,
      covariates,
      ASKED.target,
      ASKED.at,
    ];
    const seconds = Number(measure(words, 1).stdout);
    const ours = new Map(
      readTable(join(scratch('mediation'), 'mediation.tsv')).map((row) => [row.gene, row.lod_given]),
    );
    return {
      seconds,
      disagrees: readTable(scratch('lm.tsv')).some(({ gene, lod }) => !(Math.abs(lod - ours.get(gene)) < 1e-5)),
    };
  },
};

/** As in R, the clock starts once the study is open, and the work is done on one thread of one core. */
function againstR(covariates) {
  return {
    name: `mediation-${covariates}-covariates`,
    study: () => withCovariates(covariates),
    time(build, files) {
      alteqtl(build, 'mediate', { ...files, ...ASKED, transform: 'none', out: scratch('mediation') });
      const script = `
        const { importSource } = await import('./bench/studies/common.js');
        console.log(await (await importSource('./bench/mediate-here.js')).secondsOf(...${JSON.stringify([files, ASKED])}));`;
      const { stdout } = measure([process.execPath, '--input-type=module', '-e', script], 1);
      return [{ seconds: Number(stdout) }];
    },
    peers: [lmFit],
  };
}

const inTab = {
  name: 'tab-mediation',
  study: () => withCovariates(COVARIATES),
  time: (build, files) =>
    inExplorer(build, async (page) => {
      await add(page, Object.values(files));
      await saved(page);
      await goTo(page, /^Mediation/);
      for (const [label, text] of [
        ['Target', ASKED.target],
        ['Locus', ASKED.at],
      ]) {
        await page.getByRole('textbox', { name: label, exact: true }).fill(text);
        await page.keyboard.press('Tab');
      }
      const seconds = await secondsOf(async () => {
        await page.getByRole('button', { name: 'Run', exact: true }).click();
        await shown(page, '[data-figure=mediation-scan] svg', 'LOD');
      });
      return [{ part: 'from Run to the figure', seconds }];
    }),
};

export const MEDIATION = [againstR(2), againstR(COVARIATES), inTab];
