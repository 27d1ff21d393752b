import type { ReactElement, ReactNode } from 'react';
import { geneName, variantId, type Catalog } from '../../study/genome/catalog';
import type { Study } from '../../study/study';
import { goTo, selectIn } from '../state/view';
import type { Shown } from './shown';

export function NoIndividuals({ study }: { study: Study }): ReactNode {
  return (
    !study.cohort && (
      <p className="help">This project holds results only, so the figures that need single samples are left out.</p>
    )
  );
}

/** The heading of a selection, with the way to all else that is known of its gene. */
export function DetailHeading({
  catalog,
  gene,
  variant,
  partner,
  children,
}: {
  catalog: Catalog;
  gene?: number;
  variant?: number;
  partner?: number;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="detail-heading">
      <h2>{children}</h2>
      {variant !== undefined && (
        <button
          type="button"
          className="quiet"
          onClick={() => {
            selectIn(catalog, { gene, variant, partner });
            goTo('variant');
          }}
        >
          This locus →
        </button>
      )}
      {gene !== undefined && (
        <button
          type="button"
          className="quiet"
          onClick={() => {
            selectIn(catalog, { gene, variant, partner });
            goTo('gene');
          }}
        >
          All about {geneName(catalog, gene)} →
        </button>
      )}
    </div>
  );
}

/** Stands in for the detail of a selected gene or variant that this result has nothing on. */
export function NothingFor({
  shown: { catalog, picked },
  children,
}: {
  shown: Pick<Shown, 'catalog' | 'picked'>;
  children: string;
}): ReactNode {
  const [gene, variant] = [picked.gene, picked.variant].map((own) => (own < 0 ? undefined : own));
  if (gene === undefined && variant === undefined) return null;
  const names = [gene !== undefined && geneName(catalog, gene), variant !== undefined && variantId(catalog, variant)];
  return (
    <section className="stack" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {names.filter(Boolean).join(' at ')}
      </DetailHeading>
      <p>{children}</p>
    </section>
  );
}
