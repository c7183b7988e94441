import type { Reply } from '@/lib/model/api';
import { replyReaderFor } from '@/lib/model/apis';
import { ResponseReader } from '@/lib/model/response-reader';
import { withTaggedCalls, withTaggedReasoning } from '@/lib/model/tags';
import type { EventOf, ModelEvent } from '@/lib/trace/events';
import { failureOf, type ModelFailure } from './failure';
import { tooManyCalls } from './limits';

const NO_REPLY: Reply = { text: '', reasoning: '', calls: [] };

export type ExchangeStatus = 'waiting' | 'streaming' | 'done' | 'stopped' | 'failed';

/** One request to a model and its response, as their events show them. */
export class ModelExchange {
  /** The request without its body, which can be large. */
  readonly request: Omit<EventOf<'model-request'>, 'raw' | 'rawBase64'>;
  response: EventOf<'model-response'> | undefined;
  ending: EventOf<'model-end'> | undefined;
  /** From the request to the first text, reasoning or call. */
  firstTokenMs: number | undefined;
  failure: ModelFailure | undefined;
  /** The number of events read, with the request. */
  eventCount = 1;
  /** Undefined for an API that this release cannot read. */
  readonly reader: ResponseReader | undefined;
  private readonly idPrefix: string;
  /** The request's body, which a diagnosis may need. It is let go when the exchange ends. */
  private sent: string;
  private lastReply: Reply | undefined;

  constructor(event: EventOf<'model-request'>) {
    const { seq, time, run, from, kind, url, headers, api, toolStyle, model, keyFrom } = event;
    const { binding, fewestTokens, tap, imitates } = event;
    const reading = { api, toolStyle, model, keyFrom, binding, fewestTokens, tap, imitates };
    this.request = { seq, time, run, from, kind, url, headers, ...reading };
    this.sent = event.raw;
    this.idPrefix = `call_${seq}_`;
    const reader = replyReaderFor(api, this.idPrefix);
    this.reader = reader && new ResponseReader(reader);
  }

  get status(): ExchangeStatus {
    if (this.failure) return 'failed';
    if (this.ending) return this.ending.stopped ? 'stopped' : 'done';
    return this.firstTokenMs === undefined ? 'waiting' : 'streaming';
  }

  get durationMs(): number | undefined {
    return this.ending && this.ending.time - this.request.time;
  }

  get reply(): Reply {
    return (this.lastReply ??= this.readReply());
  }

  add(event: Exclude<ModelEvent, { kind: 'model-request' }>): void {
    this.eventCount++;
    this.lastReply = undefined;
    if (event.kind === 'model-response') this.response = event;
    else if (event.kind === 'model-chunk') this.reader?.read(event.raw);
    else {
      this.reader?.end();
      // A host may hang up as soon as it has the whole reply.
      const hadAll = this.request.tap && this.reader?.reply.finish !== undefined;
      this.ending = hadAll ? { ...event, stopped: undefined } : event;
      this.failure = this.ending.stopped ? undefined : this.findFailure();
      this.sent = '';
    }
    if (this.firstTokenMs === undefined && this.reader?.hasContent)
      this.firstTokenMs = event.time - this.request.time;
  }

  private findFailure(): ModelFailure | undefined {
    // Our limit does not bind a host.
    const diagnosis = this.request.tap ? undefined : tooManyCalls(this.reply);
    return diagnosis ? { diagnosis } : failureOf(this, this.sent);
  }

  private readReply(): Reply {
    const read = this.reader?.reply ?? NO_REPLY;
    // Some servers end a stream with `[DONE]`, and give no reason.
    const finish = read.finish ?? (this.reader?.isDone ? 'done' : undefined);
    const plain = withTaggedReasoning({ ...read, finish, binding: this.request.binding });
    const reply =
      this.request.toolStyle === 'prompt' ? withTaggedCalls(plain, this.idPrefix) : plain;
    const last = reply.calls.at(-1);
    // A tag that was closed shows that its call is whole. An API gives no such sign.
    if (!last || plain.calls.length === 0 || reply.finish !== 'length') return reply;
    return { ...reply, calls: reply.calls.with(-1, { ...last, isCutOff: true }) };
  }
}
