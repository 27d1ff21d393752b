import { test } from 'vitest';
import { expectAsStored } from '../../../../test/support/figures';
import { openFixture } from '../../../../test/support/projects';
import { cutoffFigures } from '../screen/plots';

const { runs, settings } = await openFixture('analysis.alteqtl');

test('the histogram of weight correlations is drawn as stored', () =>
  expectAsStored(cutoffFigures(runs.lasso.result, runs.lasso.control, settings.lasso)[0]));
