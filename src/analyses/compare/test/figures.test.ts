import { test } from 'vitest';
import { expectAsStored } from '../../../../test/support/figures';
import { openFixture } from '../../../../test/support/projects';
import { referencesIn } from '../../../project/project';
import { judge, overlapAt } from '../definition';
import { precisionFigure, vennFigure } from '../screen/plots';

const { study, runs, settings, referenceFiles } = await openFixture('analysis.alteqtl');

test('the Venn diagram is drawn as stored', () =>
  expectAsStored(vennFigure(overlapAt(study.catalog, runs.compare.result, settings.compare))));

test('precision against recall is drawn as stored', () =>
  expectAsStored(precisionFigure(judge(study.catalog, runs.compare.result, referencesIn(referenceFiles)))));
