import type { PassingMessage } from '@/lib/filter/message-filter';
import { answerTo, editedRequest, editedResponse } from '@/lib/intercept/bodies';
import type { Decision, Side } from '@/lib/intercept/schemas';
import { stringifyJson } from '@/lib/json/text';
import { at, stringAt, type JsonObject } from '@/lib/json/value';
import { idCancelledBy } from '@/lib/protocol/cancellation';
import { idOf, kindOf } from '@/lib/protocol/message';
import { label, statusOf, topicOf } from '@/lib/session/labels';
import type { Frame } from '@/proxy/pipeline/frame';
import type { Pipeline, RecordedFrame, Verdict } from '@/proxy/pipeline/pipeline';
import { AskedRequests, type AskedRequest } from './asked-requests';
import type { Controller } from './controller';

type Outcome = Decision | { action: 'withdrawn' };

/** A request, or its response. */
interface Subject {
  side: Side;
  request: AskedRequest;
  frame: Frame;
}

/** Applies breakpoints and standing rules to one run's requests from the client, and to their responses. */
export class RunInterceptor {
  private readonly asked = new AskedRequests();
  private readonly held = new Map<Subject, (outcome: Outcome) => void>();

  constructor(
    private readonly run: Pipeline,
    private readonly controllers: () => Iterable<Controller>,
  ) {
    run.on('abandoned', (seq) => {
      this.withdraw((request) => request.seq === seq);
    });
    run.on('ending', (ended) => {
      for (const [{ side }, settle] of this.held)
        settle({ action: side === 'request' && ended === 'server' ? 'withdrawn' : 'released' });
    });
  }

  fromClient(
    frame: Frame,
    { seq, keys }: RecordedFrame,
    isCovered: boolean,
  ): Verdict | Promise<Verdict> {
    for (const id of frame.messages.flatMap((message) => idCancelledBy(message) ?? [])) {
      this.asked.take(id);
      this.withdraw((request) => idOf(request.message) === id);
    }
    const message = loneMessageOf(frame);
    if (!isCovered || !message || kindOf(message) !== 'request') return undefined;
    const request = { seq, http: keys?.http, message, raw: frame.text.raw };
    this.asked.add(request);
    return this.intercept({ side: 'request', request, frame }, (verdict) => verdict);
  }

  fromServer(frame: Frame, { from, keys }: RecordedFrame): ToClient | Promise<ToClient> {
    const responses = frame.messages.filter((message) => kindOf(message) === 'response');
    const [request] = responses.map((response) => this.asked.take(idOf(response), keys?.http));
    if (!request || from !== 'server' || !loneMessageOf(frame)) return undefined;
    return this.intercept({ side: 'response', request, frame }, (verdict) =>
      typeof verdict === 'object' && 'answer' in verdict ? { replace: verdict.answer } : verdict,
    );
  }

  /** The first rule that matches applies. A message that none matches is not delayed at all. */
  private intercept<Result>(
    subject: Subject,
    adapt: (verdict: Verdict) => Result,
  ): Result | Promise<Result> {
    let described: PassingMessage | undefined;
    for (const controller of this.controllers()) {
      const { action } =
        controller.rules.find(
          ({ side, matches }) =>
            side === subject.side && matches((described ??= describe(subject))),
        ) ?? {};
      if (action?.type === 'answer')
        return adapt(this.settle(subject, { action: 'answered', body: action.body }, true));
      if (!action || !this.run.mayHold) continue;
      const delayMs = action.type === 'delay' ? action.ms : undefined;
      return new Promise((resolve) => {
        this.hold(subject, controller, delayMs, (verdict) => {
          resolve(adapt(verdict));
        });
      });
    }
    return adapt(undefined);
  }

  private hold(
    subject: Subject,
    controller: Controller,
    delayMs: number | undefined,
    release: (verdict: Verdict) => void,
  ): void {
    const { side, request, frame } = subject;
    const isDelay = delayMs !== undefined;
    const action = isDelay ? 'delayed' : 'held';
    this.run.recordInterception({
      request: request.seq,
      side,
      action,
      byRule: isDelay || undefined,
    });
    const settle = (outcome: Outcome, byRule?: true): void => {
      if (!this.held.delete(subject)) return;
      clearTimeout(timer);
      takeBack();
      release(this.settle(subject, outcome, byRule));
    };
    this.held.set(subject, settle);
    const timer = isDelay ? setTimeout(settle, delayMs, { action: 'passed' }, true) : undefined;
    const { method, name } = describe(subject);
    const given = at(request.message, 'params', 'arguments');
    const preview = given === undefined ? undefined : label(stringifyJson(given));
    const message = { side, method, name, preview, raw: frame.text.raw, delayMs };
    const takeBack = controller.hold(message, settle);
  }

  private settle({ side, request }: Subject, outcome: Outcome, byRule?: true): Verdict {
    const { action } = outcome;
    this.run.recordInterception({ request: request.seq, side, action, byRule });
    if (action === 'passed' || action === 'released') return undefined;
    if (action === 'edited' && side === 'request')
      return { replace: editedRequest(request.message, outcome.body) };
    if (side === 'request') this.asked.take(idOf(request.message), request.http);
    if (!('body' in outcome)) return 'drop';
    const write = action === 'edited' ? editedResponse : answerTo;
    return { answer: write(request.message, outcome.body) };
  }

  /** Passing a request that the client has given up would run a tool that nobody wants run. */
  private withdraw(isMeant: (request: AskedRequest) => boolean): void {
    for (const [{ request }, settle] of this.held)
      if (isMeant(request)) settle({ action: 'withdrawn' });
  }
}

type ToClient = Exclude<Verdict, { answer: string }>;

/** A batch has to be answered as a whole, so its messages are never intercepted. */
function loneMessageOf({ text, messages }: Frame): JsonObject | undefined {
  return /^\s*\{/.test(text.raw) ? messages[0] : undefined;
}

function describe({ side, request: { message, raw }, frame }: Subject): PassingMessage {
  return {
    method: stringAt(message, 'method') ?? '',
    name: topicOf(message),
    id: idOf(message),
    size: Buffer.byteLength(frame.text.raw),
    status: side === 'request' ? 'pending' : statusOf(frame.messages[0] ?? {}),
    texts: side === 'request' ? [raw] : [raw, frame.text.raw],
  };
}
