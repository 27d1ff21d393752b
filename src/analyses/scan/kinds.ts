// The command `scan` has five kinds of result. A project keeps each under a name of its own, so that none replaces another.
import { InputError } from '../../base/input-error';
import type { Analysis } from '../../engine/analysis';
import type { ScanResult, ScanShard } from './run';
import { SCAN_SETTINGS, type SCAN_CUTOFFS, type ScanSettings } from './settings';

export type Scan = Analysis<typeof SCAN_SETTINGS, typeof SCAN_CUTOFFS, ScanResult, ScanShard>;

type Kind = Pick<ScanSettings, 'model'> & { interact?: string | null };

const TITLES = { linear: 'Linear scan', anova: 'ANOVA scan', lod: 'LOD scan', variance: 'Variance scan' };

export function kindName({ model, interact }: Kind): string {
  return interact ? 'scan-interact' : model === 'linear' ? 'scan' : `scan-${model}`;
}

export function kindTitle({ model, interact }: Kind): string {
  return interact ? `Genotype × ${interact}` : TITLES[model];
}

/** Those besides the linear scan, which `scan` itself stands for. */
export function otherKinds(scan: Scan): Scan[] {
  const common = { ...scan, command: scan.name, usualOn: undefined };
  const ofModel = (model: Kind['model'], place: number, question: string): Scan => ({
    ...common,
    name: kindName({ model }),
    label: TITLES[model],
    title: TITLES[model],
    question,
    place,
    settings: { ...SCAN_SETTINGS, model: { ...SCAN_SETTINGS.model, default: model } },
  });
  return [
    { ...ofModel('anova', 1.11, 'Which genes differ between genotypes, in any pattern?'), isUnlisted: true },
    { ...ofModel('lod', 1.12, 'Where does each gene’s LOD score peak?'), isUnlisted: true },
    { ...ofModel('variance', 1.3, 'Which variants change how much a gene varies?'), manual: 'variance-eqtls' },
    {
      ...common,
      name: 'scan-interact',
      label: 'Genotype × covariate',
      title: 'Genotype × covariate',
      question: 'Which eQTLs depend on sex, or on a treatment?',
      manual: 'genotype--covariate',
      place: 1.4,
      fixed: ['model'],
      work(subject, values, run) {
        if (!values.interact) throw new InputError('Choose the covariate whose two groups are to be compared.');
        return scan.work(subject, values, run);
      },
    },
  ];
}
