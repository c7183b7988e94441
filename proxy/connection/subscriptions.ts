import { setTimeout as delay } from 'node:timers/promises';
import type { ConnectionState } from '@/lib/bridge/state';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { at, stringAt, type JsonObject } from '@/lib/json/value';
import { CHANGING_CAPABILITIES } from '@/lib/protocol/listen';
import { describeRpcError, isErrorResponse } from '@/lib/protocol/message';
import type { Session } from '@/proxy/client/session';
import { Refresher } from './refresher';

const REOPEN_MS = 1000;
/** A stream that ends this many times in a row, each soon after it opened, is given up. */
const MAX_QUICK_ENDS = 3;

interface Owner {
  /** `cause` is the `seq` of the notification that said the resource had changed. */
  read: (uri: string, cause: number | undefined, subject: string | undefined) => Promise<unknown>;
  onChange: () => void;
}

interface Subscription {
  subject: string | undefined;
  stream: AbortController;
  reader: Refresher;
}

/** Asks a server for its change notifications, in either era. The resources stay subscribed across runs. */
export class Subscriptions {
  private readonly byUri = new Map<string, Subscription>();
  private attached: { session: Session; signal: AbortSignal } | undefined;

  constructor(private readonly owner: Owner) {}

  get state(): ConnectionState['subscriptions'] {
    return Array.from(this.byUri, ([uri, { subject }]) => ({ uri, subject }));
  }

  /** `signal` fires when the session is over. */
  attach(session: Session, signal: AbortSignal): void {
    this.attached = { session, signal };
    const changing = CHANGING_CAPABILITIES.filter(
      (list) => at(session.capabilities, list, 'listChanged') === true,
    );
    if (session.isModern && changing.length > 0) {
      void listen(
        session,
        Object.fromEntries(changing.map((list) => [`${list}ListChanged`, true])),
        signal,
      );
    }
    for (const { uri, subject } of this.state) this.subscribe(uri, subject).catch(() => undefined);
  }

  /** `subject` is what to file the updates under, such as the template that gave the URI. */
  async subscribe(uri: string, subject?: string): Promise<void> {
    if (!this.attached || this.attached.signal.aborted)
      throw new InputError(msg`The server is not connected. Connect it first.`);
    const { session, signal } = this.attached;
    const stream = new AbortController();
    this.byUri.get(uri)?.stream.abort();
    const reader = new Refresher((cause) => this.owner.read(uri, cause, subject));
    this.byUri.set(uri, { subject, stream, reader });
    this.owner.onChange();
    const drop = (): void => {
      if (signal.aborted || stream.signal.aborted) return;
      this.byUri.delete(uri);
      this.owner.onChange();
    };
    if (session.isModern) {
      void listen(
        session,
        { resourceSubscriptions: [uri] },
        AbortSignal.any([signal, stream.signal]),
      ).then(drop);
      return;
    }
    const { answer, diagnosis } = await session.request('resources/subscribe', { uri });
    if (answer && !isErrorResponse(answer.response)) return;
    drop();
    const reason = answer ? describeRpcError(answer.response.error) : (diagnosis?.cause ?? '');
    throw new InputError(`${msg`The server did not take the subscription.`} ${reason}`);
  }

  async unsubscribe(uri: string): Promise<void> {
    this.byUri.get(uri)?.stream.abort();
    this.byUri.delete(uri);
    this.owner.onChange();
    const { session, signal } = this.attached ?? {};
    if (session && !session.isModern && !signal?.aborted)
      await session.request('resources/unsubscribe', { uri });
  }

  onNotification({ method, params }: JsonObject, seq: number): void {
    const updated =
      method === 'notifications/resources/updated' ? stringAt(params, 'uri') : undefined;
    if (updated === undefined) return;
    // A notification may name a part of the resource that was subscribed to.
    for (const [uri, { reader }] of this.byUri) {
      if (updated === uri || updated.startsWith(uri.replace(/\/?$/, '/'))) reader.request(seq);
    }
  }
}

/** Keeps a modern stream of notifications open, until it is cancelled or the server refuses it. */
async function listen(
  session: Session,
  notifications: JsonObject,
  signal: AbortSignal,
): Promise<void> {
  for (let quickEnds = 0; quickEnds < MAX_QUICK_ENDS && !signal.aborted;) {
    const opened = performance.now();
    const { diagnosis } = await session.request(
      'subscriptions/listen',
      { notifications },
      { signal, untimed: true },
    );
    // With a response or a cancellation, the server ended it on purpose.
    if (!diagnosis) return;
    quickEnds = performance.now() - opened < 5 * REOPEN_MS ? quickEnds + 1 : 0;
    await delay(REOPEN_MS, undefined, { signal }).catch(() => undefined);
  }
}
