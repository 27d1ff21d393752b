import { useId, type ReactElement } from 'react';
import type { LabelEdits } from '../../plot/kit/labels';

interface Props {
  title: string;
  axes: string[];
  edits?: LabelEdits;
  onChange: (edits: LabelEdits) => void;
  onClose: () => void;
}

export function LabelDialog({ title, axes, edits, onChange, onClose }: Props): ReactElement {
  const id = useId();
  return (
    <dialog ref={(dialog) => (dialog?.open ? undefined : dialog?.showModal())} aria-labelledby={id} onClose={onClose}>
      <form method="dialog" className="stack labels">
        <h2 id={id}>Edit the labels</h2>
        {[title, ...axes].map((label, i) => (
          <label key={i}>
            {i === 0 ? 'Title' : `Axis: ${label}`}
            <input
              type="text"
              value={edits?.get(label) ?? label}
              onChange={({ target }) => onChange(new Map(edits).set(label, target.value))}
            />
          </label>
        ))}
        <p className="help">
          These labels are used when you save this figure, and on the page of panels. Leave the title empty to save it
          without one.
        </p>
        <div className="run-row">
          <button type="submit" className="primary">
            Done
          </button>
          <button type="button" onClick={() => onChange(new Map())}>
            Restore the labels
          </button>
        </div>
      </form>
    </dialog>
  );
}
