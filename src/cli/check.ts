import { Command } from 'commander';
import { InputError } from '../base/input-error';
import { optionsFor } from '../base/shell';
import type { Table } from '../base/table';
import { checkSamples, checkSummary, remediesFor, samplesTable } from '../engine/checks/samples';
import { runnerOn } from '../engine/running/runner';
import { loadingHere } from '../library/inputs';
import { THREADS_SETTING } from '../library/run-settings';
import { indices, pick } from '../numerics/arrays/indices';
import { crossChecksOf, crossChecksTable } from '../study/cross/checks';
import { loadStudy, withSet } from '../study/load/load';
import { STUDY_SETTINGS } from '../study/settings';
import { addStudyFiles, studyInputsOf, withThreads } from './inputs';
import { addSettings, readSettings } from './options';
import { tablePath, withOutputs, writeTables } from './output';
import { describeStudy } from './report';

export const checkCommand = new Command('check')
  .description('Find swapped, shifted and duplicated samples, and say how the study is read. It changes nothing.')
  .requiredOption('--out <DIR>', 'The folder for samples.tsv and, for a cross, crossovers.tsv.');
addStudyFiles(checkCommand);
addSettings(checkCommand, 'Study', STUDY_SETTINGS);
addSettings(checkCommand, 'Options', { threads: THREADS_SETTING });

/** The contexts' tables one under another, with a last column that says which each row is of. */
function stacked(tables: Table[], contexts: string[]): Table {
  const places = tables.flatMap(({ rows }, table) => Array.from(rows, (row) => ({ table, row })));
  const columns = tables[0].columns.map((column, i) => ({
    ...column,
    value: (at: number) => tables[places[at].table].columns[i].value(places[at].row),
  })) as Table['columns'];
  return {
    name: tables[0].name,
    rows: indices(places.length),
    columns: [...columns, { name: 'context', kind: 'text', value: (at) => contexts[places[at].table] }],
  };
}

checkCommand.action(() =>
  withThreads(checkCommand, async (pool, bar) => {
    const { out } = checkCommand.opts<{ out: string }>();
    const inputs = await studyInputsOf(checkCommand);
    const plan = {
      paths: ['samples', 'crossovers'].map((name) => tablePath(out, name)),
      inputs: inputs.map(({ file }) => file.name),
    };
    const lines = await withOutputs(plan, async (write) => {
      const loading = loadingHere(pool);
      const whole = await loadStudy(inputs, readSettings(checkCommand, STUDY_SETTINGS), loading);
      console.error(describeStudy(whole));
      const crossChecks = crossChecksOf(whole.origin.dataset, whole.origin.kept.samples);
      if (crossChecks.length > 0) await writeTables(write, out, [crossChecksTable(crossChecks)]);
      if (whole.sizes.genes === 0) {
        if (crossChecks.length > 0) {
          return ['With no expression, only the crossovers and genotyping errors are checked.'];
        }
        throw new InputError('The samples are checked by their expression, and traits cannot stand in for it.');
      }
      const contexts = whole.cohort.contexts?.map(({ name }) => name);
      const [tables, said]: [Table[], string[]] = [[], []];
      for (const context of contexts ?? [undefined]) {
        const study = context ? await withSet(whole, { in: context, minus: null }, loading.steps.prepare) : whole;
        const check = await checkSamples(study, runnerOn(pool, bar.show));
        const names = pick(study.origin.dataset.samples, study.origin.kept.samples);
        const { drop, rePair } = remediesFor(check, names, study.settings, study.set?.name);
        const { dropSamples, pairSamples } = STUDY_SETTINGS;
        tables.push(samplesTable(check, names));
        said.push(`${study.set ? `In ${study.set.name}: ` : ''}${checkSummary(check, names)}`);
        if (drop) said.push(`To leave them out of an analysis, give it ${optionsFor({ dropSamples }, drop)[0]}`);
        if (rePair) said.push(`Or, to re-pair those that trade places, ${optionsFor({ pairSamples }, rePair)[0]}`);
      }
      bar.clear();
      await writeTables(write, out, [contexts ? stacked(tables, contexts) : tables[0]]);
      return said;
    });
    console.log(lines.join('\n'));
  }),
);
