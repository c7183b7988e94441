import { setTimeout as delay } from 'node:timers/promises';

const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 1000;

/**
 * Fetches something again when told that it has changed. Notifications that come meanwhile share one
 * more fetch. The pause before it grows, since a server may notify each time that it is asked.
 */
export class Refresher {
  private state: 'idle' | 'busy' | 'outdated' = 'idle';
  private cause: number | undefined;

  constructor(private readonly fetch: (cause: number | undefined) => Promise<unknown>) {}

  /** `cause` is the `seq` of the notification. The latest one is passed to the next fetch. */
  request(cause?: number): void {
    this.cause = cause;
    if (this.state === 'idle') void this.run();
    else this.state = 'outdated';
  }

  private async run(): Promise<void> {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      this.state = 'busy';
      // A fetch that fails says so in History.
      await this.fetch(this.cause).catch(() => undefined);
      await delay(pause, undefined, { ref: false });
      if (!this.isOutdated()) break;
    }
    this.state = 'idle';
  }

  private isOutdated(): boolean {
    return this.state === 'outdated';
  }
}
