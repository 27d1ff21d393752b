import type { ReactElement } from 'react';

interface Props {
  text: string;
  /** From 0 to 1, if known. */
  share?: number;
  secondsLeft?: number;
  onCancel: () => void;
}

export function durationText(seconds: number): string {
  if (seconds < 90) return `${seconds < 10 ? seconds.toFixed(1) : Math.round(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function ProgressLine({ text, share, secondsLeft, onCancel }: Props): ReactElement {
  return (
    <div className="progress">
      <span role="status">{text}</span>
      <progress aria-label={text} value={share} />
      <span className="muted">{secondsLeft !== undefined && `about ${durationText(Math.ceil(secondsLeft))} left`}</span>
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
