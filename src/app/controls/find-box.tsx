import type { ReactElement } from 'react';
import type { Catalog } from '../../study/genome/catalog';
import { findIn } from '../../study/genome/find';
import { goTo, selectIn } from '../state/view';
import { SearchBox } from './search-box';

export function FindBox({ catalog }: { catalog: Catalog }): ReactElement {
  function open(text: string): boolean {
    const found = findIn(catalog, text);
    if (!found) return false;
    selectIn(catalog, found);
    goTo('gene' in found ? 'gene' : 'variant');
    return true;
  }
  return (
    <SearchBox
      catalog={catalog}
      label="Go to a name or a place"
      placeholder="Gene, variant or 3:201kb"
      onEnter={open}
    />
  );
}
