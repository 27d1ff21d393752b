import { SingleBar } from 'cli-progress';
import type { Progress } from '../base/work';

/** A bar on a terminal's standard error, and nothing where that is a file or a pipe. */
export class ProgressBar {
  private readonly bar = new SingleBar({
    format: '{stage} [{bar}] {percentage}%, {eta_formatted} left',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
    etaBuffer: 200,
  });

  readonly show = ({ stage, done, total }: Progress): void => {
    if (done === 0) {
      this.bar.stop();
      this.bar.start(total, 0, { stage });
    } else {
      this.bar.update(done);
    }
  };

  clear(): void {
    this.bar.stop();
  }
}
