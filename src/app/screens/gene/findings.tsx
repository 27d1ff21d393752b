import type { ReactElement, ReactNode } from 'react';
import { fixed, shortProbability } from '../../../plot/kit/text';
import type { MethodName } from '../../../analyses/index';
import { BACKUP_MEANING, KIND_MEANINGS } from '../../../engine/linkage';
import type { FoundPair, FoundVariant, GeneFindings } from '../../state/gene-findings';
import { goTo, select } from '../../state/view';
import { counted, percent, thousands } from '../../../base/words';

const MOST_LISTED = 6;
const VERDICTS = {
  identical: 'are identical',
  linked: 'are linked',
  unlinked: 'are unlinked, but not shown to be a backup',
  backup: 'are a backup pair',
};

function listed<Item>(items: Item[], show: (item: Item) => ReactNode): ReactNode {
  return (
    <>
      {items.slice(0, MOST_LISTED).map((item, i) => (
        <span key={i}>
          {i > 0 && ', '}
          {show(item)}
        </span>
      ))}
      {items.length > MOST_LISTED && ` and ${thousands(items.length - MOST_LISTED)} more`}
    </>
  );
}

/** Each method's findings for one gene, in plain words. */
export function Findings({
  gene,
  findings: { pairs, backups, sets, mrmr, scan },
  changeIn,
}: {
  gene: string;
  findings: GeneFindings;
  changeIn: (method: MethodName) => string | undefined;
}): ReactElement {
  const link = (variant: string, partner?: string): ReactElement => (
    <button type="button" className="link" onClick={() => select({ gene, variant, partner })}>
      {partner ? `${variant} and ${partner}` : variant}
    </button>
  );
  const variants = (found: FoundVariant[]): ReactNode[] =>
    found.length === 0
      ? []
      : [
          listed(found, ({ variant, logQ }) => (
            <>
              {link(variant)} (q = {shortProbability(logQ)})
            </>
          )),
        ];
  const setOf = (variant: string): number =>
    sets?.findIndex((members) => members.some((member) => member.variant === variant)) ?? -1;
  // A Lasso pair is the same backup if its two variants lie in the same two sets.
  const asTested = (pair: FoundPair): FoundPair =>
    pair.kind === 'unlinked' &&
    backups?.some(
      ({ a, b }) =>
        String([a, b].map(setOf).sort((x, y) => x - y)) === String([pair.a, pair.b].map(setOf).sort((x, y) => x - y)),
    )
      ? { ...pair, kind: 'backup' }
      : pair;
  const verdict = ({ a, b, kind, genotypeR, logQ }: FoundPair): ReactNode => (
    <>
      <span className={`kind ${kind}`}>
        {link(a, b)} <strong>{VERDICTS[kind]}</strong>
      </span>{' '}
      (r = {fixed(genotypeR)}, q = {shortProbability(logQ)}). {kind === 'backup' ? BACKUP_MEANING : KIND_MEANINGS[kind]}
    </>
  );
  const verdicts = (found: FoundPair[]): ReactNode[] => [
    ...found.slice(0, MOST_LISTED).map(verdict),
    ...(found.length > MOST_LISTED ? [`And ${counted(found.length - MOST_LISTED, 'more pair')}.`] : []),
  ];

  const rows: [label: string, method: MethodName, lines: ReactNode[] | undefined][] = [
    ['Pairs', 'lasso', pairs && verdicts(pairs.map(asTested))],
    [
      'Sets',
      'sets',
      sets?.map((members, i) => (
        <>
          Set {i + 1}: {members.length > 1 && 'one of '}
          {listed(members, ({ variant, pip }) => (
            <>
              {link(variant)} ({percent(pip)})
            </>
          ))}
          .
        </>
      )),
    ],
    ['Backups', 'sets', backups && verdicts(backups)],
    ['mRMR', 'mrmr', mrmr && variants(mrmr)],
    ['Scan', 'scan', scan && variants(scan)],
  ];
  return (
    <dl className="card findings">
      {rows.map(([label, method, lines]) => (
        <div key={label}>
          <dt>
            <button
              type="button"
              className="link"
              onClick={() => goTo(method, label === 'Backups' ? 'backups' : undefined)}
            >
              {label}
            </button>
          </dt>
          <dd>
            {changeIn(method) && (
              <p>
                <span className="badge">Out of date</span> {changeIn(method)}
              </p>
            )}
            {lines?.length ? (
              lines.map((line, i) => <p key={i}>{line}</p>)
            ) : (
              <p className="muted">{lines ? 'Nothing supported at the current cutoffs.' : 'Not run.'}</p>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
