import type { ReactNode } from 'react';
import { Notice } from '../../../app/controls/notice';
import { Figures } from '../../../app/results/figures';
import { DetailHeading, NoIndividuals, NothingFor } from '../../../app/results/people';
import { percent } from '../../../base/words';
import { rowAt } from '../../../numerics/matrices/columns';
import { positionIn } from '../../../numerics/arrays/indices';
import { fixed, shortProbability } from '../../../plot/kit/text';
import { geneName, variantId } from '../../../study/genome/catalog';
import { significantPairs } from '../select';
import { pairWords, redundantWords } from '../words';
import { LASSO_FIGURES } from './figures';
import { pairFocusOf, redundantFocusOf, type LassoShown } from './focus';

export function RedundantDetail({ shown }: { shown: LassoShown }): ReactNode {
  const { study, catalog, result } = shown;
  const row = redundantFocusOf(shown);
  if (row === undefined || !result.redundancy) {
    return <NothingFor shown={shown}>It is in no redundant pair at this false discovery rate.</NothingFor>;
  }
  const { gene, a, b, logP } = rowAt(result.redundancy.tests, row);
  const { kind, verdict, about } = redundantWords(catalog, result.redundancy, row);
  return (
    <section className="stack detail" aria-label="Selection">
      <div>
        <DetailHeading catalog={catalog} gene={gene} variant={a} partner={b}>
          {geneName(catalog, gene)}: {variantId(catalog, a)} or {variantId(catalog, b)}
        </DetailHeading>
        <p>
          <span className={`kind ${kind}`}>These two {verdict}</span> (interaction p = {shortProbability(logP)}).{' '}
          {about}
        </p>
      </div>
      <Figures group={LASSO_FIGURES.redundant(shown)} />
      <NoIndividuals study={study} />
    </section>
  );
}

function PairSentences({ shown: { catalog, result, values }, row }: { shown: LassoShown; row: number }): ReactNode {
  const { genotypeR, logQ, shareA, shareB } = rowAt(result.pairs, row);
  const { kind, verdict, about } = pairWords(catalog, result, values.fdr, row);
  return (
    <p>
      <span className={`kind ${kind}`}>
        {significantPairs(result, values.fdr)[row] ? `These two ${verdict}.` : 'This pair is not significant.'}
      </span>{' '}
      {significantPairs(result, values.fdr)[row] === 1 && about} They are {kind} (genotype r = {fixed(genotypeR)}), and
      have a weight in {percent(shareA)} and {percent(shareB)} of the fits. The weaker has q = {shortProbability(logQ)}.
    </p>
  );
}

export function PairDetail({ shown }: { shown: LassoShown }): ReactNode {
  const { study, catalog, result, picked } = shown;
  const focus = pairFocusOf(shown);
  if (!focus) {
    return (
      <NothingFor shown={shown}>
        {picked.gene >= 0
          ? 'This gene was not fitted: it has no variant in its window, or could not be an eGene.'
          : 'This variant is in no pair or group at these cutoffs.'}
      </NothingFor>
    );
  }
  const { gene, row } = focus;
  const pair = row === undefined ? undefined : rowAt(result.pairs, row);
  return (
    <section className="stack detail" aria-label="Selection">
      <div>
        <DetailHeading catalog={catalog} gene={gene} variant={pair?.a} partner={pair?.b}>
          {geneName(catalog, gene)}
          {pair && `: ${variantId(catalog, pair.a)} or ${variantId(catalog, pair.b)}`}
        </DetailHeading>
        {shown.picked.gene < 0 && shown.picked.variant >= 0 && (
          <p>This is the first group that holds {variantId(catalog, shown.picked.variant)}.</p>
        )}
        {row === undefined ? (
          <p>
            {focus.group === undefined
              ? 'This gene has no pair among those shown.'
              : 'This group’s variants trade weight together, but no two of them pass c1.'}
          </p>
        ) : (
          <PairSentences shown={shown} row={row} />
        )}
      </div>
      <Figures group={LASSO_FIGURES.fits(shown)} waiting="Making this gene’s fits again…" />
      <NoIndividuals study={study} />
      {Number.isNaN(result.genes.lambda[positionIn(result.genes.gene, gene)]) && (
        <Notice kind="info">This gene has no model: no set of variants predicts it better than its mean does.</Notice>
      )}
    </section>
  );
}
