import { availableParallelism } from 'node:os';
import { Command } from 'commander';
import { version } from '../../package.json';
import { READ_SETTINGS } from '../formats/settings';
import type { Analysis } from '../methods/analysis';
import { joinContents } from '../study/join';
import { prepare, studyFrom } from '../study/prepare';
import { type Settings, numberSetting } from '../study/setting';
import { JOIN_SETTINGS, STUDY_SETTINGS } from '../study/settings';
import { Pool } from '../workers/pool';
import { spawnNodeWorker } from '../workers/spawn-node';
import { addInputOptions, readInputs } from './load-study';
import { addSettings, readSettings } from './options';
import { checkWritable, tableFiles, writeOutput } from './output';
import { ProgressBar } from './progress';
import { describeStudy } from './report';

const WORK_SETTINGS = {
  threads: numberSetting({
    label: 'Threads',
    help: 'How many threads to work on. The result is the same for any number.',
    default: availableParallelism(),
    range: { min: 1, max: 1024, whole: true },
  }),
};

async function analyse<S extends Settings, C extends Settings, Result>(
  analysis: Analysis<S, C, Result>,
  command: Command,
): Promise<void> {
  const { out } = command.opts<{ out: string }>();
  const studySettings = readSettings(command, { ...READ_SETTINGS, ...JOIN_SETTINGS, ...STUDY_SETTINGS });
  const cutoffs = readSettings(command, analysis.cutoffs);
  const values = { ...readSettings(command, analysis.settings), ...cutoffs };
  await checkWritable(out);

  // The threads start up while the files are read.
  const pool = new Pool(spawnNodeWorker, readSettings(command, WORK_SETTINGS).threads);
  const bar = new ProgressBar();
  try {
    const started = performance.now();
    const { contents, inputs } = await readInputs(command, bar);
    const dataset = joinContents(contents, studySettings);
    const read = performance.now();
    const preparation = prepare(dataset, studySettings);
    const study = studyFrom(dataset, preparation, studySettings);
    bar.clear();
    console.error(describeStudy(dataset, preparation));
    const result = await analysis.run(study, values, pool.runner(bar.show));
    const computed = performance.now();
    bar.clear();

    const { samples, variants, genes, removals, adjustedFor, warnings } = preparation;
    const record = {
      version,
      command: analysis.name,
      settings: { ...studySettings, ...values },
      inputs,
      counts: {
        samples: samples.length,
        variants: variants.length,
        genes: genes.length,
        ...analysis.counts(study.catalog, result, cutoffs),
      },
      samples: dataset.sampleLists,
      repairs: dataset.repairs,
      notes: dataset.notes,
      warnings,
      adjustedFor,
      removals,
      seconds: { read: (read - started) / 1000, compute: (computed - read) / 1000 },
    };
    await writeOutput(out, {
      ...tableFiles(analysis.tables(study.catalog, result, cutoffs)),
      'run.json': [`${JSON.stringify(record, null, 2)}\n`],
    });
    console.log(analysis.summary(study.catalog, result, cutoffs));
  } finally {
    bar.clear();
    pool.close();
  }
}

export function analysisCommand<S extends Settings, C extends Settings, Result>(
  analysis: Analysis<S, C, Result>,
): Command {
  const command = new Command(analysis.name)
    .description(analysis.description)
    .requiredOption('--out <DIR>', 'The folder for the tables and run.json.');
  addInputOptions(command);
  addSettings(command, 'Study', { ...STUDY_SETTINGS, ...READ_SETTINGS, ...JOIN_SETTINGS });
  addSettings(command, 'Method', { ...analysis.settings, ...analysis.cutoffs });
  addSettings(command, 'Options', WORK_SETTINGS);
  return command.action(() => analyse(analysis, command));
}
