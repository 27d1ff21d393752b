import { useState, type ReactElement } from 'react';
import type { Catalog } from '../../study/genome/catalog';
import { findIn } from '../../study/genome/find';
import { goTo, selectIn } from '../state/view';

export function FindBox({ catalog }: { catalog: Catalog }): ReactElement {
  const [missed, setMissed] = useState(false);
  function open(text: string): void {
    const found = findIn(catalog, text);
    setMissed(!found);
    if (!found) return;
    selectIn(catalog, found);
    goTo('gene' in found ? 'gene' : 'variant');
  }
  return (
    <span className="gene-search">
      {missed && <span role="status">Not in this study</span>}
      <input
        type="search"
        aria-label="Go to a name or a place"
        placeholder="Gene, variant or 3:201kb"
        onChange={() => setMissed(false)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && open(currentTarget.value)}
      />
    </span>
  );
}
