import type { ReactElement } from 'react';
import { Notice } from '../../../app/controls/notice';
import { Chance, NothingSupported } from '../../../app/results/chance';
import { counted, thousands } from '../../../base/words';
import { describeScope } from '../../../study/genome/scope';
import { RELATION_MEANINGS, RELATIONS } from '../relation';
import { choosePairs, countByRelation, relationsOf } from '../select';
import { countRedundancy, pairsText, redundancyHeadline, redundancyNotes, whyNoPair } from '../words';
import { groupsShown, type LassoShown } from './focus';

export function LassoHeadline({ shown }: { shown: LassoShown }): ReactElement {
  const { catalog, result, values: cutoffs } = shown;
  const { supported, candidates } = choosePairs(result, cutoffs);
  const counts = countByRelation(relationsOf(result, catalog, cutoffs.fdr), supported);
  const unconverged = result.genes.unconverged.reduce((a, b) => a + b, 0);
  return (
    <section className="headline">
      <h2>{redundancyHeadline(result, countRedundancy(catalog, result, cutoffs.fdr))}</h2>
      <p>{redundancyNotes(catalog, result, cutoffs.fdr).join(' ')}</p>
      <p>
        Among the {counted(candidates.length, 'pair')} of variants that replace each other in repeated Lasso fits, there
        are <strong>{pairsText(result, cutoffs, groupsShown(shown))}</strong>
        {RELATIONS.filter((relation) => counts[relation] > 0).map((relation, i) => (
          <span key={relation}>
            {i === 0 ? ': ' : ', '}
            {thousands(counts[relation])} <abbr title={RELATION_MEANINGS[relation]}>{relation}</abbr>
          </span>
        ))}
        . Each gene was fitted to {describeScope(result.scope)}.
      </p>
      <Chance shown={shown} />
      {supported.length === 0 && (
        <NothingSupported candidates={candidates.length}>{whyNoPair(result, cutoffs)}</NothingSupported>
      )}
      {unconverged > 0 && (
        <Notice kind="warning">
          {counted(unconverged, 'fit')} gave up before reaching the tolerance. The Genes tab says where.
        </Notice>
      )}
    </section>
  );
}
