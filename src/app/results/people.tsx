import type { ReactElement, ReactNode } from 'react';
import { geneName, type Catalog } from '../../study/genome/catalog';
import type { Study } from '../../study/study';
import { goTo, selectIn } from '../state/view';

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
  gene: number;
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
    </div>
  );
}

/** Stands in for the detail of a selected gene that this result has nothing on. */
export function NothingFor({
  catalog,
  gene,
  children,
}: {
  catalog: Catalog;
  gene: number;
  children: string;
}): ReactElement {
  return (
    <section className="stack" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene}>
        {geneName(catalog, gene)}
      </DetailHeading>
      <p>{children}</p>
    </section>
  );
}
