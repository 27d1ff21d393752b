import { useEffect, type ReactElement } from 'react';
import { someOf } from '../base/words';
import { FileButton } from './controls/file-button';
import { FindBox } from './controls/find-box';
import { Navigation } from './navigation';
import { openFiles } from './open-files';
import { manualFor } from './screen-labels';
import { useHistory } from './state/history';
import { useStudy } from './state/study';
import { toggleTheme, useTheme } from './state/theme';
import { redo, undo } from './state/undo';
import { goTo } from './state/view';
import { useStorage } from './storage/database';
import { unsavedFiles } from './storage/drafts';

const STORAGE_WORDS = { unsaved: 'Saving…', saved: 'Saved here', failed: 'Not saved', off: 'Not saved' };

function onShortcut(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  // A text box has an undo of its own.
  const isTyping = event.target instanceof HTMLInputElement && ['text', 'search', 'number'].includes(event.target.type);
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== 'z' && key !== 'y')) return;
  event.preventDefault();
  (key === 'y' || event.shiftKey ? redo : undo)();
}

function UndoButtons(): ReactElement {
  const canUndo = useHistory(({ past }) => past.length > 0);
  const canRedo = useHistory(({ future }) => future.length > 0);
  useEffect(() => {
    addEventListener('keydown', onShortcut);
    return () => removeEventListener('keydown', onShortcut);
  }, []);
  return (
    <>
      <button
        type="button"
        className="quiet"
        title="Undo a setting, a cutoff or a change to the files (Ctrl+Z)"
        disabled={!canUndo}
        onClick={undo}
      >
        Undo
      </button>
      <button type="button" className="quiet" title="Redo it (Ctrl+Shift+Z)" disabled={!canRedo} onClick={redo}>
        Redo
      </button>
    </>
  );
}

function StorageStatus(): ReactElement {
  const status = useStorage((state) => state.status);
  const isLoading = useStudy(({ activity }) => activity !== undefined);
  const unsaved = useStudy((state) => someOf(unsavedFiles(state).map(({ file }) => file.name)));
  const isPartly = status === 'saved' && (isLoading || unsaved !== '');
  return (
    <button
      type="button"
      className="quiet storage"
      title={
        unsaved
          ? `After a reload, you would have to add ${unsaved} again`
          : 'See, or erase, what this browser has stored'
      }
      onClick={() => goTo('save')}
    >
      {isPartly ? 'Partly saved' : STORAGE_WORDS[status]}
    </button>
  );
}

export function Header({ screen }: { screen: string }): ReactElement {
  const study = useStudy((state) => state.study);
  const theme = useTheme();
  return (
    <header className="top-bar">
      <button type="button" className="brand" title="Open other files, or an example" onClick={() => goTo('start')}>
        <img src="./icon.svg" alt="" width={24} height={24} />
        alteqtl
      </button>
      <Navigation screen={screen} />
      {study && <FindBox catalog={study.catalog} />}
      {study?.simulated && <span className="badge">Simulated data</span>}
      {study && <UndoButtons />}
      {study && <StorageStatus />}
      {screen !== 'start' && <FileButton label="Open files" look="quiet" onFiles={openFiles} />}
      <a href={manualFor(screen)} target="_blank" title="The manual’s page about this screen, in a new tab">
        Manual
      </a>
      <button type="button" className="quiet" onClick={toggleTheme}>
        {theme === 'dark' ? 'Light' : 'Dark'} theme
      </button>
    </header>
  );
}
