import type { KeyboardEvent, ReactElement, ReactNode } from 'react';
import { goTo, useView } from '../state/view';

export interface Tab {
  name: string;
  label: string;
  content(): ReactNode;
  /** Set where the row's `extra` has no bearing on it. */
  hidesExtra?: boolean;
}

/** `extra` stands at the end of the row of tabs. `usual` names the one that is open until the user chooses, if not the first. */
export function Tabs({
  screen,
  tabs,
  extra,
  usual,
}: {
  screen: string;
  tabs: Tab[];
  extra?: ReactNode;
  usual?: string;
}): ReactElement {
  const chosen = useView((view) => view.tabs[screen]) ?? usual;
  const open = Math.max(
    0,
    tabs.findIndex(({ name }) => name === chosen),
  );

  function step(event: KeyboardEvent<HTMLElement>): void {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    const next = (open + move + tabs.length) % tabs.length;
    goTo(screen, tabs[next].name);
    event.currentTarget.parentElement?.querySelectorAll('button')[next].focus();
  }

  return (
    <>
      <div className="tab-row">
        <div role="tablist">
          {tabs.map(({ name, label }, i) => (
            <button
              key={name}
              id={`tab-${name}`}
              type="button"
              role="tab"
              aria-selected={i === open}
              tabIndex={i === open ? 0 : -1}
              onClick={() => goTo(screen, name)}
              onKeyDown={step}
            >
              {label}
            </button>
          ))}
        </div>
        {!tabs[open].hidesExtra && extra}
      </div>
      <div key={tabs[open].name} role="tabpanel" aria-labelledby={`tab-${tabs[open].name}`} className="stack">
        {tabs[open].content()}
      </div>
    </>
  );
}
