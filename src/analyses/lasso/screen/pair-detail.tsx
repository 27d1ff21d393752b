import { memo, useCallback, type ReactElement } from 'react';
import { fixed, shortProbability } from '../../../plot/kit/text';
import { fitFigures } from './plots';
import type { Run } from '../../../project/project';
import { KIND_MEANINGS, kindOf } from '../../../engine/linkage';
import { rowAt } from '../../../numerics/columns';
import { lassoDetail } from '../../../app/state/details';
import { geneName } from '../../../study/genome/catalog';
import { Notice } from '../../../app/controls/notice';
import { FigureGrid } from '../../../app/results/figure-card';
import { Pending } from '../../../app/results/pending';
import { DetailHeading, NoIndividuals, peopleFigures } from '../../../app/results/people';
import { useRequest } from '../../../app/results/use-request';

interface Props extends Pick<Run<'lasso'>, 'loaded' | 'settings' | 'result'> {
  gene: number;
  /** One of the gene's pairs. */
  row?: number;
}

export const PairDetail = memo(function PairDetail({ loaded, settings, result, gene, row }: Props): ReactElement {
  const { catalog } = loaded;
  const detail = useRequest(
    useCallback(() => lassoDetail(loaded, result.scope, settings, gene), [loaded, settings, result, gene]),
  );
  const pair = row === undefined ? undefined : rowAt(result.pairs, row);
  const fits = detail.value ? fitFigures(catalog, result, gene, row, detail.value, settings.lambda !== null) : [];
  const people = pair ? peopleFigures(loaded, gene, [pair.a, pair.b]) : [];
  const kind = pair && kindOf(pair.genotypeR);
  return (
    <section className="stack detail" aria-label="Selection">
      <div>
        <DetailHeading catalog={catalog} gene={gene} variant={pair?.a}>
          {geneName(catalog, gene)}
          {pair && `: ${catalog.variants.ids[pair.a]} or ${catalog.variants.ids[pair.b]}`}
        </DetailHeading>
        {pair && kind && (
          <p>
            <span className={`kind ${kind}`}>{kind}</span> Genotype r = {fixed(pair.genotypeR)}, q ={' '}
            {shortProbability(pair.logQ)}. {KIND_MEANINGS[kind]}
          </p>
        )}
        {!pair && <p>This gene has no pair among those shown.</p>}
      </div>
      <Pending answer={detail}>Making this gene’s fits again…</Pending>
      <NoIndividuals loaded={loaded} />
      {detail.state === 'done' && !detail.value && loaded.individuals && (
        <Notice kind="info">This gene has no model: no set of variants predicts it better than its mean does.</Notice>
      )}
      {detail.state !== 'waiting' && <FigureGrid figures={[...fits.slice(0, 2), ...people, ...fits.slice(2)]} />}
    </section>
  );
});
