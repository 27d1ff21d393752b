import { group } from 'd3';
import type { ReactElement } from 'react';
import type { Place } from './dots';
import { usePalette } from './palette';
import { pathThrough } from './plot';

interface Props {
  rows: Iterable<number>;
  /** A row with no chromosome is left out. */
  chromosomeOf: (row: number) => number;
  place: Place;
}

/** A line along each chromosome. */
export function Curves({ rows, chromosomeOf, place }: Props): ReactElement {
  const curves = Array.from(group(rows, chromosomeOf), ([chromosome, onIt]) =>
    chromosome < 0 ? '' : pathThrough(onIt.map(place).sort((a, b) => a[0] - b[0])),
  );
  return (
    <path
      d={curves.join('')}
      fill="none"
      stroke={usePalette().blue}
      strokeWidth={1.4}
      strokeLinejoin="round"
      strokeLinecap="round"
    />
  );
}
