import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { version } from '../../package.json';
import { fileError } from '../formats/files/source';
import { DESIGNS, type Design } from '../simulate/designs';
import { simulatedTexts } from '../simulate/files';
import { addSettings, readSettings } from './options';
import { recordPath } from './outcome';
import { withOutputs } from './output';

/** A simulation's files have the names that real data often has, so it replaces only an earlier simulation. */
async function checkUnoccupied(folder: string, paths: string[]): Promise<void> {
  const taken = paths.find(existsSync);
  const record = await readFile(recordPath(folder), 'utf8').catch(() => '');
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
    const settings = readSettings(command, design.settings);
    const files = simulatedTexts(design.simulate(settings));
    const paths = [...files.map(([file]) => join(out, file)), recordPath(out)];
    await checkUnoccupied(out, paths);
    await withOutputs({ paths }, async (write) => {
      for (const [file, text] of files) await write(join(out, file), text);
      await write(recordPath(out), [
        `${JSON.stringify({ version, command: 'simulate', design: name, settings }, null, 2)}\n`,
      ]);
    });
    console.log(`Wrote ${files.map(([file]) => file).join(', ')}.`);
  });
}
