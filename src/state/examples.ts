import { tsvOf } from '../formats/write-table';
import { simulatePairs } from '../methods/simulate/pairs';
import { paperSettings, simulatePaper } from '../methods/simulate/paper';
import { type Simulation, simulationTables } from '../methods/simulate/simulation';
import { addFiles } from './load';
import type { MethodName } from './methods';
import { startRun } from './runs';
import { type AllSettings, defaultSettings } from './settings';
import { goTo, setShowCandidates } from './view';

export interface Example {
  title: string;
  about: string;
  /** The first is shown. */
  methods: MethodName[];
  showCandidates?: boolean;
  simulate(): Simulation;
  adjust?(settings: AllSettings, simulation: Simulation): void;
}

export const EXAMPLES: Example[] = [
  {
    title: 'Planted pairs',
    about:
      'A study of the Lasso paper’s size: 51 people, 139 copy-number variants and 379 genes, a quarter of them driven by a pair.',
    methods: ['lasso'],
    simulate: () => simulatePairs({ samples: 51, variants: 139, genes: 379 }, 1),
  },
  {
    title: 'The Lasso paper’s simulation',
    about:
      'One gene and twenty variants, two of them interchangeable. Their weights trade from fit to fit, though with 19 effects in so few people neither is significant alone.',
    methods: ['lasso'],
    showCandidates: true,
    simulate: () => simulatePaper(1),
    adjust(settings, simulation) {
      settings.study.transform = 'none';
      Object.assign(settings.lasso, paperSettings(simulation));
    },
  },
];

/** An example goes through the same readers as the user's own files. */
export async function openExample(example: Example): Promise<void> {
  const simulation = example.simulate();
  const settings = defaultSettings();
  example.adjust?.(settings, simulation);
  const files = simulationTables(simulation)
    .filter(({ name }) => name !== 'truth')
    .map((table) => new File([...tsvOf(table)], `simulated-${table.name}.tsv`));
  if (!(await addFiles(files, { title: example.title, settings }))) return;
  setShowCandidates(example.showCandidates ?? false);
  goTo(example.methods[0]);
  await Promise.all(example.methods.map(startRun));
}
