import { test } from 'vitest';
import { expectAsStored } from '../../../../test/support/figures';
import { openFixture } from '../../../../test/support/projects';
import { variantFigures } from '../screen/plots';

const { study, runs } = await openFixture('analysis.alteqtl');

test('the IFS curve is drawn as stored', async () =>
  expectAsStored((await variantFigures(study.catalog, runs.mrmr.result, 13))[0]));
