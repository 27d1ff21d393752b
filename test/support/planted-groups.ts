// Groups of correlated phenotypes on the genotypes of fastqtl-doc. fixtures/peers/qtltools-groups.js gives them to QTLtools.
import { standardise } from '../../src/numerics/algebra/standardise';
import { pick } from '../../src/numerics/arrays/indices';
import { randomStream } from '../../src/numerics/statistics/random';
import { normal, times } from '../../src/simulate/simulation';
import { genotypesAt } from '../../src/study/block';
import { firstLocus } from '../../src/study/genome/catalog';
import { geuvadisFiles } from './geuvadis';
import { studyAt, tsv } from './studies';

export const GROUP_WINDOW = 100_000;
export const GROUP_REGION = { chromosome: '22', start: 25e6, end: 35e6 };

/**
 * 300 groups of 2 to 8 phenotypes, whose errors have a correlation of 0.2 to 0.8. Every other group has an eQTL, which
 * explains 1% to 12% of one phenotype or of them all. Gives a phenotype BED as QTLtools takes it.
 */
export async function plantGroups(seed, study) {
  const random = randomStream([seed, 'groups']);
  const { catalog, cohort, origin } = study;
  const places = times(300, () => Math.floor(random() * catalog.variants.ids.length)).sort((a, b) => a - b);
  const rows = (await genotypesAt(cohort, places)).flatMap((dosages, group) => {
    standardise(dosages, []);
    const [share, shared, isOfAll] = [group % 2 ? 0 : 0.01 + 0.11 * random(), 0.2 + 0.6 * random(), random() < 0.5];
    const [common, { start }] = [dosages.map(() => normal(random)), firstLocus(catalog.variants, places[group])];
    return times(2 + Math.floor(7 * random()), (member) => {
      const slope = isOfAll || member === 0 ? Math.sqrt(share / (1 - share)) : 0;
      const values = Array.from(
        dosages,
        (dosage, i) => slope * dosage + Math.sqrt(shared) * common[i] + Math.sqrt(1 - shared) * normal(random),
      );
      return [
        22,
        start - 1,
        start,
        `p${group}.${member}`,
        `group${group}`,
        '+',
        ...values.map((value) => value.toFixed(4)),
      ];
    });
  });
  return tsv([
    ['#chr', 'start', 'end', 'pid', 'gid', 'strand', ...pick(origin.dataset.samples, origin.kept.samples)],
    ...rows,
  ]);
}

export const commonVariants = () => studyAt(geuvadisFiles(), { region: GROUP_REGION, minFrequency: 0.05 });
