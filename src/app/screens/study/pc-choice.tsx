import { useCallback, type ReactElement } from 'react';
import { create } from 'zustand';
import { counted } from '../../../base/words';
import { pcCurveFigure } from '../../../plot/trust-figures';
import { hasPositions } from '../../../study/genome/catalog';
import type { WholeStudy } from '../../../study/study';
import { Notice } from '../../controls/notice';
import { FigureCard } from '../../results/figure-card';
import { useRequest } from '../../results/use-request';
import { curveKey, pcCurveOf } from '../../state/checks';
import { changeSettings } from '../../state/settings';

/** The settings for which the curve was asked. It outlasts the screen, and the choice of a number. */
const useAsked = create<{ settings?: string }>(() => ({}));

export function PcChoice({ study }: { study: WholeStudy }): ReactElement | null {
  const [, settings] = curveKey(study);
  const isAsked = useAsked((asked) => asked.settings === settings);
  const request = useCallback(() => pcCurveOf(study), [study]);
  const curve = useRequest(isAsked ? request : undefined);
  if (!hasPositions(study.catalog.variants) || !hasPositions(study.catalog.genes)) return null;
  if (curve.state === 'done') {
    const { best } = curve.value;
    return (
      <FigureCard
        figure={pcCurveFigure(curve.value)}
        tools={
          <button
            type="button"
            disabled={best === study.settings.expressionPcs}
            onClick={() => changeSettings('study', { expressionPcs: best })}
          >
            {best === study.settings.expressionPcs ? 'Using' : 'Use'} {best === 0 ? 'no PCs' : counted(best, 'PC')}
          </button>
        }
      />
    );
  }
  return (
    <section className="card offer">
      <div className="card-head">
        <h3>Cis eGenes by expression PCs</h3>
      </div>
      <p>
        Adjusting for the leading components of expression removes hidden batches, and often finds more cis eQTLs. It
        also erases trans hotspots, so it is never done unasked.
      </p>
      {curve.state === 'failed' && <Notice kind="error">{curve.problem}</Notice>}
      {curve.state === 'waiting' && (
        <button type="button" disabled={isAsked} onClick={() => useAsked.setState({ settings })}>
          {isAsked ? 'Trying each number of PCs…' : 'Find the best number of PCs'}
        </button>
      )}
    </section>
  );
}
