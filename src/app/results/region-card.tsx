import { useMemo, useState, type ReactElement } from 'react';
import { explain } from '../../base/input-error';
import { locusFigure } from '../../plot/locus/figure';
import { firstSpan, type Region } from '../../plot/locus/region';
import { geneName, type Locus } from '../../study/genome/catalog';
import { selectIn, useView } from '../state/view';
import { download, downloadTable, useFilePrefix } from './download';
import { FigureCard } from './figure-card';
import { ldMatrix, regionTable } from './region-files';

/** Each move is a shift and a stretch, in widths of what is shown. */
const MOVES: [label: string, sign: string, shift: number, stretch: number][] = [
  ['Move left', '←', -0.3, 1],
  ['Move right', '→', 0.3, 1],
  ['Zoom in', '+', 0, 0.5],
  ['Zoom out', '−', 0, 2],
];

export function RegionCard({ region }: { region: Region }): ReactElement {
  const { catalog, gene, tests, lead, genotypesOf } = region;
  const name = useFilePrefix() + geneName(catalog, gene);
  const [problem, setProblem] = useState<string>();
  const [own, setOwn] = useState<Locus>();
  const first = useMemo(() => firstSpan(region), [region]);
  const span = own?.chromosome === first.chromosome ? own : first;
  const leadAt = catalog.variants.loci.start[catalog.variants.loci.first[tests.variant[lead]]];
  function move(shift: number, stretch: number): void {
    const width = span.end - span.start;
    const pivot = leadAt > span.start && leadAt < span.end ? leadAt : span.start + width / 2;
    const start = Math.max(0, pivot + stretch * (span.start - pivot) + shift * width);
    setOwn({ ...span, start, end: start + Math.max(catalog.unit === 'bp' ? 100 : 0.1, stretch * width) });
  }
  const tools = (
    <>
      {MOVES.map(([label, sign, shift, stretch]) => (
        <button
          key={label}
          type="button"
          className="quiet"
          aria-label={label}
          title={label}
          onClick={() => move(shift, stretch)}
        >
          {sign}
        </button>
      ))}
      <button type="button" className="quiet" disabled={!own} onClick={() => setOwn(undefined)}>
        Reset
      </button>
    </>
  );
  const pick = (variant: number): void => {
    setOwn(span);
    selectIn(catalog, { gene, variant, part: useView.getState().selection.part });
  };
  const saveMatrix = (from: (row: number) => Float64Array): void =>
    void ldMatrix(region, span, from).then(
      (file) => {
        setProblem(undefined);
        download(`${name}-ld.tsv`, file);
      },
      (error: unknown) => setProblem(explain(error)),
    );
  const footer = (
    <span className="items">
      <button
        type="button"
        className="link"
        onClick={() => downloadTable({ name: `${name}-region`, ...regionTable(region, span) })}
      >
        Save these tests for LocusZoom
      </button>
      {genotypesOf && (
        <button type="button" className="link" onClick={() => saveMatrix(genotypesOf)}>
          Save their LD matrix
        </button>
      )}
      {problem && <strong role="alert">{problem}</strong>}
    </span>
  );
  return <FigureCard tools={tools} footer={footer} figure={locusFigure(region, span, pick)} />;
}
