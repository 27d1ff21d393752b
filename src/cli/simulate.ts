import { Command } from 'commander';
import { version } from '../../package.json';
import { DESIGNS, type Design } from '../methods/simulate/designs';
import { simulationTables } from '../methods/simulate/simulation';
import { addSettings, readSettings } from './options';
import { checkWritable, tableFiles, writeOutput } from './output';

export const simulateCommand = new Command('simulate').description('write a simulated study, with its truth.tsv');

for (const [name, design] of Object.entries<Design>(DESIGNS)) {
  const command = simulateCommand
    .command(name)
    .description(design.description)
    .requiredOption('--out <DIR>', 'The folder for the study’s files.');
  addSettings(command, 'Options', design.settings).action(async ({ out }: { out: string }) => {
    await checkWritable(out);
    const settings = readSettings(command, design.settings);
    const files = tableFiles(simulationTables(design.simulate(settings)));
    await writeOutput(out, {
      ...files,
      'run.json': [`${JSON.stringify({ version, command: 'simulate', design: name, settings }, null, 2)}\n`],
    });
    console.log(`Wrote ${Object.keys(files).join(', ')}.`);
  });
}
