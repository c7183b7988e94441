import type { JsonObject } from '@/lib/json/value';
import { idOf } from '@/lib/protocol/message';
import { isHandshakeMethod } from '@/lib/session/run-state';
import type { HeldFrame } from './held-frames';
import { Latch } from './latch';
import { methodOf } from './messages';

export interface SentRequest {
  message: JsonObject;
  seq: number;
  held: HeldFrame;
}

/** The host's requests that one process was given, and has yet to answer. */
export class InFlight {
  /** Called when the process becomes busy, with a promise of its becoming idle. */
  onBusy: (idle: Promise<void>) => void = () => undefined;
  private readonly byId = new Map<string, SentRequest>();
  private calls = 0;
  private idleLatch: Latch | undefined;

  get isIdle(): boolean {
    return this.calls === 0;
  }

  /** Resolves once nothing but a handshake is open. The next process can be given that handshake again. */
  async idle(): Promise<void> {
    await this.idleLatch?.opened;
  }

  has(id: string): boolean {
    return this.byId.has(id);
  }

  hasMethod(method: string): boolean {
    return [...this.byId.values()].some(({ message }) => methodOf(message) === method);
  }

  add(request: SentRequest): void {
    const id = idOf(request.message);
    this.take(id);
    this.byId.set(id, request);
    if (isHandshake(request) || ++this.calls > 1) return;
    this.idleLatch = new Latch();
    this.onBusy(this.idleLatch.opened);
  }

  take(id: string): SentRequest | undefined {
    const request = this.byId.get(id);
    this.byId.delete(id);
    if (request && !isHandshake(request) && --this.calls === 0) this.idleLatch?.open();
    return request;
  }

  takeAll(): SentRequest[] {
    return [...this.byId.keys()].flatMap((id) => this.take(id) ?? []);
  }
}

export function isHandshake({ message }: SentRequest): boolean {
  return isHandshakeMethod(methodOf(message));
}
