import type { ReactElement } from 'react';
import { useStudy } from '../state/study';
import { toggleTheme, useTheme } from '../state/theme';
import { type Screen, goTo } from '../state/view';
import { FileButton } from './controls/file-button';
import { openFiles } from './open-files';

const LINKS: [Screen, string][] = [
  ['study', 'Study'],
  ['lasso', 'Alternative pairs'],
];

export function Header({ screen }: { screen: Screen }): ReactElement {
  const loaded = useStudy((state) => state.loaded);
  const hasFiles = useStudy(({ entries }) => entries.length > 0);
  const theme = useTheme();
  return (
    <header className="top-bar">
      <button type="button" className="brand" title="Open other files, or an example" onClick={() => goTo('start')}>
        <img src="./icon.svg" alt="" width={24} height={24} />
        alteqtl
      </button>
      <nav aria-label="Screens">
        {LINKS.filter(([name]) => loaded ?? (hasFiles && name === 'study')).map(([name, label]) => (
          <button
            key={name}
            type="button"
            aria-current={name === screen ? 'page' : undefined}
            onClick={() => goTo(name)}
          >
            {label}
          </button>
        ))}
      </nav>
      {loaded?.simulated && (
        <span className="badge" title={loaded.simulated}>
          Simulated data
        </span>
      )}
      {screen !== 'start' && <FileButton label="Open files" look="quiet" onFiles={openFiles} />}
      <button type="button" className="quiet" onClick={toggleTheme}>
        {theme === 'dark' ? 'Light' : 'Dark'} theme
      </button>
    </header>
  );
}
