// What is timed, and how each peer's answer is held against ours. `agreement` gives the share that agrees.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { permutation, randomStream, scratch, simulated, vcfStudy } from './data.js';
import { measure, median, readTable } from './measure.js';
import { PEERS } from './peers.js';

const THEIRS = scratch('peer.tsv');

const shareOf = (rows, agrees) => rows.filter(agrees).length / rows.length;
const isClose = (a, b, tolerance) => a === b || Math.abs(a - b) <= tolerance * Math.abs(b);
const byKey = (rows, ...names) => new Map(rows.map((row) => [names.map((name) => row[name]).join(), row]));

/** A peer's script times its own work, which leaves out reading its input. */
function script(words, threads, blasThreads = threads) {
  const { stdout, megabytes } = measure(words, threads, blasThreads);
  return { seconds: Number(stdout), megabytes };
}

function scanJob(model) {
  return {
    name: model,
    title: `${model === 'linear' ? 'Linear' : 'ANOVA'} scan, 207 × 1,967 × 45,101`,
    command: 'scan',
    screen: 'Scan',
    options: { model, 'p-max': 1e-5 },
    fields: { Model: model, 'Largest p': 1e-5 },
    study: (scale = 1) => simulated('f2', 207, 1967, Math.round(45_101 * scale)),
    smaller: 0.1,
    peer: PEERS.matrixEqtl,
    runPeer: (rscript, { genotypes, expression }, threads) =>
      script([rscript, 'bench/peers/scan.R', genotypes, expression, THEIRS, threads, model], threads),
    leastAgreement: 1,
    agreement(out) {
      const [ours, theirs] = [byKey(readTable(join(out, 'associations.tsv')), 'variant', 'gene'), readTable(THEIRS)];
      return (
        (shareOf(theirs, (row) =>
          isClose(Number(ours.get(`${row.variant},${row.gene}`)?.statistic), Number(row.statistic), 1e-6),
        ) *
          theirs.length) /
        Math.max(ours.size, theirs.length)
      );
    },
  };
}

/** The peer fits the first `timed` genes, and its time is scaled up to all. */
function lassoJob(name, design, [samples, variants, genes], timed) {
  return {
    name,
    title: `Lasso, ${samples} × ${variants} × ${genes}`,
    command: 'lasso',
    screen: 'Pairs',
    study: (scale = 1) => simulated(design, samples, variants, genes * scale),
    ...(timed === genes ? { larger: 10 } : { smaller: 0.1 }),
    peer: PEERS.sklearn,
    runPeer(python, { genotypes, expression }, threads) {
      const folds = readTable(expression)
        .slice(0, timed)
        .map(({ id }) => {
          const foldOf = [];
          permutation(samples, randomStream([1, 'folds', id])).forEach((sample, i) => (foldOf[sample] = i % 5));
          return foldOf;
        });
      writeFileSync(scratch('folds.json'), JSON.stringify(folds));
      const theirs = script(
        [python, 'bench/peers/lasso.py', genotypes, expression, scratch('folds.json'), THEIRS, threads],
        threads,
        1,
      );
      return { ...theirs, seconds: (theirs.seconds * genes) / timed };
    },
    // Where the curve is flat, the two solvers' tolerances can pick neighbouring λ.
    leastAgreement: timed === genes ? 0.9 : 0.75,
    agreement(out) {
      const ours = byKey(readTable(join(out, 'genes.tsv')), 'gene');
      return shareOf(readTable(THEIRS), ({ gene, lambda }) => isClose(ours.get(gene).lambda, lambda, 1e-6));
    },
  };
}

export const JOBS = [
  lassoJob('lasso', 'pairs', [51, 139, 379], 379),
  lassoJob('lasso-linked', 'dense', [373, 2000, 200], 8),
  {
    name: 'mrmr',
    title: 'mRMR with IFS, 207 × 1,967 × 45,101',
    command: 'mrmr',
    screen: 'mRMR',
    study: (scale = 1) => simulated('f2', 207, 1967, Math.round(45_101 * scale)),
    smaller: 0.1,
    peer: PEERS.praznik,
    runPeer: (rscript, { genotypes, expression }, threads) =>
      script([rscript, 'bench/peers/mrmr.R', genotypes, expression, THEIRS, threads], threads),
    leastAgreement: 1,
    agreement(out) {
      const ours = byKey(readTable(join(out, 'ranking.tsv')), 'variant', 'rank');
      return shareOf(readTable(THEIRS), ({ variant, rank, gene }) => ours.get(`${variant},${rank}`).gene === gene);
    },
  },
  scanJob('linear'),
  scanJob('anova'),
  {
    name: 'sets',
    title: 'Sets, 373 × 1,000 × 200',
    command: 'sets',
    screen: 'Sets',
    study: (scale = 1) => simulated('dense', 373, 1000, 200 * scale),
    larger: 10,
    peer: PEERS.susie,
    runPeer: (rscript, { genotypes, expression }, threads) =>
      script([rscript, 'bench/peers/sets.R', genotypes, expression, THEIRS, threads], threads, 1),
    leastAgreement: 0.95,
    agreement(out) {
      const ours = new Map();
      for (const { gene, set, variant } of readTable(join(out, 'sets.tsv'))) {
        ours.set(`${gene} ${set}`, `${ours.get(`${gene} ${set}`) ?? gene} ${variant}`);
      }
      const sets = new Set(ours.values());
      return shareOf(readTable(THEIRS), ({ gene, members }) => sets.has(`${gene} ${members}`));
    },
  },
  {
    name: 'vcf',
    title: 'Reading a bgzip VCF, 85,000 × 358',
    command: 'scan',
    stage: 'read',
    options: { 'p-max': 0.01 },
    study: (scale = 1) => vcfStudy(358, 85_000 * scale).files,
    smaller: 0.1,
    peer: PEERS.plink,
    runPeer(plink, { genotypes }, threads) {
      const runs = [1, 2, 3].map(() =>
        measure([plink, '--vcf', genotypes, '--make-pgen', '--threads', threads, '--out', scratch('plink')], threads),
      );
      measure([
        plink,
        '--pfile',
        scratch('plink'),
        '--pheno',
        vcfStudy(358, 85_000).phenotype,
        '--glm',
        'allow-no-covars',
        'omit-ref',
        '--out',
        scratch('plink'),
      ]);
      return { seconds: median(runs.map(({ wall }) => wall)), megabytes: runs[0].megabytes };
    },
    leastAgreement: 1,
    agreement(out) {
      const theirs = byKey(readTable(scratch('plink.gene.glm.linear')), 'ID');
      return shareOf(readTable(join(out, 'associations.tsv')), ({ variant, beta }) =>
        isClose(beta, theirs.get(variant).BETA, 1e-4),
      );
    },
  },
];
