import { useCallback, useState, type ReactElement } from 'react';
import { thousands } from '../../../base/words';
import { pick } from '../../../numerics/arrays/indices';
import type { Figure } from '../../../plot/kit/figure';
import { componentFigures, distributionFigures } from '../../../plot/study-figures';
import { kinshipFigure, librariesFigure } from '../../../plot/trust-figures';
import { isLabel } from '../../../study/covariates/adjustment';
import { FEATURES_SHOWN } from '../../../study/overview';
import type { WholeStudy } from '../../../study/study';
import { Notice } from '../../controls/notice';
import { FigureCard } from '../../results/figure-card';
import { Figures } from '../../results/figures';
import { useRequest } from '../../results/use-request';
import { overviewFor } from '../../state/overview';
import { PcChoice } from './pc-choice';

export function StudyFigures({ study }: { study: WholeStudy }): ReactElement {
  const {
    cohort,
    origin: { dataset, kept },
  } = study;
  const overview = useRequest(useCallback(() => overviewFor(cohort), [cohort]));
  const [chosen, setChosen] = useState<string>();
  if (overview.state === 'waiting') return <p className="muted">Summarising the study…</p>;
  if (overview.state === 'failed') return <Notice kind="error">{overview.problem}</Notice>;

  const covariates = dataset.covariates
    .filter((covariate) => !isLabel(covariate))
    .toSorted(
      (a, b) => Number(a.asTrait !== undefined && a.isOptional) - Number(b.asTrait !== undefined && b.isOptional),
    );
  const by = covariates.find(({ name }) => name === chosen) ?? covariates.at(0);
  const colouring = by && (
    <select aria-label="Colour by" value={by.name} onChange={({ target }) => setChosen(target.value)}>
      {covariates.map(({ name }) => (
        <option key={name} value={name}>
          Colour by {name}
        </option>
      ))}
    </select>
  );
  const { samples, variants, genes, libraries } = kept;
  // Traits in different units have no distribution, or components, in common.
  const hasGenes = study.sizes.genes > 0;
  const hasCalls = study.sizes.markers !== 0;
  const isShown = ({ name }: Figure): boolean =>
    name.includes('expression') ? hasGenes : hasCalls || !['allele-frequencies', 'missing-calls'].includes(name);
  const names = pick(dataset.samples, samples);
  return (
    <>
      <div className="figure-grid">
        {componentFigures(overview.value, names, by && { ...by, cells: pick(by.cells, samples) })
          .filter(isShown)
          .map((figure) => (
            <FigureCard key={figure.name} figure={figure} tools={colouring} />
          ))}
        <FigureCard figure={kinshipFigure(overview.value.kinship, names)} />
        {libraries && <FigureCard figure={librariesFigure(libraries, names)} />}
        {hasGenes && <PcChoice study={study} />}
      </div>
      <Figures group={distributionFigures(overview.value).filter(isShown)} isThreeAcross />
      {Math.max(variants.length, genes.length) > FEATURES_SHOWN && (
        <p className="help">These figures use at most {thousands(FEATURES_SHOWN)} evenly spaced variants and genes.</p>
      )}
    </>
  );
}
