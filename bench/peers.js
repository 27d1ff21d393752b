// alteqtl beside other tools, on one core, with the same files and thresholds. A peer's `time` gives its figure, and holds
// its answers against the tables that our run has just written.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { min, sum, transpose } from 'd3';
import { bgzip } from '../scripts/bgzip.js';
import { THIS_BUILD } from './builds.js';
import { scratch } from './cache.js';
import { commandJob, measure, readTable } from './measure.js';
import { scaled } from './options.js';
import { beside, importSource, textOf } from './studies/common.js';
import { copyNumbers, intercross, simulated } from './studies/crosses.js';
import { humanStudy, manyGenes } from './studies/human.js';
import { GEMMA, PLINK, QTLTOOLS, rPackage, SKLEARN, TABIX } from './tools.js';

const P_MAX = 1e-5;
/** A slow peer is timed on one gene in so many, or on so many variants or genes. */
const TIMED = { geneStep: 12, mrmrVariants: 10, mixedGenes: 3 };
const THEIRS = scratch('peer.tsv');

const ourTable = (name) => readTable(join(scratch(THIS_BUILD.name), `${name}.tsv`));
const byKey = (rows, ...names) => new Map(rows.map((row) => [names.map((name) => row[name]).join(), row]));
const isClose = (a, b) => a === b || Math.abs(a - b) <= 1e-6 * Math.abs(b);
const cellsIn = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));

function agreement(rows, what, agrees, least, count = rows.length) {
  const agreed = rows.filter(agrees).length;
  return { note: `${agreed} of ${count} ${what}`, disagrees: agreed === 0 || agreed < least * count };
}

/** A peer's script prints the seconds of its own work, without its reading. */
function script(path, name, ...words) {
  const { stdout, megabytes } = measure([path, `bench/peers/${name}`, ...words], 1);
  return { seconds: Number(stdout), megabytes };
}

/** Ours is timed by `stage`, as the peer's script is, or else from its start to its exit. */
function peerJob(name, command, study, options, stage, ...peers) {
  const shared = { threads: 1, transform: 'none', relatedness: 'ignore' };
  return { ...commandJob(name, command, study, { ...shared, ...options }, stage), peers };
}

function scanJob(name, model, study) {
  return peerJob(name, 'scan', study, { model, scope: 'all', pMax: P_MAX }, 'compute', {
    ...rPackage('MatrixEQTL'),
    time(path, { genotypes, expression, covariates }) {
      const figure = script(path, 'scan.R', THEIRS, genotypes, expression, covariates, model, P_MAX);
      const [ours, theirs] = [byKey(ourTable('associations'), 'variant', 'gene'), readTable(THEIRS)];
      const agrees = ({ variant, gene, statistic }) => isClose(ours.get(`${variant},${gene}`)?.statistic, statistic);
      return { ...figure, ...agreement(theirs, 'hits agree', agrees, 1, Math.max(ours.size, theirs.length)) };
    },
  });
}

/** The genes that a slow peer is timed on, and how many times as many tests all the genes have. */
function timedGenes(files) {
  const windows = readTable(beside(files, 'windows.tsv'));
  const timed = windows.filter((_, i) => i % TIMED.geneStep === 0);
  const tests = (genes) => sum(genes, ({ first, last }) => last - first + 1);
  return { genes: timed.map(({ gene }) => gene), factor: tests(windows) / tests(timed) };
}

const qtltools = {
  ...QTLTOOLS,
  time(path, files) {
    const { genes, factor } = timedGenes(files);
    const bed = scratch('genes.bed.gz');
    // QTLtools wants a group and a strand after the gene's ID.
    const rows = cellsIn(files.expression).filter((cells, i) => i === 0 || genes.includes(cells[3]));
    writeFileSync(
      bed,
      bgzip(textOf(rows.map((cells, i) => cells.toSpliced(4, 0, ...(i ? ['.', '+'] : ['gid', 'strand']))))),
    );
    const [tabix, vcf] = [TABIX.find().path, scratch('genotypes.vcf.gz')];
    writeFileSync(vcf, readFileSync(files.genotypes));
    measure([tabix, '-fp', 'bed', bed]);
    measure([tabix, '-fp', 'vcf', vcf]);
    const cis = (...words) =>
      measure(
        [path, 'cis', '--vcf', vcf, '--bed', bed, '--cov', files.covariates, '--normal', '--out', THEIRS, ...words],
        1,
      );
    // A pass without permutations is nearly all reading, which is counted once.
    const once = cis('--nominal', 1e-300).seconds;
    const { seconds, megabytes } = cis('--permute', 1000);
    const theirs = readFileSync(THEIRS, 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(' '));
    const ours = byKey(ourTable('best-variants'), 'gene');
    const clear = theirs.filter((cells) => cells.at(-1) <= 0.01);
    return {
      seconds: once + factor * (seconds - once),
      megabytes,
      ...agreement(
        clear,
        'of its genes with p ≤ 0.01 are eGenes',
        ([gene]) => ours.get(gene).supported === 'true',
        0.9,
      ),
    };
  },
};

