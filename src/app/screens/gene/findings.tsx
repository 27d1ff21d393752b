import type { ReactElement, ReactNode } from 'react';
import { counted, probabilityPercent, thousands } from '../../../base/words';
import type { Analysis } from '../../../engine/analysis';
import type { FoundPair, FoundVariant, GeneFindings } from '../../../engine/reporting/gene-findings';
import { fixed, shortProbability } from '../../../plot/kit/text';
import type { GeneLine } from '../../state/outcomes';
import { goTo, select } from '../../state/view';
import { NotRun, OtherAnalyses } from './other-analyses';

const MOST_LISTED = 6;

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
  lines,
  changeIn,
  onMediate,
}: {
  gene: string;
  lines: GeneLine[];
  changeIn: (analysis: Analysis) => string | undefined;
  onMediate?: (variant: string) => void;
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
          listed(found, ({ variant, about }) => (
            <>
              {link(variant)} ({about})
            </>
          )),
        ];
  const verdict = ({ a, b, kind, verdict: words, about, genotypeR, logQ }: FoundPair): ReactNode => (
    <>
      <span className={`kind ${kind}`}>
        {link(a, b)} <strong>{words}</strong>
      </span>{' '}
      (r = {fixed(genotypeR)}, q = {shortProbability(logQ)}). {about}
    </>
  );
  const verdicts = (found: FoundPair[]): ReactNode[] => [
    ...found.slice(0, MOST_LISTED).map(verdict),
    ...(found.length > MOST_LISTED ? [`And ${counted(found.length - MOST_LISTED, 'more pair')}.`] : []),
  ];

  const sentencesOf = (found: GeneFindings): ReactNode[] => [
    ...(found.groups ?? []).map(({ number, variants: members }) => (
      <>
        Group {number}: {listed(members, (variant) => link(variant))}.
      </>
    )),
    ...verdicts(found.pairs ?? []),
    ...(found.sets ?? []).map(({ number, members }) => (
      <>
        Credible set {number}: {members.length > 1 && 'one of '}
        {listed(members, ({ variant, pip }) => (
          <>
            {link(variant)} ({probabilityPercent(pip)})
          </>
        ))}
        .
      </>
    )),
    ...(found.loci ?? []).map(({ variant, logP, about, mayBeMediated }, i) => (
      <>
        Locus {i + 1}: {link(variant)} (p = {shortProbability(logP)}), {about}.{' '}
        {mayBeMediated && onMediate && (
          <button type="button" className="link" onClick={() => onMediate(variant)}>
            Find its mediators
          </button>
        )}
      </>
    )),
    ...variants(found.variants ?? []),
    ...(found.statements ?? []).map(({ variant, about }) => (
      <>
        At {link(variant)}, {about}
      </>
    )),
  ];
  const isEmpty = ({ analysis, found, wasTested }: GeneLine): boolean =>
    found !== undefined && wasTested && !changeIn(analysis) && sentencesOf(found).length === 0;
  return (
    <dl className="card findings">
      {lines
        .filter((line) => !isEmpty(line))
        .map(({ analysis, label, tab, found, wasTested }) => {
          if (!found) return null;
          const sentences = sentencesOf(found);
          return (
            <div key={label}>
              <dt>
                <button type="button" className="link" onClick={() => goTo(analysis.name, tab)}>
                  {label}
                </button>
              </dt>
              <dd>
                {changeIn(analysis) && (
                  <p>
                    <span className="badge">Out of date</span> {changeIn(analysis)}
                  </p>
                )}
                {sentences.map((sentence, i) => (
                  <p key={i}>{sentence}</p>
                ))}
                {sentences.length === 0 && (
                  <p className="muted">
                    {wasTested
                      ? 'Nothing is significant at the current cutoffs.'
                      : 'This gene was not tested. It was filtered out, or has no variant in its window.'}
                  </p>
                )}
              </dd>
            </div>
          );
        })}
      <OtherAnalyses heading="Nothing significant" lines={lines.filter(isEmpty)} />
      <NotRun lines={lines} />
    </dl>
  );
}
