import { Fragment, type ReactElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { version } from '../../../../package.json';
import { shownColumns, type Table } from '../../../base/table';
import { counted, sizesText, thousands } from '../../../base/words';
import { Canvas, pageSize, type Figure } from '../../../plot/kit/figure';
import type { Study } from '../../../study/study';
import { cellContent } from '../../results/cell';
import type { Chapter, Omission } from './gather';
import { MethodsPassage } from './methods-card';
import type { Methods } from './methods-text';
import styles from './report.css?raw';

const ROWS_SHOWN = 15;

function Plates({ figures }: { figures: Figure[] }): ReactElement {
  return (
    <div className="figures">
      {figures.map((figure) => (
        <figure key={figure.name} className={figure.isWide ? 'wide' : undefined}>
          <div className={figure.sizeAt && 'unshrunk'}>
            <Canvas figure={figure} size={pageSize(figure)} titled />
          </div>
          <figcaption>{figure.caption}</figcaption>
        </figure>
      ))}
    </div>
  );
}

function FirstRows({ table: { name, columns, rows }, sha256 }: { table: Table; sha256: string }): ReactElement {
  const shown = shownColumns(columns);
  return (
    <table>
      <caption>
        <strong>{name}.tsv</strong>: {rows.length > ROWS_SHOWN && shown.length > 0 && `the first ${ROWS_SHOWN} of `}
        {counted(rows.length, 'row')}. SHA-256 <code>{sha256}</code>
      </caption>
      <tbody>
        <tr>
          {shown.map((column) => (
            <th key={column.name} className={column.kind}>
              {column.title}
            </th>
          ))}
        </tr>
        {Array.from(rows.subarray(0, ROWS_SHOWN), (row) => (
          <tr key={row}>
            {shown.map((column) => (
              <td key={column.name} className={column.kind}>
                {cellContent(column, row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Contents {
  study: Study;
  /** Says which runs were under way, if any were. */
  unfinished?: string;
  ofStudy: Figure[];
  methods: Methods;
  chapters: Chapter[];
  omissions: Omission[];
  checksums: Map<Table, string>;
}

function Report({
  study: { sizes, inputs, simulated },
  unfinished,
  ofStudy,
  methods,
  chapters,
  omissions,
  checksums,
  date,
}: Contents & { date: string }): ReactElement {
  const files = new Map(
    [...inputs, ...chapters.flatMap((chapter) => chapter.inputs)].map((input) => [input.role + input.sha256, input]),
  );
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>eQTL report</title>
        <style>{styles}</style>
      </head>
      <body>
        <main>
          <h1>eQTL report{simulated && ' (simulated data)'}</h1>
          <p>
            {sizesText(sizes, ', ')}. Made with alteqtl {version} on {date}.
          </p>
          {unfinished && <p className="warning">{unfinished}</p>}
          {omissions.map(({ analysis, problem }, i) => (
            <p key={i} className="warning">
              {analysis.title} could not use its reference files, so all that needs them is left out. {problem}
            </p>
          ))}
          {chapters.map(({ folder: name, title, summary, repeats, otherStudy, byChance, command, tables, figures }) => (
            <Fragment key={name}>
              <h2>{title}</h2>
              {otherStudy && (
                <p className="warning">
                  This was run before the study’s files or settings were last changed, on {sizesText(otherStudy, ', ')}.
                  Its methods and its command are those that it used.
                </p>
              )}
              <p className="summary">{summary}</p>
              <p>{byChance ?? 'No shuffled control was run.'}</p>
              <Plates figures={figures} />
              {tables.map((table) => (
                <FirstRows key={table.name} table={table} sha256={checksums.get(table) ?? ''} />
              ))}
              <h3>To repeat it</h3>
              <p>{repeats}</p>
              <pre data-command={name}>{command}</pre>
            </Fragment>
          ))}
          <h2>Methods</h2>
          <MethodsPassage methods={methods} />
          <h2>The study</h2>
          <Plates figures={ofStudy} />
          <table>
            <caption>
              <strong>Inputs</strong>
            </caption>
            <tbody>
              <tr>
                <th>File</th>
                <th>Role</th>
                <th className="count">Bytes</th>
                <th>SHA-256</th>
              </tr>
              {[...files].map(([key, { name, role, bytes, sha256, context }]) => (
                <tr key={key}>
                  <td>{name}</td>
                  <td>{context === undefined ? role : `${role} in ${context}`}</td>
                  <td className="count">{thousands(bytes)}</td>
                  <td>
                    <code>{sha256}</code>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </main>
      </body>
    </html>
  );
}

/** One page with no script, that asks for nothing from anywhere. */
export function reportHtml(contents: Contents): string {
  return `<!doctype html>\n${renderToStaticMarkup(<Report {...contents} date={new Date().toISOString().slice(0, 10)} />)}\n`;
}
