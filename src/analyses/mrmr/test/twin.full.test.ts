import { expect, test } from 'vitest';
import { expectForAll } from '../../../../test/support/property';
import {
  analyse,
  drivenExpression,
  genotypeRowsOf,
  linkedGenotypes,
  matrixText,
  studyOf,
} from '../../../../test/support/studies';
import { rowAt } from '../../../numerics/matrices/columns';
import { pick } from '../../../numerics/arrays/indices';
import { times } from '../../../simulate/simulation';
import { readExpression } from '../../../study/expression/read';
import { mrmr } from '../definition';
import { plainAccuracy, plainRanking, plainStates } from './twin';

test('the ranking and the IFS curve equal their plain twins, with missing calls, two to six classes and strata', () =>
  expectForAll(
    {
      samples: [20, 150],
      genes: [1, 60],
      classes: [2, 6],
      strata: [1, 4],
      missing: [0, 1],
      ranking: [0, 2],
      cosine: [0, 1],
      coarse: [0, 1],
    },
    async (sizes, random) => {
      const calls = linkedGenotypes(random, { ...sizes, variants: 2, missing: sizes.missing / 12 });
      // Coarse values tie, and copies of a gene tie in every score.
      const values = drivenExpression(random, calls, sizes.genes).map((row) =>
        sizes.coarse ? row.map(Math.round) : row,
      );
      const labels = times(sizes.samples, () => `batch ${Math.floor(sizes.strata * random() ** 2)}`);
      const study = await studyOf(
        {
          genotypes: matrixText('v', calls),
          expression: matrixText('g', [...values, values[0]]),
          covariates: matrixText('c', [labels]),
        },
        { minCarriers: 1, maxMissing: 0.5 },
      );
      const settings = {
        ranking: ['mid', 'miq', 'maxrel'][sizes.ranking],
        distance: ['euclidean', 'cosine'][sizes.cosine],
        maxGenes: 7,
      };
      const { steps } = (await analyse(mrmr, study, settings)).result;
      const genes = study.catalog.genes.ids.map((_, gene) => Array.from(readExpression(study.cohort, gene)));
      const expected = (await genotypeRowsOf(study.cohort)).flatMap((classes) => {
        const ranked = plainRanking(
          classes,
          genes.map((row) => plainStates(row)),
          pick(labels, study.kept.samples),
          settings.ranking,
          7,
        );
        return ranked.map(({ gene, relevance, redundancy, score }, step) => ({
          gene,
          relevance: expect.closeTo(relevance, 10),
          redundancy: expect.closeTo(redundancy, 10),
          score: expect.closeTo(score, 7),
          accuracy: expect.closeTo(
            plainAccuracy(
              classes,
              ranked.slice(0, step + 1).map((chosen) => genes[chosen.gene]),
              settings.distance,
            ),
            10,
          ),
        }));
      });
      expect(Array.from(steps.gene, (_, row) => rowAt(steps, row))).toMatchObject(expected);
    },
    40,
  ));
