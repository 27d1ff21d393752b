import { Component, type ReactNode } from 'react';
import { explain } from '../base/input-error';
import { Notice } from './controls/notice';

/** A fault in one screen leaves the others, and the results, in reach. */
export class CrashGuard extends Component<{ children: ReactNode }, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown): { problem: string } {
    return { problem: explain(error) };
  }

  override render(): ReactNode {
    if (this.state.problem === undefined) return this.props.children;
    return (
      <main>
        <Notice kind="error" action={{ label: 'Try again', onClick: () => this.setState({ problem: undefined }) }}>
          This screen could not be drawn. Your study and results are unharmed. {this.state.problem}
        </Notice>
      </main>
    );
  }
}
