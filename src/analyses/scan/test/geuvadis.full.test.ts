import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { geuvadisFiles, lacksGeuvadis } from '../../../../test/support/geuvadis';
import { readTsv } from '../../../../test/support/shared-data';
import { analyse, sourcesAt, studyOf } from '../../../../test/support/studies';
import { correlation } from '../../../numerics/algebra/vectors';
import { genotypesAt } from '../../../study/block';
import { indexOfId } from '../../../study/genome/feature-ids';
import { scan } from '../definition';

const PEERS = resolve(import.meta.dirname, '../../../../test/fixtures/peers');
const isSupported = ({ supported }) => supported === 'true';
const callsOf = async ({ catalog, cohort }, ids) =>
  genotypesAt(
    cohort,
    ids.map((id) => indexOfId(catalog.variants, id)),
  );

test.skipIf(lacksGeuvadis)('on GEUVADIS, the eGenes and loci are QTLtools’', async () => {
  const study = await studyOf(await sourcesAt(geuvadisFiles()));
  const { loci, 'best-variants': best } = await analyse(scan, study, { scope: 1e6 });
  const ours = new Set(best.filter(isSupported).map(({ gene }) => gene));
  const theirs = readTsv(`${PEERS}/geuvadis/genes.tsv`).filter(({ q }) => q <= 0.05);
  const shared = theirs.filter(({ gene }) => ours.has(gene)).length;
  const theirLoci = readTsv(`${PEERS}/geuvadis/loci.tsv`);
  let [same, linked] = [0, 0];
  for (const { gene, lead } of theirLoci) {
    const leads = loci.filter((locus) => locus.gene === gene).map((locus) => locus.lead);
    if (indexOfId(study.catalog.variants, lead) < 0) continue;
    const [own, ...others] = await callsOf(study, [lead, ...leads]);
    same += Number(leads.includes(lead));
    linked += Number(others.some((other) => correlation(own, other) ** 2 >= 0.8));
  }
  console.info(
    `eGenes: ${ours.size}, with ${shared} of its ${theirs.length}. Loci: ${loci.length}, with ${linked} of its ${theirLoci.length}; ${same} have its lead`,
  );
  expect(shared / theirs.length).toBeGreaterThanOrEqual(0.95);
  expect(ours.size).toBeLessThan(1.1 * theirs.length);
  expect(linked / theirLoci.length).toBeGreaterThanOrEqual(0.95);
  expect(loci.length).toBeLessThan(1.15 * theirLoci.length);
});
