// One project with a result of every analysis.
import { METHODS } from '../../src/analyses';
import { readReferenceFiles } from '../../src/library/references';
import { defaultSettings, FIRST_VIEW } from '../../src/project/project';
import { simulateHaploid } from '../../src/simulate/haploid';
import { tissuesStudy } from './contexts';
import { analyse, simulatedFiles, sourceOf, studyOf, tsv } from './studies';

const simulation = simulateHaploid({ samples: 160, variants: 120, genes: 150 }, 1);
const { variant: cause, gene: target } = simulation.truth[0];
const genes = simulation.genes.map(({ id }) => id);
const strength = (id) => Math.max(0, 9 - 3 * Math.abs(id.slice(1) - cause.slice(1)));

const FILES = {
  ...simulatedFiles(simulation),
  gwas: tsv([
    ['SNP', 'A1', 'A2', 'BETA', 'SE'],
    ...simulation.variants.map(({ id }, i) => [id, 'A', 'G', 0.02 * (strength(id) + Math.sin(i)), 0.02]),
  ]),
  traits: tsv([
    ['id', 'growth', 'length'],
    ...simulatedFiles(simulation)
      .expression.split('\n')[0]
      .split('\t')
      .slice(1)
      .map((id, i) => [
        id,
        (simulation.genes.find((gene) => gene.id === target).values[i] + Math.sin(7 * i)).toFixed(3),
        Math.cos(3 * i).toFixed(3),
      ]),
  ]),
  interactions: [0, 1].map((set) => [`set${set}`, '', ...genes.slice(0, 60 + 30 * set)].join('\t')).join('\n'),
};

const CHANGES = {
  'scan-interact': { interact: 'treatment' },
  lasso: { models: 30, supportedOnly: true },
  mrmr: { accuracy: 0.7, maxGenes: 8 },
  compare: { accuracy: 0.7, maxGenes: 8 },
  coloc: { scope: 'chromosome' },
  traits: { permutations: 100 },
  mediate: { target: 'SIM15' },
};

export async function everyResult() {
  const { gwas, interactions, ...files } = FILES;
  const study = await studyOf(files);
  const found = [
    { kind: 'gwas', file: sourceOf(gwas, 'gwas.tsv') },
    { kind: 'interactions', file: sourceOf(interactions, 'sets.gmt') },
  ];
  const referenceFiles = await readReferenceFiles(found, null, study.catalog);
  const [settings, runs] = [defaultSettings(), {}];
  for (const method of METHODS) {
    const own = Object.assign(settings[method.name], CHANGES[method.name]);
    const its = method.takesAllContexts ? await tissuesStudy({ variants: 120, genes: 150 }) : study;
    runs[method.name] = { study: its, settings: own, result: (await analyse(method, its, own)).result, seconds: 1 };
  }
  return { study, runs, settings, referenceFiles, view: FIRST_VIEW };
}
