import { useId, useState, type ReactElement } from 'react';
import { ANALYSES } from '../../../analyses';
import { nameSetting } from '../../../base/setting';
import { counted, thousands } from '../../../base/words';
import { allIdsOf } from '../../../formats/contents';
import { bytesText } from '../../../formats/limits';
import type { References } from '../../../formats/references/references';
import { REFERENCE_ROLES, ROLES, type Role } from '../../../formats/roles';
import { bytesIn, isCompanion } from '../../../study/load/inputs';
import { FileButton } from '../../controls/file-button';
import { Notice } from '../../controls/notice';
import { SettingInput } from '../../controls/setting-input';
import { openFiles } from '../../open-files';
import { likelyContextFiles, makeContexts, setContext } from '../../state/contexts';
import { contextsIn, needsAttention, type FileEntry } from '../../state/files';
import { removeFile, setRole } from '../../state/load';
import { useReferences } from '../../state/references';
import { changeSettings, useSettings } from '../../state/settings';
import { useStudy } from '../../state/study';
import { AskedFields } from './asked-fields';

function contentOf({ read }: FileEntry): string {
  if (!read) return '';
  const {
    genotypes = [],
    expression = [],
    variantPositions = [],
    genePositions = [],
    covariates = [],
    traitTables = [],
    sampleMaps = [],
    phenotypeGroups = [],
    kinships = [],
  } = read.contents;
  return [
    ...[...genotypes, ...expression].map(
      (matrix) =>
        `${thousands(allIdsOf(matrix).length)} × ${thousands(matrix.samples.length)}${matrix.index ? ', left on disk' : ''}`,
    ),
    ...phenotypeGroups.map(({ rows }) => counted(rows.length, 'row')),
    ...kinships.map(({ values }) => counted(values.columns, 'sample')),
    // A cross has two maps of the same markers.
    ...new Set([...variantPositions, ...genePositions].map(({ ids }) => counted(ids.length, 'position'))),
    ...[...covariates, ...traitTables, ...sampleMaps].map(
      ({ rows }) => `${thousands(rows.length - 1)} × ${thousands(rows[0].length - 1)}`,
    ),
  ].join(' and ');
}

