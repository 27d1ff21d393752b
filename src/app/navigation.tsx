import { useState, type ReactElement } from 'react';
import { TOP_BAR, type ScreenGroup } from './screen-labels';
import { useStudy } from './state/study';
import { goTo } from './state/view';

function Menu({ group: { label, screens }, current }: { group: ScreenGroup; current: string }): ReactElement {
  const [isOpen, setIsOpen] = useState(false);
  const own = screens.find(({ name }) => name === current);
  return (
    <div
      className="menu"
      role="presentation"
      onBlur={({ currentTarget, relatedTarget }) => !currentTarget.contains(relatedTarget) && setIsOpen(false)}
      onKeyDown={({ key, currentTarget }) => {
        if (key !== 'Escape') return;
        setIsOpen(false);
        currentTarget.querySelector('button')?.focus();
      }}
    >
      <button
        type="button"
        // Safari gives a button the focus on a click only if it has a tabIndex.
        tabIndex={0}
        aria-expanded={isOpen}
        aria-current={own && 'page'}
        onClick={() => setIsOpen(!isOpen)}
      >
        {label}
      </button>
      <ul hidden={!isOpen}>
        {screens
          .filter(({ isUnlisted }) => !isUnlisted)
          .map(({ name, label: title, question }) => (
            <li key={name}>
              <button
                type="button"
                tabIndex={0}
                className={name === current ? 'current' : undefined}
                onClick={() => {
                  setIsOpen(false);
                  goTo(name);
                }}
              >
                <strong>{title}</strong> <span>{question}</span>
              </button>
            </li>
          ))}
      </ul>
    </div>
  );
}

export function Navigation({ screen }: { screen: string }): ReactElement {
  const entries = useStudy(({ study, entries: files }) => (study ? TOP_BAR.length : Math.min(1, files.length)));
  return (
    <nav aria-label="Screens">
      {TOP_BAR.slice(0, entries).map((entry) =>
        'screens' in entry ? (
          <Menu key={entry.label} group={entry} current={screen} />
        ) : (
          <button
            key={entry.name}
            type="button"
            title={entry.question}
            aria-current={entry.name === screen ? 'page' : undefined}
            onClick={() => goTo(entry.name)}
          >
            {entry.label}
          </button>
        ),
      )}
    </nav>
  );
}
