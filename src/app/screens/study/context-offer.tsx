import { useMemo, type ReactElement } from 'react';
import { listOf, quoted } from '../../../base/words';
import { contextNamesFor } from '../../../study/contexts/names';
import { contextsText } from '../../../study/contexts/summary';
import { likelyContextFiles, likelySettings, makeContexts } from '../../state/contexts';
import type { FileEntry } from '../../state/files';
import { changeSettings } from '../../state/settings';

export interface Offer {
  question: string;
  about: string;
  label: string;
  accept(): void;
}

const THEN =
  'Every analysis can then take one context, their mean or a difference, and the Contexts screen compares them all.';

function offerFor(entries: FileEntry[]): Offer | undefined {
  const files = likelyContextFiles(entries);
  if (files.length > 0) {
    return {
      question: 'Are these different tissues, conditions or cell types?',
      about: `${files.length} files measure the same genes. They can be taken as the contexts ${contextsText(contextNamesFor(files.map(({ file }) => file.name)))}, which you can rename. ${THEN}`,
      label: 'Use them as contexts',
      accept: () => makeContexts(),
    };
  }
  const settings = likelySettings(entries);
  if (!settings) return undefined;
  const { individualsBy, contextsBy, contextsInNames } = settings;
  const columns = [
    individualsBy && `${quoted(individualsBy)} says whose each sample is`,
    contextsBy && `${quoted(contextsBy)} gives its context`,
  ];
  const hasContexts = contextsInNames ?? contextsBy !== null;
  return {
    question: 'Do the individuals have several samples each?',
    about: `${contextsInNames ? 'Each sample seems to be named by its individual and its context' : `It seems that ${listOf(columns.filter((text) => typeof text === 'string'))}`}. ${hasContexts ? THEN : 'If they are replicates, they can be averaged. If they are of different tissues or conditions, add a sample sheet that says which.'}`,
    label: hasContexts ? 'Use them as contexts' : 'Average the replicates',
    accept: () => changeSettings('study', settings),
  };
}

/** How the files could be read as contexts, if they look like that. */
export function useContextOffer(entries: FileEntry[], isWanted: boolean): Offer | undefined {
  return useMemo(() => (isWanted ? offerFor(entries) : undefined), [entries, isWanted]);
}

export function ContextOffer({ offer }: { offer: Offer }): ReactElement {
  return (
    <section className="card question" role="group" aria-label={offer.question}>
      <div className="card-head">
        <h2>{offer.question}</h2>
      </div>
      <ul className="offers">
        <li>
          <p>{offer.about}</p>
          <button type="button" className="primary" onClick={() => offer.accept()}>
            {offer.label}
          </button>
        </li>
      </ul>
    </section>
  );
}
