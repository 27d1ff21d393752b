import { useMemo, type ReactElement } from 'react';
import type { Study } from '../../../study/study';
import { download } from '../../results/download';
import { useWork } from '../../state/outcomes';
import { methodsOf, plainText, type Methods } from './methods-text';

export function MethodsPassage({ methods: { paragraphs, references } }: { methods: Methods }): ReactElement {
  return (
    <>
      {paragraphs.map(({ heading, text }) => (
        <p key={heading}>
          <strong>{heading}.</strong> {text}
        </p>
      ))}
      <h3>References</h3>
      {references.map((reference) => (
        <p key={reference}>{reference}</p>
      ))}
    </>
  );
}

export function MethodsCard({ study }: { study: Study }): ReactElement {
  const work = useWork();
  const methods = useMemo(() => methodsOf(study, work), [study, work]);
  return (
    <section className="card methods" aria-label="Methods text">
      <div className="card-head">
        <h2>
          The methods text <span className="muted">for the analyses that you have run. Click it to select it all.</span>
        </h2>
        <button type="button" onClick={() => download('methods.txt', new Blob([plainText(methods)]))}>
          Save the methods text
        </button>
      </div>
      <div className="stack">
        <MethodsPassage methods={methods} />
      </div>
    </section>
  );
}
