import { expect } from 'vitest';
import { HERE } from '../../src/base/work';
import { keepMentioned } from '../../src/cli/merge';
import { ready } from '../../src/engine/mixed/ready';
import { runnerOn } from '../../src/engine/running/runner';
import { membersOf } from '../../src/engine/running/shards';
import { NO_REFERENCES } from '../../src/formats/references/references';
import { analyse } from '../support/studies';
import { textsOf } from './studies';

/** Checks that each count of shards gives the whole run's tables, and gives those. */
export async function expectShardsToMerge(analysis, study, changes, counts, references = NO_REFERENCES) {
  const { catalog, cohort } = study;
  const { texts, values } = await analyse(analysis, study, changes, references);
  for (const count of counts) {
    const parts = [];
    for (let index = 1; index <= count; index++) {
      const shard = membersOf(analysis, { index, count }, catalog, values);
      parts.push(await analysis.work(await ready({ catalog, cohort, shard }, runnerOn(HERE)), values, runnerOn(HERE)));
    }
    const outcome = { catalog, result: analysis.finish(catalog, parts, values), values, references };
    expect(textsOf(analysis, outcome)).toEqual(texts);
    const mentioned = keepMentioned(catalog, analysis.variantColumns(outcome.result));
    expect(textsOf(analysis, { ...outcome, catalog: mentioned })).toEqual(texts);
  }
  return texts;
}
