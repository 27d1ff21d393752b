import { expect, test } from 'vitest';
import { geuvadisFiles, lacksGeuvadis } from '../../../../test/support/geuvadis';
import { peerTable } from '../../../../test/support/peers';
import { commonVariants, GROUP_REGION, GROUP_WINDOW, plantGroups } from '../../../../test/support/planted-groups';
import { analyse, studyAt } from '../../../../test/support/studies';
import { plainBenjaminiHochberg } from '../../../../test/twins/plain';
import { percent } from '../../../base/words';
import { scan } from '../definition';

const SEEDS = Number(process.env.SEEDS ?? 2);

test.skipIf(lacksGeuvadis)(
  'groups of correlated phenotypes hold their FDR, and include most of QTLtools’',
  async () => {
    const [base, found] = [await commonVariants(), []];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const files = {
        genotypes: geuvadisFiles().genotypes,
        expression: new File([await plantGroups(seed, base)], 'groups.bed'),
      };
      const { 'phenotype-groups': rows } = await analyse(scan, await studyAt(files, { region: GROUP_REGION }), {
        scope: GROUP_WINDOW,
      });
      expect(rows).toHaveLength(300);
      found.push(rows.filter(({ supported }) => supported === 'true').map(({ group }) => group));
    }
    const peer = peerTable('geuvadis', 'groups');
    const q = plainBenjaminiHochberg(peer.map(({ p }) => Number(p)));
    const theirs = peer.filter((_, row) => q[row] <= 0.05).map(({ group }) => group);
    const included = theirs.filter((group) => found[0].includes(group)).length;
    const falseShare = found.flat().filter((group) => group.slice(5) % 2 === 1).length / found.flat().length;
    console.info(
      `Our ${found[0].length} groups include ${included} of QTLtools’ ${theirs.length}; ${percent(falseShare, 1)} of ours are false.`,
    );
    expect(theirs.length).toBeGreaterThan(50);
    expect(included / theirs.length).toBeGreaterThanOrEqual(0.85);
    expect(falseShare).toBeLessThanOrEqual(0.05);
  },
);
