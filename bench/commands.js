// Every command, on all cores, each on a study that takes it a few seconds.
import { alteqtl, commandJob } from './measure.js';
import { scaled } from './options.js';
import { scratch } from './cache.js';
import { beside } from './studies/common.js';
import { contextsStudy } from './studies/contexts.js';
import { copyNumbers, intercross, simulated, yeastCross } from './studies/crosses.js';
import { humanStudy, manyGenes } from './studies/human.js';

const CIS = { scope: '1Mb' };

/** A study with one more of its folder's files, which has the name of its option. */
const withFile = (option, study) => async () => {
  const files = await study();
  return { ...files, [option]: beside(files, `${option}.tsv`) };
};

export const humanRegion = (field) => humanStudy(30_000, 60, field);
const fewGenes = () => humanStudy(10_000, 8);
const haploidCross = () => simulated('haploid', { samples: 160, variants: 1000, genes: 1500 });
const network = () => simulated('network', { samples: 250, genes: 600 });

export const COMMANDS = [
  commandJob('linear', 'scan', () => intercross(8000)),
  commandJob('anova', 'scan', () => intercross(8000), { model: 'anova' }),
  commandJob('cis', 'scan', humanRegion, CIS),
  commandJob('dosages', 'scan', () => humanRegion('DS'), CIS),
  commandJob('all-pairs', 'scan', () => manyGenes(360, 10_000, 600), { scope: 'all' }),
  commandJob('mixed', 'scan', () => simulated('families', { samples: 300, variants: 5000, genes: 300 }), {
    relatedness: 'model',
  }),
  commandJob('summary-stats', ['scan', '--summary-stats'], humanRegion, CIS),
  commandJob('interact', 'scan', haploidCross, { interact: 'treatment' }),
  commandJob('contexts', 'contexts', () => contextsStudy(4, 300, 50_000, 1000), CIS),
  commandJob('response', 'scan', () => contextsStudy(4, 300, 50_000, 1000), { ...CIS, in: 'c1', minus: 'c2' }),
  commandJob('lasso', 'lasso', copyNumbers),
  commandJob('lasso-human', 'lasso', fewGenes, CIS),
  commandJob('mrmr', 'mrmr', () => intercross(4000)),
  commandJob('sets', 'sets', fewGenes, CIS),
  commandJob('coloc', 'coloc', withFile('gwas', fewGenes), { ...CIS, traitPriorSd: 0.15 }),
  commandJob('compare', 'compare', withFile('truth', network)),
  commandJob('enrich', 'enrich', withFile('interactions', network), { partnersOf: 'SIM1' }),
  commandJob('epistasis', 'epistasis', haploidCross),
  commandJob('hotspots', 'hotspots', haploidCross),
  commandJob(
    'traits',
    'traits',
    withFile('traits', () => simulated('cholesterol', { samples: 400, variants: 2000, genes: 3000 })),
  ),
  commandJob('intervals', 'scan', () => intercross(4000), { crossType: 'f2', cmPerMb: 0.5 }),
  commandJob('check', 'check', humanRegion),
  commandJob('simulate', ['simulate', 'f2'], () => ({}), { genes: scaled(5000) }),
  commandJob('replicate', 'replicate', () => ({}), { seeds: 2, genes: scaled(400, 20) }),
  {
    name: 'merge',
    study: () => intercross(4000),
    time(build, files) {
      const shards = [1, 2].map((shard) => scratch(`shard-${shard}`));
      shards.forEach((out, i) => alteqtl(build, 'scan', { ...files, shard: `${i + 1}/2`, out }));
      return [alteqtl(build, ['merge', ...shards], {})];
    },
  },
];

/** A real cross, on one core. */
export const YEAST = [
  commandJob('yeast-mixed', 'scan', yeastCross, { relatedness: 'model', threads: 1 }),
  commandJob('yeast-hotspots', 'hotspots', yeastCross, { threads: 1 }),
  commandJob('yeast-summary-stats', ['scan', '--summary-stats'], yeastCross, { threads: 1 }),
];
