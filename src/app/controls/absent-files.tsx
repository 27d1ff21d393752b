import { useState, type ReactElement } from 'react';
import { absentFiles, absentNames, useAtHand } from '../state/at-hand';
import { filesByHandle, handleOf } from '../state/handles';
import { addFiles } from '../state/load';
import { useStudy } from '../state/study';
import { FileButton } from './file-button';
import { Notice } from './notice';

/** Asks for the large files that the study reads from, if they are not at hand. */
export function AbsentFiles(): ReactElement | undefined {
  const study = useStudy((state) => state.study);
  const { losses } = useAtHand();
  const absent = absentFiles(study);
  const [wasRefused, setWasRefused] = useState(false);
  const isBusy = useStudy(({ activity }) => activity !== undefined);
  if (absent.length === 0) return undefined;
  if (isBusy) return <Notice kind="info">Checking that the files are the same.</Notice>;
  async function openAgain(): Promise<void> {
    const files = await filesByHandle(study, 'requestPermission');
    setWasRefused(files.length === 0);
    if (files.length > 0) await addFiles(files);
  }
  const loss = absent.map(({ sha256 }) => losses[sha256]).find(Boolean);
  const them = absent.length > 1 ? 'them' : 'it';
  return (
    <div className="notice warning" role="status" aria-label="Files needed">
      <p>
        {loss ??
          `This study reads its genotypes from ${absentNames(study)}. Add ${them} again to run, or to see regions and people.`}{' '}
        Your results and settings are safe, and a run goes on from where it stopped.
      </p>
      {absent.some(({ sha256 }) => handleOf(sha256)) && !wasRefused && (
        <button type="button" onClick={() => void openAgain()}>
          Open {them} again
        </button>
      )}
      <FileButton
        label={absent.length > 1 ? 'Add the files' : 'Add the file'}
        onFiles={(files) => void addFiles(files)}
      />
    </div>
  );
}