const susie = {
  ...rPackage('susieR'),
  time(path, files) {
    const { genes, factor } = timedGenes(files);
    const figure = script(path, 'sets.R', THEIRS, beside(files, ''), genes.join(), factor);
    const ours = byKey(ourTable('sets'), 'gene', 'variant');
    const agrees = ({ gene, lead }) => ours.has(`${gene},${lead}`);
    return { ...figure, ...agreement(readTable(THEIRS), 'of its sets have their lead in ours', agrees, 0.8) };
  },
};

const praznik = {
  ...rPackage('praznik'),
  time(path, { genotypes, expression }) {
    const figure = script(path, 'mrmr.R', THEIRS, genotypes, expression, TIMED.mrmrVariants);
    const ours = byKey(ourTable('ranking'), 'variant', 'rank');
    const agrees = ({ variant, rank, gene }) => ours.get(`${variant},${rank}`)?.gene === gene;
    return { ...figure, ...agreement(readTable(THEIRS), 'ranks agree', agrees, 1) };
  },
};

export const PEERS = [
  scanJob('matrixeqtl-linear', 'linear', intercross),
  scanJob('matrixeqtl-anova', 'anova', intercross),
  scanJob('matrixeqtl-all-pairs', 'linear', () => manyGenes(360, 30_000, 8000)),
  peerJob('qtltools-egenes', 'scan', humanStudy, { scope: '1Mb', transform: 'rank-normal' }, undefined, qtltools),
  peerJob('susier-sets', 'sets', humanStudy, { scope: '1Mb' }, 'compute', susie),
  // praznik takes no covariates.
  peerJob('praznik-mrmr', 'mrmr', intercross, { ignoreCovariates: 'sex' }, 'compute', praznik),
];

/** scikit-learn fits the first `timed` genes, on our folds. Where the curve is flat, two solvers may pick neighbouring λ. */
function lassoJob(name, study, timed, least) {
  return peerJob(name, 'lasso', study, {}, 'compute', {
    ...SKLEARN,
    async time(path, { genotypes, expression, covariates = [] }) {
      const { permutation, randomStream } = await importSource('./src/numerics/statistics/random.ts');
      const [[, ...samples], ...genes] = cellsIn(expression);
      const folds = genes.slice(0, timed).map(([id]) => {
        const order = permutation(samples.length, randomStream([1, 'folds', id]));
        return samples.map((_, sample) => order.indexOf(sample) % 5);
      });
      writeFileSync(scratch('folds.json'), JSON.stringify(folds));
      const { seconds, megabytes } = script(
        path,
        'lasso.py',
        THEIRS,
        ...[genotypes, expression, scratch('folds.json'), covariates].flat(),
      );
      const ours = byKey(ourTable('genes'), 'gene');
      return {
        seconds: (seconds * genes.length) / folds.length,
        megabytes,
        ...agreement(readTable(THEIRS), 'λ agree', ({ gene, lambda }) => isClose(ours.get(gene).lambda, lambda), least),
      };
    },
  });
}

const gemma = {
  ...GEMMA,
  time(path, { genotypes, expression }) {
    const [calls, traits] = [scratch('gemma.txt'), scratch('genes.txt')];
    const genes = cellsIn(expression).slice(1);
    const timed = genes.slice(0, TIMED.mixedGenes);
    writeFileSync(
      calls,
      textOf(
        cellsIn(genotypes)
          .slice(1)
          .map((cells) => cells.toSpliced(1, 0, 'A', 'G')),
      ),
    );
    writeFileSync(traits, textOf(transpose(timed).slice(1)));
    const run = (...words) =>
      measure([path, '-g', calls, '-p', traits, '-outdir', scratch('gemma'), ...words], 1).seconds;
    const once = run('-gk', 2);
    const each = min(timed, (_, gene) => run('-k', scratch('gemma/result.sXX.txt'), '-lmm', 1, '-n', gene + 1));
    return { seconds: once + genes.length * each };
  },
};

const qtl2 = {
  ...rPackage('qtl2'),
  time: (path, { genotypes, expression }) => script(path, 'mixed.R', THEIRS, genotypes, expression, TIMED.mixedGenes),
};

const plink = {
  ...PLINK,
  time: (path, { genotypes }) =>
    measure([path, '--vcf', genotypes, '--make-pgen', '--threads', 1, '--out', scratch('plink')], 1),
};

const families = () => simulated('families', { samples: 500, variants: scaled(50_000), genes: 1000 });

export const MORE_PEERS = [
  lassoJob('sklearn-lasso', copyNumbers, Infinity, 0.9),
  lassoJob('sklearn-lasso-human', () => manyGenes(373, 2000, 300), 15, 0.75),
  peerJob('gemma-mixed', 'scan', families, { relatedness: 'model', scope: 'all' }, undefined, gemma, qtl2),
  peerJob('plink-vcf', 'scan', humanStudy, { scope: '1Mb' }, 'read', plink),
];
