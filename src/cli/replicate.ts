import { Command } from 'commander';
import { deviation, mean } from 'd3';
import { simulatedFiles } from '../simulate/files';
import { analyse, openStudy } from '../library';
import { THREADS_SETTING } from '../library/threads';
import { COMPARED_NAMES } from '../analyses/compare/overlap';
import { DESIGNS } from '../simulate/designs';
import { listTable } from '../base/table';
import { numberSetting } from '../base/setting';
import { addSettings, readSettings } from './options';
import { checkWritable, tableFiles, writeOutput } from './output';

const SETTINGS = {
  ...DESIGNS.network.settings,
  seeds: numberSetting({
    label: 'Seeds',
    help: 'How many studies to simulate, with seeds counted up from --seed.',
    default: 5,
    range: { min: 2, max: 1000, whole: true },
  }),
  threads: THREADS_SETTING,
};

export const replicateCommand = new Command('replicate')
  .description('repeat the mRMR paper’s simulation study: the AUPR of four methods, over several seeds')
  .requiredOption('--out <DIR>', 'The folder for aupr.tsv.');

addSettings(replicateCommand, 'Options', SETTINGS).action(async ({ out }: { out: string }) => {
  await checkWritable(out);
  const { seeds, threads, ...design } = readSettings(replicateCommand, SETTINGS);
  const areas: { seed: number; method: string; aupr: number }[] = [];
  for (let seed = design.seed; seed < design.seed + seeds; seed++) {
    const { genotypes, expression, truth } = simulatedFiles(DESIGNS.network.simulate({ ...design, seed }));
    const { tables } = await analyse('compare', await openStudy({ genotypes, expression }), {}, { truth, threads });
    for (const { method, aupr } of tables.methods.rows()) {
      areas.push({ seed, method: String(method), aupr: Number(aupr) });
    }
  }
  const table = listTable('aupr', areas, [
    [{ name: 'seed', kind: 'count' }, ({ seed }) => seed],
    [{ name: 'method', kind: 'text' }, ({ method }) => method],
    [{ name: 'aupr', kind: 'number' }, ({ aupr }) => aupr],
  ]);
  await writeOutput(out, tableFiles([table]));
  for (const name of Object.values(COMPARED_NAMES)) {
    const own = areas.filter(({ method }) => method === name).map(({ aupr }) => aupr);
    console.log(`${name}: AUPR ${mean(own)?.toFixed(3)} (SD ${deviation(own)?.toFixed(3)} over ${seeds} seeds)`);
  }
});
