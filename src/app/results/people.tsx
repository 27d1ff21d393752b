import type { ReactElement, ReactNode } from 'react';
import { geneName, variantId, type Catalog } from '../../study/genome/catalog';
import type { Study } from '../../study/study';
import { goTo, select, selectIn } from '../state/view';
import { isUnselected } from './selection';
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
          All about this variant →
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
  ...reasons
}: {
  shown: Pick<Shown, 'catalog' | 'picked'>;
  /** The reason. It may instead be given for a gene, and for a variant alone. */
  children?: string;
  gene?: string;
  variant?: string;
}): ReactNode {
  if (isUnselected(picked)) return null;
  const [gene, variant] = [picked.gene, picked.variant].map((own) => (own < 0 ? undefined : own));
  const names = [gene !== undefined && geneName(catalog, gene), variant !== undefined && variantId(catalog, variant)];
  const asked = gene === undefined ? 'variant' : 'gene';
  return (
    <section className="stack" aria-label="Selection">
      <DetailHeading catalog={catalog} gene={gene} variant={variant}>
        {picked.absent ?? names.filter(Boolean).join(' at ')}
      </DetailHeading>
      <p>
        {picked.absent === undefined
          ? (children ?? reasons[asked])
          : 'It was not in the study when this analysis was run. A filter may have removed it.'}{' '}
        <button type="button" className="link" onClick={() => select({})}>
          Show the leading finding instead
        </button>
      </p>
    </section>
  );
}
