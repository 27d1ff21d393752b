import { expect, test, vi } from 'vitest';
import { hotspots } from '../../src/analyses/hotspots/definition';
import { countdown, secondsOfScan, timeTrial } from '../../src/engine/running/forecast';
import { indices } from '../../src/numerics/arrays/indices';

test('the time left counts this stage by its pace, and the stages to come as forecast', () => {
  let now = 0;
  const leftAt = countdown(
    {
      own: new Map([
        ['Rank', 100],
        ['Choose', 400],
      ]),
      tests: 30,
    },
    () => now,
  );
  const at = (time, stage, done) => {
    now = time;
    return leftAt({ stage, done, total: 10 });
  };
  expect(at(0, 'Cut', 0)).toBe(530);
  expect(at(1, 'Rank, resumed at 5%', 0)).toBe(530);
  expect(at(41, 'Rank, resumed at 5%', 2)).toBe(160 + 430);
  expect(at(200, 'Choose', 0)).toBe(430);
  expect(at(600, 'Choose', 10)).toBe(30);
  expect(at(610, 'Test', 0)).toBe(20);
  expect(at(650, 'Test', 5)).toBe(40);
});

test('a trial scales each stage up to the whole, and to every thread', async () => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const run = async (msEach, { count }) => void (now += msEach * Math.ceil(count / 8));
  const own = await timeTrial(indices(8000), run, 8, async (some, timed) => {
    await timed(300, { stage: 'Rank', count: some.length });
    await timed(900, { stage: 'Choose', count: some.length });
  });
  clock.mockRestore();
  expect(Object.fromEntries(own)).toEqual({ Rank: 300, Choose: 900 });
  expect(now).toBeLessThan(3000);
});

test('the forecast of hotspots counts each shuffle, over no more variants than thinning leaves', () => {
  const secondsFor = (variants, shuffles) =>
    hotspots.secondsOfTests(
      {
        catalog: { variants: { ids: { length: variants } }, genes: { ids: { length: 1000 } } },
        cohort: { genotypes: {}, expression: { columns: indices(500) } },
      },
      { scope: null, shuffles },
    );
  const forShuffles = (variants, shuffles) => secondsFor(variants, shuffles) - secondsFor(variants, 0);
  expect(secondsFor(10_000, 0)).toBe(secondsOfScan({ samples: 500, variants: 10_000, genes: 1000 }));
  expect(forShuffles(10_000, 200) / forShuffles(10_000, 100)).toBeCloseTo(2);
  expect(forShuffles(5e6, 100) / forShuffles(100_000, 100)).toBeCloseTo(2);
});
