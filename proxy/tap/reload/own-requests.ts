import { randomUUID } from 'node:crypto';
import type { JsonObject } from '@/lib/json/value';
import { idOf, kindOf } from '@/lib/protocol/message';

/** No host can guess these ids, so none of its own collides with them. */
const ID_PREFIX = `reload-${randomUUID().slice(0, 8)}-`;

/** The requests that the tap itself sends to one process. The host sees none of their responses. */
export class OwnRequests {
  private readonly waiting = new Map<string, (response: JsonObject | undefined) => void>();
  private count = 0;
  private isClosed = false;

  constructor(private readonly send: (message: JsonObject) => void) {}

  /** Resolves to undefined if the process stops, or does not answer in time. */
  ask(method: string, params: JsonObject, timeoutMs?: number): Promise<JsonObject | undefined> {
    if (this.isClosed) return Promise.resolve(undefined);
    const request = { id: `${ID_PREFIX}${++this.count}`, method, params };
    return new Promise((resolve) => {
      this.waiting.set(idOf(request), resolve);
      if (timeoutMs !== undefined) setTimeout(resolve, timeoutMs, undefined).unref();
      this.send(request);
    });
  }

  /** Returns whether the message answers a request of the tap's, however late. */
  take(message: JsonObject): boolean {
    const resolve = kindOf(message) === 'response' ? this.waiting.get(idOf(message)) : undefined;
    resolve?.(message);
    return resolve !== undefined;
  }

  /** Whether a line that is not JSON holds one of these responses, after a `print` with no line end. */
  isNamedIn(line: string): boolean {
    return line.includes(ID_PREFIX);
  }

  close(): void {
    this.isClosed = true;
    for (const resolve of this.waiting.values()) resolve(undefined);
  }
}
