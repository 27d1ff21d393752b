import { useId, useMemo, useState, type ReactElement } from 'react';
import type { Catalog } from '../../study/genome/catalog';
import { suggestGenes } from '../../study/genome/find';

interface Props {
  catalog: Catalog;
  label: string;
  placeholder: string;
  /** Says whether the text names anything. */
  onEnter: (text: string) => boolean;
}

/** It suggests genes as the user types, but opens only what is named in full. */
export function SearchBox({ catalog, label, placeholder, onEnter }: Props): ReactElement {
  const listId = useId();
  const [{ typed, isMissed }, setState] = useState({ typed: '', isMissed: false });
  const suggestions = useMemo(() => suggestGenes(catalog, typed), [catalog, typed]);
  return (
    <span className="gene-search">
      {isMissed && (
        <span role="status">
          {suggestions.length > 0 ? 'No exact match: choose from the list' : 'Not in this study'}
        </span>
      )}
      <input
        type="search"
        list={listId}
        value={typed}
        aria-label={label}
        placeholder={placeholder}
        onChange={({ target }) => setState({ typed: target.value, isMissed: false })}
        onKeyDown={({ key }) =>
          key === 'Enter' && typed.trim() && setState({ typed, isMissed: !onEnter(typed.trim()) })
        }
      />
      <datalist id={listId}>
        {suggestions.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </datalist>
    </span>
  );
}
