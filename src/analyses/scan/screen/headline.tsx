import type { ReactElement } from 'react';
import { withoutFlags } from '../../../app/controls/notice';
import { Chance } from '../../../app/results/chance';
import { counted, thousands } from '../../../base/words';
import { comparisonText } from '../../../engine/association/comparison';
import { testsIn } from '../../../engine/association/histogram';
import { hitRows } from '../../../engine/association/q-values';
import { HIGH_INFLATION, inflationText } from '../../../engine/checks/inflation';
import { expectedGenes, PCS_TEXT } from '../../../engine/egenes/words';
import { countLocations } from '../definition';
import { besideMeanText, countedLoci, eqtlText, familiesText } from '../findings';
import { groupsOf, groupsText } from '../groups';
import { kindTitle } from '../kinds';
import { scopeText } from '../scope-text';
import type { ScanShown } from './figures';

export function ScanHeadline({ shown }: { shown: ScanShown }): ReactElement {
  const { catalog, result } = shown;
  const { fdr } = shown.values;
  const { inflation } = result;
  const [chosen, groups] = [countedLoci(result, catalog, fdr), groupsOf(catalog, result)];
  const [{ genes, loci: supported }, families] = [chosen, familiesText(catalog, result, chosen)];
  const locations = Object.entries(countLocations(catalog, result, supported)).filter(([, count]) => count > 0);
  return (
    <section className="headline">
      {groups ? (
        <h2>
          {groupsText(groups, result, fdr)}{' '}
          <span className="muted">
            at q ≤ {fdr}; taken singly, {counted(genes, 'phenotype')} at {counted(supported.length, 'locus', 'loci')}
          </span>
        </h2>
      ) : result.eGenes ? (
        <h2>
          {genes === 0
            ? `No gene with ${eqtlText(result)}`
            : `${counted(genes, 'gene')} with ${eqtlText(result)}, at ${counted(supported.length, 'locus', 'loci')}`}{' '}
          <span className="muted">
            of {counted(result.best.gene.length, 'gene')} at q ≤ {fdr}
            {genes > 0 &&
              `; ${families || locations.map(([location, count]) => `${thousands(count)} ${location}`).join(', ')}`}
          </span>
        </h2>
      ) : (
        <h2>
          {counted(hitRows(result, fdr).length, 'hit')} <span className="muted">at q ≤ {fdr}, by the earlier rule</span>
        </h2>
      )}
      <Chance shown={shown}>
        {result.eGenes && `One shuffle varies: on average it is about ${expectedGenes(result.eGenes, fdr)}.`}
      </Chance>
      <p className="help">
        {groups && 'Each group counts once, and has its own FDR. Everywhere else, a gene means one of its phenotypes. '}
        A gene counts if its best variant is stronger than chance gives. Its loci are its independent effects.{' '}
        {families && 'Cis and trans each have their own FDR, and a gene may count in both. '}
        {result.eGenes?.transLacksPcs && `${PCS_TEXT} `}
        {kindTitle(result)}: {counted(testsIn(result.bins), 'test')}, {withoutFlags(scopeText(shown))}.
        {locations.some(([location]) => location === 'ambiguous') &&
          ' Ambiguous means that a position is missing, or that several disagree.'}
        {inflation !== undefined && inflation < HIGH_INFLATION && ` ${inflationText(inflation)}`}
      </p>
      {chosen.besideMean.length > 0 && <p className="help">{besideMeanText(result, chosen)}</p>}
      {result.interact && (
        <p className={result.comparison?.isStandardised ? 'caution' : 'help'}>{comparisonText(result.comparison)}</p>
      )}
      {inflation !== undefined && inflation >= HIGH_INFLATION && <p className="caution">{inflationText(inflation)}</p>}
    </section>
  );
}
