// The stored SVGs open in any viewer. After a change that is meant, look at them and update with `vitest -u`.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { judge, overlapAt } from '../../src/analyses/compare/definition';
import { precisionFigure, vennFigure } from '../../src/analyses/compare/screen/plots';
import { cutoffFigures } from '../../src/analyses/lasso/screen/plots';
import { variantFigures } from '../../src/analyses/mrmr/screen/plots';
import { setNetwork } from '../../src/analyses/sets/screen/network';
import { hitRows } from '../../src/engine/association/settle';
import { eqtlMap } from '../../src/plot/eqtl-map';
import { expressionByGenotype } from '../../src/plot/expression-by-genotype';
import { svgFile } from '../../src/plot/kit/svg-file';
import { referencesIn } from '../../src/project/project';
import { sourceOf } from '../support/studies';

const { loaded, runs, settings, referenceFiles } = await readProject(
  sourceOf(readFileSync(resolve(import.meta.dirname, '../fixtures/project-1/analysis.alteqtl'))),
);
const { catalog } = loaded;
const { study } = loaded.individuals;

const figures = [
  cutoffFigures(runs.lasso.result, runs.lasso.control, settings.lasso)[0],
  variantFigures(catalog, runs.mrmr.result, 13)[0],
  expressionByGenotype(study, 2, [13]),
  eqtlMap({ catalog, table: runs.scan.result.tests, rows: hitRows(runs.scan.result, 0.05) }),
  wholeNetwork(setNetwork(catalog, runs.sets.result, 0.05)),
  vennFigure(overlapAt(catalog, runs.compare.result, settings.compare)),
  precisionFigure(judge(catalog, runs.compare.result, referencesIn(referenceFiles))),
];

test.each(figures)('$name', (figure) =>
  expect(svgFile(figure, { width: 480, height: 320 })).toMatchFileSnapshot(`snapshots/${figure.name}.svg`),
);
