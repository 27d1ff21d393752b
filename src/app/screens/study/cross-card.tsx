import { useMemo, useState, type ReactNode } from 'react';
import { attempt } from '../../../base/attempt';
import { counted } from '../../../base/words';
import { crossoversFigure } from '../../../plot/crossovers';
import { crossChecksOf, crossChecksTable } from '../../../study/cross/checks';
import { designOf } from '../../../study/cross/designs';
import { typeToOffer } from '../../../study/cross/recognise';
import { CROSS_SETTINGS } from '../../../study/cross/settings';
import { joinedOf, type WholeStudy } from '../../../study/study';
import { DataTable } from '../../results/data-table';
import { FigureCard } from '../../results/figure-card';
import { changeSettings } from '../../state/settings';

const QUESTION = 'Is this a cross of two founders?';

/** For genotypes that look like a cross, though no file says so. */
export function CrossOffer({ study: { origin, settings } }: { study: WholeStudy }): ReactNode {
  const dataset = joinedOf(origin);
  const type = useMemo(() => typeToOffer(dataset), [dataset]);
  const [rate, setRate] = useState('');
  if (!type || settings.crossType !== 'auto') return null;
  const needsRate = !dataset.catalog.variants.centimorgans;
  const cmPerMb = needsRate ? attempt(() => CROSS_SETTINGS.cmPerMb.parse(rate)).value : null;
  return (
    <section className="card offer" aria-label={QUESTION}>
      <div className="card-head">
        <h2>{QUESTION}</h2>
      </div>
      <p>
        The genotypes look like those of {designOf(type)?.label}. Scans can then test between the markers too, and use
        each missing call’s neighbours. You can change the type under “Crosses”.
        {needsRate &&
          ` The positions are in bases only, so a rate of recombination is needed. ${CROSS_SETTINGS.cmPerMb.help.split('. ')[1]}`}
      </p>
      <p className="choices">
        {needsRate && (
          <label>
            cM per Mb{' '}
            <input inputMode="decimal" size={6} value={rate} onChange={({ target }) => setRate(target.value)} />
          </label>
        )}
        <button
          type="button"
          disabled={needsRate && !cmPerMb}
          onClick={() => changeSettings('study', { crossType: type, cmPerMb })}
        >
          Map between the markers
        </button>
        <button type="button" className="quiet" onClick={() => changeSettings('study', { crossType: 'none' })}>
          Keep to the markers
        </button>
      </p>
    </section>
  );
}

export function CrossChecks({ study: { origin, settings } }: { study: WholeStudy }): ReactNode {
  const checks = useMemo(() => crossChecksOf(origin.dataset, origin.kept.samples), [origin]);
  const table = useMemo(() => crossChecksTable(checks), [checks]);
  if (checks.length === 0) return null;
  const outliers = checks.filter(({ isOutlier }) => isOutlier).map(({ sample }) => sample);
  return (
    <section className="figure-grid" aria-label="Crossovers and genotyping errors">
      <FigureCard
        figure={crossoversFigure(checks)}
        tools={
          outliers.length > 0 && (
            <button
              type="button"
              onClick={() => changeSettings('study', { dropSamples: [...settings.dropSamples, ...outliers] })}
            >
              Leave out {counted(outliers.length, 'outlier')}
            </button>
          )
        }
      />
      <DataTable title="Individuals" table={table} size={checks.length} visibleRows={Math.min(8, checks.length)} />
    </section>
  );
}
