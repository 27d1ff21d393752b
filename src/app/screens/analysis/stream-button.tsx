import { useState, type ReactElement } from 'react';
import { explain } from '../../../base/input-error';
import type { Analysis } from '../../../engine/analysis';
import { Cancelled } from '../../../engine/threads/thread';
import type { Run } from '../../../project/project';
import { isWhole } from '../../../study/study';
import { Notice } from '../../controls/notice';
import { download } from '../../results/download';
import { Details } from '../../state/details';

const writer = new Details();

export function StreamButton({
  method: { stream, name: kind, command },
  run: { study, settings },
}: {
  method: Analysis;
  run: Run;
}): ReactElement | null {
  const [{ bytes, problem, index }, setState] = useState<{ bytes?: number; problem?: string; index?: [string, Blob] }>(
    {},
  );
  const [format, setFormat] = useState(stream?.format.default);
  if (!stream || !isWhole(study)) return null;
  const name = command ? `${kind}-${stream.name}` : stream.name;
  const save = async (): Promise<void> => {
    setState({ bytes: 0 });
    try {
      const files = await writer.make(stream.name, [{}], async (run) => {
        const parts: Blob[] = [];
        let written = 0;
        const table = stream.make(study, settings, run, format);
        for await (const piece of table) {
          // The browser may keep a Blob on disk, so each piece becomes one at once.
          parts.push(new Blob([piece as BlobPart]));
          setState({ bytes: (written += piece.length) });
        }
        const index = await table.index();
        return { [name]: new Blob(parts), [name + index.suffix]: new Blob([index.bytes as BlobPart]) };
      });
      const [table, index] = Object.entries(files);
      download(...table);
      setState({ index });
    } catch (error) {
      setState({ problem: error instanceof Cancelled ? undefined : explain(error) });
    }
    writer.close();
  };
  return (
    <section className="references">
      <h2>{stream.label}</h2>
      {!command && (
        <select aria-label={stream.format.label} value={format} onChange={({ target }) => setFormat(target.value)}>
          {Object.entries(stream.format.choices ?? {}).map(([choice, label]) => (
            <option key={choice} value={choice}>
              {label} columns
            </option>
          ))}
        </select>
      )}
      <button type="button" onClick={() => (bytes === undefined ? void save() : writer.close())}>
        {bytes === undefined ? `Save ${stream.name}` : `Stop, at ${(bytes / 1e6).toFixed(0)} MB`}
      </button>
      {index && (
        <button type="button" onClick={() => download(...index)}>
          Save its tabix index
        </button>
      )}
      {problem && <Notice kind="error">{problem}</Notice>}
    </section>
  );
}
