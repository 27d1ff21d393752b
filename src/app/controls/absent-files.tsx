import type { ReactElement } from 'react';
import { someOf } from '../../base/words';
import { baseName } from '../../formats/companion';
import { dropFiles } from '../open-files';
import { absentFiles, useAtHand } from '../state/at-hand';
import { useStudy } from '../state/study';
import { FileButton } from './file-button';

/** Asks for the large files that the study reads from, if they are not at hand. */
export function AbsentFiles(): ReactElement | undefined {
  const study = useStudy((state) => state.study);
  const { losses } = useAtHand();
  const absent = absentFiles(study);
  if (absent.length === 0) return undefined;
  const loss = absent.map(({ sha256 }) => losses[sha256]).find(Boolean);
  const names = someOf(absent.map(({ name }) => baseName(name)));
  const them = absent.length > 1 ? 'them' : 'it';
  return (
    <div className="notice warning" role="status" aria-label="Files needed">
      <p>
        {loss ??
          `This study reads its genotypes from ${names}. Add ${them} again to run, or to see regions and people.`}{' '}
        Your results and settings are safe, and a run goes on from where it stopped.
      </p>
      <FileButton label={absent.length > 1 ? 'Add the files' : 'Add the file'} onFiles={dropFiles} />
    </div>
  );
}
