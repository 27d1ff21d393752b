import { test } from 'vitest';
import { expectAsStored } from '../../../../test/support/figures';
import { openFixture } from '../../../../test/support/projects';
import { networkFigures } from '../../../plot/network/figure';
import { supportedSets } from '../run';
import { setNetwork } from '../screen/network';

const { study, runs } = await openFixture('analysis.alteqtl');

test('the network of sets is drawn as stored', () =>
  expectAsStored(
    networkFigures(setNetwork(study.catalog, runs.sets.result, supportedSets(runs.sets.result, 0.05)))[0],
  ));
