import { setTimeout as delay } from 'node:timers/promises';

const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 1000;

/**
 * Fetches something again when told that it has changed. Notices that come meanwhile share one more
 * fetch, after a pause that grows, since a server may send a notice each time that it is asked.
 */
export class Refresher {
  private state: 'idle' | 'busy' | 'outdated' = 'idle';

  constructor(private readonly fetch: () => Promise<unknown>) {}

  request(): void {
    if (this.state === 'idle') void this.run();
    else this.state = 'outdated';
  }

  private async run(): Promise<void> {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      this.state = 'busy';
      // A fetch that fails says so in History.
      await this.fetch().catch(() => undefined);
      await delay(pause, undefined, { ref: false });
      if (!this.isOutdated()) break;
    }
    this.state = 'idle';
  }

  private isOutdated(): boolean {
    return this.state === 'outdated';
  }
}
