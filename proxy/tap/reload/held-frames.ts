import { idOf } from '@/lib/protocol/message';
import type { Frame } from '@/proxy/pipeline/frame';
import type { Waits } from './limits';
import { onlyMessageIn, requestsIn } from './messages';
import { hasStandIn } from './stand-in';

export interface HeldFrame {
  frame: Frame;
  /** When the host sent it, by `performance.now()`. */
  since: number;
}

/** The host's frames that wait for a process, in order. None waits for longer than a host would. */
export class HeldFrames {
  private readonly timers = new Map<HeldFrame, NodeJS.Timeout>();

  constructor(
    private readonly waits: Waits,
    private readonly onExpired: (held: HeldFrame) => void,
  ) {}

  get hasRequests(): boolean {
    return [...this.timers.keys()].some(({ frame }) => requestsIn(frame).length > 0);
  }

  add(held: HeldFrame): void {
    const requests = requestsIn(held.frame);
    const limit = requests.some(hasStandIn) ? this.waits.opening : this.waits.call;
    const expire = (): void => {
      this.timers.delete(held);
      this.onExpired(held);
    };
    this.timers.set(held, setTimeout(expire, Math.max(0, held.since + limit - performance.now())));
  }

  /** Removes the request with this id, if it is held in a frame of its own. */
  withdraw(id: string): HeldFrame | undefined {
    const held = [...this.timers.keys()].find(({ frame }) => {
      const message = onlyMessageIn(frame);
      return message && idOf(message) === id;
    });
    if (held) this.remove(held);
    return held;
  }

  takeAll(): HeldFrame[] {
    const all = [...this.timers.keys()].sort((a, b) => a.since - b.since);
    for (const held of all) this.remove(held);
    return all;
  }

  private remove(held: HeldFrame): void {
    clearTimeout(this.timers.get(held));
    this.timers.delete(held);
  }
}
