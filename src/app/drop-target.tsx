import { type ReactNode, useLayoutEffect, useState } from 'react';
import { openFiles } from './open-files';
import { droppedFiles } from './state/handles';

/** The whole window takes dropped files. */
export function DropTarget(): ReactNode {
  const [isOver, setIsOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void): void =>
      addEventListener(type, listener, { signal: listening.signal });
    on('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setIsOver(true);
    });
    on('dragleave', () => setIsOver(false));
    on('drop', (event) => {
      setIsOver(false);
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      openFiles(droppedFiles(event.dataTransfer));
    });
    return () => listening.abort();
  }, []);
  return isOver && <div className="drop-veil">Drop to add the files</div>;
}
