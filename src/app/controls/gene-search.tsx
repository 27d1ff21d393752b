import type { ReactElement } from 'react';
import type { Catalog } from '../../study/genome/catalog';
import { geneFinder } from '../../study/genome/feature-ids';
import { selectIn } from '../state/view';
import { SearchBox } from './search-box';

/** Selects a gene without leaving the screen, and `variant` with it. */
export function GeneSearch({
  catalog,
  label,
  variant,
}: {
  catalog: Catalog;
  label: string;
  variant?: number;
}): ReactElement {
  function choose(name: string): boolean {
    const gene = geneFinder(catalog.genes)(name).at(0);
    if (gene !== undefined) selectIn(catalog, { gene, variant });
    return gene !== undefined;
  }
  return <SearchBox catalog={catalog} label={label} placeholder={`${label}, then Enter`} onEnter={choose} />;
}
