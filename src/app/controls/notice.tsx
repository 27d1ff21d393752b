import type { ReactElement, ReactNode } from 'react';

interface Props {
  kind: 'error' | 'warning' | 'info';
  children: ReactNode;
  action?: { label: string; onClick: () => void };
}

export function Notice({ kind, children, action }: Props): ReactElement {
  return (
    <div className={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'}>
      <p>{children}</p>
      {action && (
        <button type="button" onClick={action.onClick}>
          {action.label}
        </button>
      )}
    </div>
  );
}
