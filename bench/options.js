import { Command, InvalidArgumentError } from 'commander';

function positive(text) {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

export const program = new Command('npm run bench --')
  .description('Times alteqtl beside an earlier commit, or beside other tools. docs/performance.md gives the method.')
  .argument(
    '[suites...]',
    'commands, tab, peers, more-peers, yeast, genome, contexts, mediation, founders or large. By default the first two.',
  )
  .option('--against <COMMIT>', 'Build this commit, and time it beside each job.')
  .option('--only <NAME,...>', 'Run just these jobs, from any suite.', (text) => text.split(','))
  .option('--scale <SHARE>', 'Make every study this share of its usual size.', positive, 1)
  .option('--repeats <N>', 'Keep the quickest of so many runs.', positive, 1)
  .option('--prepare', 'Only make the studies and build the commit, which are kept for later runs.')
  .parse();

export const OPTIONS = program.opts();

/** A count of genes or variants, at the scale asked for. */
export const scaled = (count, least = 2) => Math.max(least, Math.round(count * OPTIONS.scale));
