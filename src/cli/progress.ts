import { SingleBar } from 'cli-progress';
import { percent } from '../base/words';
import type { Progress } from '../base/work';

const LOG_INTERVAL_MS = 30_000;

/** A bar on a terminal's standard error, and a line now and then where that is a file or a pipe. */
export class ProgressBar {
  private readonly bar = new SingleBar({
    format: '{stage} [{bar}] {percentage}%, {eta_formatted} left',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
    etaBuffer: 200,
  });

  private loggedAt = performance.now();

  readonly show = ({ stage, done, total }: Progress): void => {
    if (!process.stderr.isTTY && performance.now() - this.loggedAt >= LOG_INTERVAL_MS) {
      this.loggedAt = performance.now();
      console.error(`${stage}: ${percent(done / (total || 1))}`);
    }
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
