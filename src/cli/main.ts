#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../../package.json';
import { COMMANDS } from '../analyses/index';
import { explain } from '../base/input-error';
import { needsRestart, restart } from './address-space';
import { analysisCommand } from './analyse';
import { checkCommand } from './check';
import { mergeCommand } from './merge';
import { addSettings, readSettings } from './options';
import { replicateCommand } from './replicate';
import { serve, SERVE_SETTINGS } from './serve';
import { simulateCommand } from './simulate';

const program = new Command('alteqtl')
  .description(
    'Which variants drive which genes, and which can replace each other. With no command, serves the explorer.',
  )
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .allowExcessArguments();
for (const analysis of COMMANDS) program.addCommand(analysisCommand(analysis));
program.addCommand(checkCommand).addCommand(mergeCommand).addCommand(simulateCommand);
for (const analysis of COMMANDS) {
  if (analysis.replication) program.addCommand(replicateCommand(analysis, analysis.replication));
}

// What follows an unknown command is passed through, so that the command is blamed and not its options.
addSettings(program.passThroughOptions(), 'Options', SERVE_SETTINGS).action(async () => {
  const commands = program.commands.map((command) => command.name()).join(', ');
  if (program.args.length > 0) {
    program.error(`error: unknown command '${program.args[0]}'. The commands are ${commands}.`);
  }
  console.log(`The explorer is at ${await serve(readSettings(program, SERVE_SETTINGS).port)} (Ctrl+C stops it)`);
});

try {
  await (needsRestart() ? restart() : program.parseAsync());
} catch (error) {
  console.error(`error: ${explain(error)}`);
  process.exitCode = 1;
}
