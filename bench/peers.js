import { spawnSync } from 'node:child_process';
import { delimiter } from 'node:path';
import which from 'which';

/** R packages may live in separate environments: list each one's Rscript in BENCH_RSCRIPTS, as in PATH. */
const RSCRIPTS = [...(process.env.BENCH_RSCRIPTS?.split(delimiter) ?? []), 'Rscript'];

function firstThatRuns(programs, ...words) {
  for (const program of programs) {
    const { status, stdout } = spawnSync(program, words, { encoding: 'utf8' });
    if (status === 0) return { program, version: /\d[\w.]*/.exec(stdout)?.[0] };
  }
  return undefined;
}

const rPackage = (name) => ({
  name,
  find: () => firstThatRuns(RSCRIPTS, '-e', `cat(format(packageVersion("${name}")))`),
  install: `micromamba create -p DIR -c conda-forge r-${name.toLowerCase()}, then add DIR/bin/Rscript to BENCH_RSCRIPTS`,
});

export const PEERS = {
  sklearn: {
    name: 'scikit-learn',
    find: () =>
      firstThatRuns(
        which.sync('python3', { all: true, nothrow: true }) ?? [],
        '-c',
        'import sklearn; print(sklearn.__version__)',
      ),
    install: 'apt-get install python3-sklearn',
  },
  praznik: rPackage('praznik'),
  matrixEqtl: rPackage('MatrixEQTL'),
  susie: rPackage('susieR'),
  qtl2: rPackage('qtl2'),
  gemma: { name: 'GEMMA', find: () => firstThatRuns(['gemma']), install: 'apt-get install gemma' },
  plink: { name: 'PLINK 2', find: () => firstThatRuns(['plink2'], '--version'), install: 'apt-get install plink2' },
};
