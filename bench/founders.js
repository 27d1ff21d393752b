// 500 Diversity Outbred mice × 7,000 markers × 20,000 genes: the probabilities and a scan beside R/qtl2, and the scan in the tab.
import { join } from 'node:path';
import { add, goTo, inExplorer, secondsOf, shown } from './browser.js';
import { THIS_BUILD } from './builds.js';
import { scratch } from './cache.js';
import { commandJob, measure, readTable } from './measure.js';
import { beside } from './studies/common.js';
import { simulated } from './studies/crosses.js';
import { rPackage } from './tools.js';

const GENES_TIMED = 6;
/** The two mixed models differ in their kinship, and in how they estimate heritability. */
const LOD_TOLERANCE = 0.1;
const TABLES = ['genotypes', 'founders', 'gmap', 'pmap', 'generations'].map((name) => `${name}.tsv`);

async function outbred() {
  const files = await simulated('outbred', { samples: 500, variants: 7000, genes: 20_000, chromosomes: 19 });
  return { ...files, genotypes: beside(files, 'cross.json') };
}

function inR(path, { genotypes, expression }, genes) {
  const { stdout, megabytes } = measure(
    [path, 'bench/peers/founders.R', scratch('qtl2.tsv'), genotypes, expression, genes],
    1,
  );
  return { seconds: Number(stdout), megabytes };
}

const probabilities = {
  name: 'founder-probabilities',
  study: outbred,
  time(_, files) {
    const script = `
      const { importSource } = await import('./bench/studies/common.js');
      console.log(await (await importSource('./bench/probabilities-here.js')).secondsOf(${JSON.stringify(files)}));`;
    return [{ seconds: Number(measure([process.execPath, '--input-type=module', '-e', script], 1).stdout) }];
  },
  peers: [{ ...rPackage('qtl2'), time: (path, files) => inR(path, files, 0) }],
};

const scan = {
  ...commandJob('founder-scan', 'scan', outbred, { threads: 1, transform: 'none', scope: 'all' }, 'compute'),
  peers: [
    {
      ...rPackage('qtl2'),
      time(path, files) {
        const figure = inR(path, files, GENES_TIMED);
        const ours = new Map(
          readTable(join(scratch(THIS_BUILD.name), 'best-variants.tsv')).map((row) => [row.gene, row.statistic]),
        );
        const gaps = readTable(scratch('qtl2.tsv')).map(({ gene, lod }) => Math.abs(ours.get(gene) / lod - 1));
        const largest = Math.max(...gaps);
        return {
          ...figure,
          note: `peak LODs within ${(100 * largest).toFixed(1)}%`,
          disagrees: !(largest <= LOD_TOLERANCE),
        };
      },
    },
  ],
};

const inTab = {
  name: 'tab-founders',
  study: outbred,
  time: (build, files) =>
    inExplorer(
      build,
      async (page, megabytes) => {
        const loading = await secondsOf(async () => {
          await add(page, [...Object.values(files), ...TABLES.map((name) => beside(files, name))]);
          await shown(page, '.headline h2', 'positions');
        });
        await goTo(page, /^eQTL scan/);
        const scanning = await secondsOf(async () => {
          await page.getByRole('button', { name: 'Run', exact: true }).click();
          await shown(page, '.headline h2', 'with an eQTL');
        });
        const note = await page.locator('.headline h2').innerText();
        return [
          { part: 'loading', seconds: loading },
          { part: 'scan', seconds: scanning, megabytes: megabytes(), note },
        ];
      },
      { patienceMinutes: 30 },
    ),
};

export const FOUNDERS = [probabilities, scan, inTab];
