// Contexts: their cost beside one scan, the shrinkage beside mashr, and a study the size of GTEx.
import { join } from 'node:path';
import { THIS_BUILD } from './builds.js';
import { scratch } from './cache.js';
import { alteqtl, commandJob, lastRun, measure, readTable } from './measure.js';
import { importSource } from './studies/common.js';
import { contextsStudy } from './studies/contexts.js';
import { rPackage } from './tools.js';

const CIS = { scope: '1Mb' };
const tenContexts = () => contextsStudy(10, 400, 200_000, 4000);

/** Runs an analysis in this process, and gives how many times over it read the variants. */
async function passesOf(name, files, set) {
  const [{ analyse, studyAt }, { commandNamed }] = await Promise.all(
    ['./test/support/studies.ts', './src/analyses/index.ts'].map(importSource),
  );
  const byName = (list) => Object.fromEntries(list.map((text) => text.split(/=(.*)/s, 2)));
  const paths = { ...files, context: byName(files.context), contextCovariates: byName(files.contextCovariates) };
  const { catalog, cohort } = await studyAt(paths, { in: set });
  let read = 0;
  const genotypes = {
    ...cohort.genotypes,
    read: (variants) => ((read += variants.length), cohort.genotypes.read(variants)),
  };
  await analyse(commandNamed(name), { catalog, cohort: { ...cohort, genotypes } }, { scope: 1e6 });
  return `reads the genotypes ${(read / genotypes.variants).toFixed(2)} times`;
}

const oneScan = {
  name: 'one context’s scan',
  find: () => ({ version: '' }),
  async time(_, files) {
    const { megabytes } = alteqtl(THIS_BUILD, 'scan', { ...files, ...CIS, in: 'c1', threads: 1 });
    const [own, ours] = [await passesOf('scan', files, 'c1'), await passesOf('contexts', files, 'all contexts')];
    return { seconds: lastRun(THIS_BUILD).seconds.compute, megabytes, note: `it ${own}, and ours ${ours}` };
  },
};

/** From the exported matrices: the covariances, the weights from the random tests, and the posteriors of the leads. */
const shrinkage = {
  name: 'mashr-shrinkage',
  async study() {
    alteqtl(THIS_BUILD, 'contexts', { ...(await tenContexts()), ...CIS, out: scratch('mash') });
    return scratch('mash');
  },
  async time(_, folder) {
    const { shrink } = await importSource('./src/numerics/mash/shrink.ts');
    const matrix = (name) =>
      Float64Array.from(
        readTable(join(folder, `mash-${name}.tsv`)).flatMap((row) => Object.values(row).slice(1)),
        Number,
      );
    const [leads, random] = ['strong', 'random'].map((kind) => ({
      effects: matrix(`${kind}-bhat`),
      errors: matrix(`${kind}-shat`),
    }));
    const [correlation, started] = [matrix('correlation'), performance.now()];
    const strong = Int32Array.from({ length: leads.effects.length / 10 }, (_row, i) => i);
    shrink({ contexts: 10, correlation, leads, strong, random, tests: 1e6 });
    return [{ seconds: (performance.now() - started) / 1000 }];
  },
  peers: [
    {
      ...rPackage('mashr'),
      time: (path, folder) => ({ seconds: Number(measure([path, 'bench/peers/mash.R', folder], 1).stdout) }),
    },
  ],
};

export const CONTEXTS = [
  { ...commandJob('ten-contexts', 'contexts', tenContexts, { ...CIS, threads: 1 }, 'compute'), peers: [oneScan] },
  shrinkage,
];

export const MANY_CONTEXTS = commandJob(
  '49-contexts',
  'contexts',
  () => contextsStudy(49, 500, 1_000_000, 20_000),
  CIS,
);
