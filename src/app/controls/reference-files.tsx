import type { ReactElement } from 'react';
import { REFERENCE_ROLES } from '../../formats/roles';
import {
  addReferences,
  chooseGwasColumns,
  dismissReferenceProblem,
  removeReference,
  stopReadingReferences,
  useReferences,
} from '../state/references';
import { cancelLoading } from '../state/load';
import { useStudy } from '../state/study';
import { useView } from '../state/view';
import { REFERENCE_SETTINGS, SHAPES, type References, type Shape } from '../../formats/references/references';
import { FileButton } from './file-button';
import { GwasColumnsForm } from './gwas-columns';
import { Notice } from './notice';
import { ProgressLine } from './progress';

export function ReferenceStatus(): ReactElement {
  const { reading, problem, unsure } = useReferences();
  const activity = useStudy((state) => state.activity);
  const isOnStudy = useView(({ screen }) => screen === 'study');
  return (
    <>
      {activity && !reading && !isOnStudy && <ProgressLine {...activity} onCancel={cancelLoading} />}
      {reading && <ProgressLine text={reading} onCancel={stopReadingReferences} />}
      {problem && (
        <Notice kind="error" action={{ label: 'Dismiss', onClick: dismissReferenceProblem }}>
          {problem}
        </Notice>
      )}
      {unsure?.choices && (
        <GwasColumnsForm
          key={unsure.added[unsure.at].file.name}
          onCancel={dismissReferenceProblem}
          choices={unsure.choices}
          named={unsure.added[unsure.at].columns}
          onRead={(columns) =>
            void addReferences(unsure.added.with(unsure.at, { ...unsure.added[unsure.at], columns }))
          }
        />
      )}
      {unsure && !unsure.choices && (
        <div className="notice warning" role="group" aria-label={REFERENCE_SETTINGS.interactionsAs.label}>
          {(Object.keys(SHAPES) as Shape[]).map((shape) => (
            <button
              key={shape}
              type="button"
              onClick={() => void addReferences(unsure.added.with(unsure.at, { ...unsure.added[unsure.at], shape }))}
            >
              {SHAPES[shape]}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

export function ReferenceFiles({ kind }: { kind: keyof References }): ReactElement {
  const files = useReferences((state) => state.files).filter(({ role }) => role === kind);
  const { label, help } = REFERENCE_ROLES[kind];
  return (
    <section className="references">
      <h2>{label}</h2>
      <p className="help">{help}</p>
      {files.map((file) => (
        <p key={file.name}>
          <span>{file.name}</span>
          <button
            type="button"
            className="quiet"
            aria-label={`Remove ${file.name}`}
            onClick={() => removeReference(file)}
          >
            Remove
          </button>
        </p>
      ))}
      <FileButton
        label={`Add ${kind === 'gwas' ? 'a GWAS' : label.toLowerCase()}`}
        onFiles={(added) => void addReferences(added.map((file) => ({ file, kind })))}
      />
      {kind === 'gwas' && (
        <FileButton
          label="Add and choose its columns"
          look="quiet"
          onFiles={([file]) => void chooseGwasColumns(file)}
        />
      )}
    </section>
  );
}
