import { useId, useState, type ReactElement } from 'react';
import type { Size } from '../../plot/kit/figure';

const WIDTHS = { 'One column': 89, 'One and a half': 136, 'Two columns': 183 };
/** In pixels: a file has a title, and its text is larger for its width than on screen. */
const ROOM_FOR_TEXT = 100;
const MILLIMETRES = { min: 50, max: 1200 };

interface Props {
  /** On screen, for the proportions to start from. */
  shown: Size;
  onSave: (millimetres: Size) => void;
  onClose: () => void;
}

export function PdfDialog({ shown, onSave, onClose }: Props): ReactElement {
  const id = useId();
  const sized = (width: number): Record<keyof Size, string> => ({
    width: String(width),
    height: String(Math.max(65, Math.round((width * (shown.height + ROOM_FOR_TEXT)) / shown.width))),
  });
  const [size, setSize] = useState(() => sized(shown.width > 600 ? WIDTHS['Two columns'] : WIDTHS['One column']));
  return (
    <dialog ref={(dialog) => (dialog?.open ? undefined : dialog?.showModal())} aria-labelledby={id} onClose={onClose}>
      <form
        method="dialog"
        className="stack"
        onSubmit={() => onSave({ width: Number(size.width), height: Number(size.height) })}
      >
        <h2 id={id}>Save as PDF</h2>
        <div className="segments">
          {Object.entries(WIDTHS).map(([label, width]) => (
            <button
              key={label}
              type="button"
              aria-pressed={Number(size.width) === width}
              onClick={() => setSize(sized(width))}
            >
              {label}
            </button>
          ))}
        </div>
        {(['width', 'height'] as const).map((side) => (
          <label key={side}>
            {side === 'width' ? 'Width' : 'Height'} (mm)
            <input
              type="number"
              required
              step="any"
              {...MILLIMETRES}
              value={size[side]}
              onChange={({ target }) => setSize({ ...size, [side]: target.value })}
            />
          </label>
        ))}
        <p className="help">The figure is laid out afresh at this size, with real text of 7 points.</p>
        <div className="run-row">
          <button type="submit" className="primary">
            Save PDF
          </button>
          <button type="button" onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>
            Cancel
          </button>
        </div>
      </form>
    </dialog>
  );
}
