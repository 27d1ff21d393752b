import { type ReactElement, memo, useCallback } from 'react';
import { expressionByGenotype } from '../../figures/expression-by-genotype';
import { fixed } from '../../figures/kit/text';
import { fitFigures } from '../../figures/lasso-figures';
import { KIND_MEANINGS, kindOf } from '../../methods/linkage';
import { rowAt } from '../../numerics/columns';
import { lassoDetail } from '../../state/details';
import type { Run } from '../../state/runs';
import { geneName } from '../../study/catalog';
import { Notice } from '../controls/notice';
import { shortProbability } from '../shared/cell';
import { FigureGrid } from '../shared/figure-card';
import { useRequest } from '../shared/use-request';

interface Props extends Pick<Run<'lasso'>, 'loaded' | 'settings' | 'result'> {
  gene: number;
  /** One of the gene's pairs. */
  row?: number;
}

export const PairDetail = memo(function PairDetail({ loaded, settings, result, gene, row }: Props): ReactElement {
  const { catalog } = loaded.study;
  const detail = useRequest(
    useCallback(() => lassoDetail({ loaded, settings, result }, gene), [loaded, settings, result, gene]),
  );
  const pair = row === undefined ? undefined : rowAt(result.pairs, row);
  const fits =
    detail.state === 'done' && detail.value
      ? fitFigures(catalog, result, gene, row, detail.value, settings.lambda !== null)
      : [];
  const people = pair ? [expressionByGenotype(loaded.study, gene, [pair.a, pair.b])] : [];
  const kind = pair && kindOf(pair.genotypeR);
  return (
    <section className="stack detail" aria-label="Selection">
      <div>
        <h2>
          {geneName(catalog, gene)}
          {pair && `: ${catalog.variants.ids[pair.a]} or ${catalog.variants.ids[pair.b]}`}
        </h2>
        {pair && kind && (
          <p>
            <span className={`kind ${kind}`}>{kind}</span> Genotype r = {fixed(pair.genotypeR)}, q ={' '}
            {shortProbability(pair.logQ)}. {KIND_MEANINGS[kind]}
          </p>
        )}
        {!pair && <p>This gene has no pair among those shown.</p>}
      </div>
      {detail.state === 'waiting' && <p className="muted">Making this gene’s fits again…</p>}
      {detail.state === 'failed' && <Notice kind="error">{detail.problem}</Notice>}
      {detail.state === 'done' && !detail.value && (
        <Notice kind="info">This gene has no model: no set of variants predicts it better than its mean does.</Notice>
      )}
      {detail.state !== 'waiting' && <FigureGrid figures={[...fits.slice(0, 2), ...people, ...fits.slice(2)]} />}
    </section>
  );
});
