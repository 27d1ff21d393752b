import { useId, useState, type ReactElement } from 'react';
import { titleHeightOf, type Figure, type Size } from '../../plot/kit/figure';
import { PIXELS_IN_A_MILLIMETRE } from '../../plot/kit/text';

const WIDTHS = { 'One column': 89, 'One and a half': 136, 'Two columns': 183 };
/** In pixels: a file has a title, and its text is larger for its width than on screen. */
const ROOM_FOR_TEXT = 100;
const SMALLEST = { width: 50, height: 50 };
/** The largest page that PDF allows, in millimetres. */
const LARGEST = 5000;

function inMillimetres(figure: Figure, { width, height }: Size): Size {
  const [across, down] = [width, height + titleHeightOf(figure)].map((pixels) =>
    Math.ceil(pixels / PIXELS_IN_A_MILLIMETRE),
  );
  return { width: across, height: down };
}

interface Props {
  figure: Figure;
  /** On screen, for the proportions to start from. */
  shown: Size;
  onSave: (millimetres: Size) => void;
  onClose: () => void;
}

export function PdfDialog({ figure, shown, onSave, onClose }: Props): ReactElement {
  const id = useId();
  const least = figure.sizeAt ? inMillimetres(figure, figure.sizeAt(0)) : SMALLEST;
  function sized(width: number): Record<keyof Size, string> {
    const pixels = width * PIXELS_IN_A_MILLIMETRE;
    const own = figure.sizeAt?.(pixels).height ?? figure.heightAt?.(pixels);
    const height = own
      ? inMillimetres(figure, { width: pixels, height: own }).height
      : Math.max(65, Math.round((width * (shown.height + ROOM_FOR_TEXT)) / shown.width));
    return { width: String(Math.max(width, least.width)), height: String(height) };
  }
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
              disabled={width < least.width}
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
              min={least[side]}
              max={LARGEST}
              value={size[side]}
              onChange={({ target }) => setSize({ ...size, [side]: target.value })}
            />
          </label>
        ))}
        <p className="help">
          The figure is laid out afresh at this size, with real text of 7 points.
          {figure.sizeAt && ` Its labels shrink to fit, down to 5 points at ${least.width} mm.`}
        </p>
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