function Preview({ rows }: { rows: string[][] }): ReactElement {
  return (
    <table className="preview">
      <tbody>
        {rows.map((cells, i) => (
          <tr key={i}>
            {cells.map((cell, j) => (i === 0 && cell ? <th key={j}>{cell}</th> : <td key={j}>{cell}</td>))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Question({ file, role, roles }: { file: File; role: Role; roles: Role[] }): ReactElement {
  const held = ROLES[role].label.toLowerCase();
  const answer = (label: string, chosen: Role, replaces?: boolean): ReactElement => (
    <button type="button" onClick={() => setRole(file, chosen, replaces)}>
      {label}
    </button>
  );
  return (
    <div className="notice warning" role="group" aria-label={`What ${file.name} is`}>
      <p>The study already has {held}. What is this file?</p>
      {role === 'expression' && (
        <button type="button" onClick={() => makeContexts(file)}>
          Another tissue or condition
        </button>
      )}
      {roles.includes('covariates') && answer('Covariates', 'covariates')}
      {roles.includes('traits') && answer('Traits', 'traits')}
      {role !== 'cross' && answer(role === 'genotypes' ? 'More variants' : 'More genes', role)}
      {answer(`It replaces the ${held}`, role, true)}
    </div>
  );
}

const CONTEXT_NAME = nameSetting({ label: 'Context', help: '', placeholder: 'NAME' });

function ContextField({
  entry: { file, role, context },
  contexts,
}: {
  entry: FileEntry;
  contexts: string[];
}): ReactElement {
  const id = useId();
  const label = `Context of ${file.name}`;
  return role === 'expression' ? (
    <span className="context-name">
      <label htmlFor={id} className="muted" aria-label={label}>
        Context
      </label>
      <SettingInput
        id={id}
        setting={CONTEXT_NAME}
        value={context ?? null}
        onChange={(name) => setContext(file, name ?? undefined)}
      />
    </span>
  ) : (
    <select
      aria-label={label}
      value={context ?? ''}
      onChange={({ target }) => setContext(file, target.value || undefined)}
    >
      <option value="">For every context</option>
      {contexts.map((name) => (
        <option key={name} value={name}>
          Only for {name}
        </option>
      ))}
    </select>
  );
}

/** A cross with more phenotypes than this has transcripts. */
const MOST_TRAITS_IN_A_CROSS = 300;

function AsTraitsButton({ entry: { read } }: { entry: FileEntry }): ReactElement | false {
  const moved = useSettings(({ study }) => study.traitPhenotypes);
  const names = read?.contents.expression?.flatMap(({ ids }) => ids) ?? [];
  const areMoved = names.every((name) => moved.includes(name));
  return (
    names.length > 0 &&
    names.length <= MOST_TRAITS_IN_A_CROSS && (
      <button
        type="button"
        className="quiet"
        title="To take only some as traits, list them under “Contexts, splicing and traits”"
        onClick={() =>
          changeSettings('study', { traitPhenotypes: areMoved ? [] : names, ignoreTraits: [], addTraits: [], in: null })
        }
      >
        Use its phenotypes as {areMoved ? 'expression' : 'traits'}
      </button>
    )
  );
}

function FileRow({
  entry,
  owner,
  contexts,
}: {
  entry: FileEntry;
  owner?: FileEntry;
  contexts: string[];
}): ReactElement {
  const { file, inspection, role, problem, seemsToBe } = entry;
  const [isOpen, setIsOpen] = useState(false);
  return (
    <li>
      <div className="file-line">
        <strong title={file.name}>{file.name}</strong>
        <span className="muted">
          {[inspection?.format, contentOf(entry), bytesText(bytesIn(entry))].filter(Boolean).join(' · ')}
        </span>
        {owner && !role && <span className="muted">Read with {owner.file.name}</span>}
        {contexts.length > 0 && (role === 'expression' || role === 'covariates') && (
          <ContextField entry={entry} contexts={contexts} />
        )}
        {role === 'cross' && <AsTraitsButton entry={entry} />}
        {inspection && inspection.roles.length > 0 && (role ?? !owner) && (
          <select
            aria-label={`Role of ${file.name}`}
            value={role ?? ''}
            onChange={({ target }) => setRole(file, (target.value || undefined) as Role | undefined)}
          >
            {(Object.keys(ROLES) as Role[])
              .filter((option) => inspection.roles.includes(option))
              .map((option) => (
                <option key={option} value={option}>
                  {ROLES[option].label}
                </option>
              ))}
            <option value="">Not used</option>
          </select>
        )}
        <button
          type="button"
          className="quiet"
          disabled={!inspection?.preview.length}
          aria-expanded={isOpen}
          aria-label={`Preview ${file.name}`}
          onClick={() => setIsOpen(!isOpen)}
        >
          Preview
        </button>
        <button type="button" className="quiet" aria-label={`Remove ${file.name}`} onClick={() => removeFile(file)}>
          Remove
        </button>
      </div>
      {problem && <Notice kind="error">{problem}</Notice>}
      {problem && <AskedFields message={problem} />}
      {inspection && seemsToBe && <Question file={file} role={seemsToBe} roles={inspection.roles} />}
      {inspection && (isOpen || needsAttention(entry)) && <Preview rows={inspection.preview} />}
    </li>
  );
}

export function FileList(): ReactElement {
  const entries = useStudy((state) => state.entries);
  const hasStudy = useStudy(({ study, problem }) => study !== undefined && !problem);
  const references = useReferences((state) => state.files);
  return (
    <section className="card">
      <div className="card-head">
        <h2>Files</h2>
        {hasStudy && likelyContextFiles(entries).length > 0 && (
          <button
            type="button"
            className="quiet"
            title="The files of expression are now taken as batches of one study"
            onClick={() => makeContexts()}
          >
            Use the expression files as contexts
          </button>
        )}
        <FileButton label="Add files" onFiles={openFiles} />
      </div>
      <ul className="files">
        {entries.map((entry, i) => (
          <FileRow
            key={`${i} ${entry.file.name}`}
            entry={entry}
            contexts={contextsIn(entries)}
            owner={entries.find((other) => isCompanion([other], entry))}
          />
        ))}
        {references.map(({ name, role }) => (
          <li key={name}>
            <p>
              <strong>{name}</strong>{' '}
              <span className="muted">
                {REFERENCE_ROLES[role as keyof References].label}, for{' '}
                {ANALYSES.filter(({ reference }) => reference === role)
                  .map(({ label }) => label)
                  .join(' and ')}
              </span>
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
