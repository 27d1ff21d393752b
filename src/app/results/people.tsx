import type { ReactElement, ReactNode } from 'react';
import { expressionByGenotype } from '../../plot/expression-by-genotype';
import type { Figure } from '../../plot/kit/figure';
import type { Loaded } from '../../project/project';
import { geneName, type Catalog } from '../../study/genome/catalog';
import { goTo, selectIn } from '../state/view';

/** Expression by genotype, where the samples are at hand. */
export function peopleFigures({ individuals }: Loaded, gene: number, variants: number[]): Figure[] {
  return individuals ? [expressionByGenotype(individuals.study, gene, variants)] : [];
}

export function NoIndividuals({ loaded }: { loaded: Loaded }): ReactNode {
  return (
    !loaded.individuals && (
      <p className="help">This project holds results only, so the figures that need single samples are left out.</p>
    )
  );
}

/** The heading of a selection, with the way to all else that is known of its gene. */
export function DetailHeading({
  catalog,
  gene,
  variant,
  children,
}: {
  catalog: Catalog;
  gene: number;
  variant?: number;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="detail-heading">
      <h2>{children}</h2>
      <button
        type="button"
        className="quiet"
        onClick={() => {
          selectIn(catalog, { gene, variant });
          goTo('gene');
        }}
      >
        All about {geneName(catalog, gene)} →
      </button>
    </div>
  );
}
