import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { version } from '../../package.json';
import { fileError } from '../formats/source';
import { DESIGNS, type Design } from '../simulate/designs';
import { simulationTables } from '../simulate/simulation';
import { addSettings, readSettings } from './options';
import { checkWritable, tableFiles, writeOutput } from './output';

/** A simulation's files have the names that real data often has, so it replaces only an earlier simulation. */
async function checkUnoccupied(folder: string, names: string[]): Promise<void> {
  const taken = names.map((name) => join(folder, name)).find(existsSync);
  const record = await readFile(join(folder, 'run.json'), 'utf8').catch(() => '');
  if (taken && !record.includes('"command": "simulate"')) {
    throw fileError(taken, 'exists, and would be written over. Choose another --out.');
  }
}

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
    await checkUnoccupied(out, Object.keys(files));
    await writeOutput(out, {
      ...files,
      'run.json': [`${JSON.stringify({ version, command: 'simulate', design: name, settings }, null, 2)}\n`],
    });
    console.log(`Wrote ${Object.keys(files).join(', ')}.`);
  });
}
