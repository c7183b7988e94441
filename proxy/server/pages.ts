import { EventEmitter } from 'node:events';
import type { WebSocket } from 'ws';
import type { ProxyMessage } from '@/lib/bridge/contract';

const PING_EVERY_MS = 500;
/** Long enough for a reload. */
const MAX_MISSED_PINGS = 8;

/** The open pages, for a feature that must know whether anyone is looking. */
export class Pages extends EventEmitter<{ close: [] }> {
  private latest: (() => ProxyMessage) | undefined;
  private isSendDue = false;
  private missedPings = 0;

  constructor(
    private readonly sockets: ReadonlySet<WebSocket>,
    private readonly send: (page: WebSocket, message: ProxyMessage) => void,
  ) {
    super();
  }

  add(page: WebSocket): void {
    page.on('pong', () => (this.missedPings = 0));
    this.missedPings = 0;
    if (this.latest) this.send(page, this.latest());
  }

  /** Sends a state to each page, and to any that opens later. A burst of changes is sent once. */
  announce(latest: () => ProxyMessage): void {
    this.latest = latest;
    if (this.isSendDue) return;
    this.isSendDue = true;
    setImmediate(() => {
      this.isSendDue = false;
      for (const page of this.sockets) this.send(page, latest());
    });
  }

  /**
   * Tells when the last page has gone, and when one is back. A browser answers pings even for a tab in the
   * background, whose timers it slows, and a page behind a broken tunnel answers none.
   */
  watch(onChange: (hasPage: boolean) => void): () => void {
    let hadPage = true;
    const timer = setInterval(() => {
      const hasPage = this.missedPings++ < MAX_MISSED_PINGS;
      if (hasPage !== hadPage) onChange((hadPage = hasPage));
      for (const page of this.sockets) page.ping();
    }, PING_EVERY_MS);
    return () => {
      clearInterval(timer);
    };
  }
}
