import { defaultSettings, type AllSettings } from '../../project/project';
import type { MethodName } from '../../analyses/index';
import type { DESIGNS } from '../../simulate/designs';
import { paperSettings, simulatePaper } from '../../simulate/paper';
import { addFiles } from './load';
import { startRun } from './runs';
import { goTo, setShowCandidates } from './view';

export interface Example {
  design: keyof typeof DESIGNS;
  title: string;
  about: string;
  /** The first is shown. */
  methods: MethodName[];
  showCandidates?: boolean;
  adjust?: (settings: AllSettings) => void;
}

export const EXAMPLES: Example[] = [
  {
    design: 'pairs',
    title: 'Planted pairs',
    about:
      'A study of the Lasso paper’s size: 51 people, 139 copy-number variants and 379 genes, a quarter of them driven by a pair.',
    methods: ['lasso'],
  },
  {
    design: 'paper',
    title: 'The Lasso paper’s simulation',
    about:
      'One gene and twenty variants, two of them interchangeable. Their weights trade, though in so few people neither is significant alone.',
    methods: ['lasso'],
    showCandidates: true,
    adjust(settings) {
      settings.study.transform = 'none';
      Object.assign(settings.lasso, paperSettings(simulatePaper(1)));
    },
  },
  {
    design: 'dense',
    title: 'Dense SNPs',
    about:
      '600 SNPs in blocks of close proxies, where pairs give way to sets. Some genes have two causes, of which either is enough.',
    methods: ['sets'],
  },
  {
    design: 'f2',
    title: 'An F2 cross',
    about:
      '150 mice of both sexes, with cis effects, a trans hotspot at m63, and at m135 an overdominant effect that a linear model misses.',
    methods: ['mrmr', 'scan'],
  },
  {
    design: 'network',
    title: 'A regulatory network',
    about:
      'The mRMR paper’s simulation: 250 inbred lines and 1,000 genes, with the truth to judge four methods by, and interactions for enrichment.',
    methods: ['compare', 'mrmr'],
    adjust(settings) {
      // With one genotype in twenty miscalled, the paper's 0.9 is out of reach.
      settings.mrmr.accuracy = settings.compare.accuracy = 0.7;
      settings.enrich.partnersOf = 'SIM1';
    },
  },
];

export async function openExample({ design, methods, showCandidates = false, adjust }: Example): Promise<void> {
  const settings = defaultSettings();
  adjust?.(settings);
  if (!(await addFiles([], { design, settings }))) return;
  setShowCandidates(showCandidates);
  goTo(methods[0]);
  await Promise.all(methods.map(startRun));
}
