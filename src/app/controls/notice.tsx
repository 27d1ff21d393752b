import { Children, type ReactElement, type ReactNode } from 'react';

interface Props {
  kind: 'error' | 'warning' | 'info';
  children: ReactNode;
  action?: { label: string; onClick: () => void };
}

/** Messages serve the command too, and so give a setting's flag after its label. */
export function withoutFlags(message: string): string {
  return message.replaceAll(/(?<="|a context|that role|table of them) \(--[a-z\d-]+\)/g, '');
}

export function Notice({ kind, children, action }: Props): ReactElement {
  return (
    <div className={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      <p>{Children.map(children, (child) => (typeof child === 'string' ? withoutFlags(child) : child))}</p>
      {action && (
        <button type="button" onClick={action.onClick}>
          {action.label}
        </button>
      )}
    </div>
  );
}
