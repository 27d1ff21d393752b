// It prints the figures that docs/accuracy.md gives.
import { group } from 'd3';
import { expect, test } from 'vitest';
import { plantInCross, POPULATIONS } from '../../../../test/support/crosses';
import { analyse } from '../../../../test/support/studies';
import { percent } from '../../../base/words';
import { scan } from '../definition';

const [SEEDS, GENES, FDR] = [4, 1000, 0.05];

/** A share may pass its bound by two of its standard errors. */
const allowed = (bound, count) => bound + 2 * Math.sqrt((bound * (1 - bound)) / count);

test.each(Object.keys(POPULATIONS))(
  'on %s, a cause is one locus that covers it, and cis and trans each hold their FDR',
  async (name) => {
    const counts = { found: 0, split: 0, covered: 0, cis: 0, trans: 0, falseCis: 0, falseTrans: 0 };
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { study, causes } = await plantInCross(POPULATIONS[name], GENES, seed);
      const { loci } = await analyse(scan, study, { seed });
      const significant = loci.filter(({ supported }) => supported === 'true');
      for (const [gene, own] of group(significant, (row) => row.gene)) {
        const cause = causes.get(gene);
        const [first, ...further] = own.filter(({ chr }) => chr === cause?.chromosome);
        for (const locus of own) {
          counts[locus.location]++;
          if (locus !== first) counts[locus.location === 'cis' ? 'falseCis' : 'falseTrans']++;
        }
        if (!first) continue;
        counts.found++;
        counts.split += Number(further.length > 0);
        counts.covered += Number(Number(first.start) <= cause.start && cause.start <= Number(first.end));
      }
    }
    const { found, split, covered, cis, trans, falseCis, falseTrans } = counts;
    console.info(
      `${name}: of ${found} causes found, ${percent(split / found, 1)} are split and ${percent(covered / found, 1)} covered; ${percent(falseCis / cis, 1)} of ${cis} cis and ${percent(falseTrans / trans, 1)} of ${trans} trans loci are false`,
    );
    expect(found).toBeGreaterThan(0.25 * SEEDS * GENES);
    expect(split / found).toBeLessThanOrEqual(FDR);
    expect(covered / found).toBeGreaterThanOrEqual(0.95);
    expect(falseCis / cis).toBeLessThanOrEqual(FDR);
    expect(falseTrans / trans).toBeLessThanOrEqual(allowed(FDR, trans));
  },
);
